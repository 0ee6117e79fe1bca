/* Built-in functions that rank one hand by a hand rule, for the same reason as in direct.c. This is
 * a third module inside cffi's shared library.
 *
 * Tables are computed here and not through cffi, because here the GIL stays held. So no two threads
 * compute at once, and a fork never sees half of a table. */
#include <Python.h>
#include <string.h>

#include "python/card_reader.h"
#include "rank/rule.h"

/* A ranker's `self` is a tuple of these. RULE is the bytes of a pr_rule. */
enum { MODULE_ITSELF, RULE, RANKS, FALLBACK, CARD_OBJECTS };

static PyObject *rank(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    if (count != 2) {
        PyErr_SetString(PyExc_TypeError, "a ranker takes a hole and a board");
        return NULL;
    }
    const card_reader *reader = PyModule_GetState(PyTuple_GetItem(self, MODULE_ITSELF));
    pr_rule rule;
    memcpy(&rule, PyBytes_AsString(PyTuple_GetItem(self, RULE)), sizeof rule);
    uint8_t hole[PR_RULE_MOST_CARDS], board[PR_RULE_MOST_CARDS];
    int hole_size = read_hand(reader, args[0], hole, PR_RULE_MOST_CARDS);
    int board_size = read_hand(reader, args[1], board, PR_RULE_MOST_CARDS);
    int found = pr_rule_fits(&rule, hole_size, board_size)
                    ? pr_rule_rank_checked(&rule, hole, hole_size, board, board_size)
                    : PR_NOT_A_HAND;
    if (found == PR_NOT_A_HAND)
        return PyObject_CallFunctionObjArgs(PyTuple_GetItem(self, FALLBACK), args[0], args[1],
                                            NULL);
    return Py_XNewRef(found ? PyTuple_GetItem(PyTuple_GetItem(self, RANKS), found - 1) : Py_None);
}

static PyMethodDef RANK = {"rank", (PyCFunction)(void (*)(void))rank, METH_FASTCALL, NULL};

static bool prepare_rule(pr_rule *rule, int ranking, int from_hole, unsigned lowest_rank) {
    if (ranking < 0 || ranking >= PR_RANKINGS || from_hole < 0 ||
        from_hole > pr_ranking_hand_size((enum pr_ranking)ranking)) {
        PyErr_SetString(PyExc_ValueError, "there is no such hand rule");
        return false;
    }
    *rule = (pr_rule){(enum pr_ranking)ranking, from_hole, lowest_rank, NULL};
    pr_rule_prepare(rule);
    return true;
}

static PyObject *prepare(PyObject *module, PyObject *args) {
    (void)module;
    int ranking, from_hole;
    pr_rule rule;
    if (!PyArg_ParseTuple(args, "ii", &ranking, &from_hole) ||
        !prepare_rule(&rule, ranking, from_hole, 1))
        return NULL;
    return Py_NewRef(Py_None);
}

static PyObject *new_ranker(PyObject *module, PyObject *args) {
    int ranking, from_hole;
    unsigned lowest_rank;
    PyObject *address, *ranks, *fallback, *cards;
    pr_rule rule;
    if (!PyArg_ParseTuple(args, "iiIOOOO", &ranking, &from_hole, &lowest_rank, &address, &ranks,
                          &fallback, &cards) ||
        !prepare_rule(&rule, ranking, from_hole, lowest_rank) ||
        !learn_cards(PyModule_GetState(module), cards))
        return NULL;
    rule.table = PyLong_AsVoidPtr(address); /* `fallback` keeps the table alive */
    if (PyErr_Occurred())
        return NULL;
    PyObject *bytes = PyBytes_FromStringAndSize((const char *)&rule, sizeof rule);
    PyObject *self = bytes ? PyTuple_Pack(5, module, bytes, ranks, fallback, cards) : NULL;
    PyObject *function = self ? PyCFunction_NewEx(&RANK, self, NULL) : NULL;
    Py_XDECREF(bytes);
    Py_XDECREF(self);
    return function;
}

static PyMethodDef METHODS[] = {
    {"prepare", prepare, METH_VARARGS, NULL},
    {"new_ranker", new_ranker, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_rules",
    .m_size = sizeof(card_reader),
    .m_methods = METHODS,
};

PyMODINIT_FUNC PyInit__rules(void) {
    return PyModuleDef_Init(&MODULE);
}
