/* Built-in functions that rank a few hands by a hand rule and find a hand's cards, for the same
 * reason as in direct.c. This is a third module inside cffi's shared library.
 *
 * Tables are computed here and not through cffi, because here the GIL stays held. So no two threads
 * compute at once, and a fork never sees half of a table. */
#include <Python.h>
#include <string.h>

#include "python/card_reader.h"
#include "rank/best.h"
#include "rank/rule.h"

/* The `self` of `rank` and `best` is a tuple of these. RULE is the bytes of a pr_rule, and HANDS
 * those of each rank's packed hand, which only `best` reads. */
enum { MODULE_ITSELF, RULE, RANKS, FALLBACK, CARD_OBJECTS, HANDS };

typedef struct {
    pr_rule rule;
    int hole_size, board_size;
    uint8_t cards[2 * PR_RULE_MOST_CARDS];
} question;

/* Reads the arguments, and returns what pr_rule_rank_checked does. */
PR_INLINE int read_and_rank(PyObject *self, PyObject *const *args, Py_ssize_t count,
                            question *asked) {
    if (count != 2)
        return PR_NOT_A_HAND;
    const card_reader *reader = PyModule_GetState(PyTuple_GetItem(self, MODULE_ITSELF));
    memcpy(&asked->rule, PyBytes_AsString(PyTuple_GetItem(self, RULE)), sizeof asked->rule);
    asked->hole_size = read_hand(reader, args[0], asked->cards, PR_RULE_MOST_CARDS);
    if (asked->hole_size < 0)
        return PR_NOT_A_HAND;
    uint8_t *board = asked->cards + asked->hole_size;
    asked->board_size = read_hand(reader, args[1], board, PR_RULE_MOST_CARDS);
    if (!pr_rule_fits(&asked->rule, asked->hole_size, asked->board_size))
        return PR_NOT_A_HAND;
    return pr_rule_rank_checked(&asked->rule, asked->cards, asked->hole_size, board,
                                asked->board_size);
}

static PyObject *fall_back(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    if (count != 2) {
        PyErr_SetString(PyExc_TypeError, "a hole and a board are wanted");
        return NULL;
    }
    return PyObject_CallFunctionObjArgs(PyTuple_GetItem(self, FALLBACK), args[0], args[1], NULL);
}

static PyObject *rank(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    question asked;
    int found = read_and_rank(self, args, count, &asked);
    if (found == PR_NOT_A_HAND)
        return fall_back(self, args, count);
    return Py_XNewRef(found ? PyTuple_GetItem(PyTuple_GetItem(self, RANKS), found - 1) : Py_None);
}

static PyObject *best(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    question asked;
    int found = read_and_rank(self, args, count, &asked), size = 0;
    if (found == PR_NOT_A_HAND)
        return fall_back(self, args, count);
    PyObject *hands = PyTuple_GetItem(self, HANDS);
    uint32_t hand;
    uint8_t cards[PR_LARGEST_HAND];
    if (found && (size_t)found <= (size_t)PyBytes_Size(hands) / sizeof hand) {
        memcpy(&hand, PyBytes_AsString(hands) + (size_t)(found - 1) * sizeof hand, sizeof hand);
        size = pr_rule_best(&asked.rule, asked.cards, asked.hole_size,
                            asked.hole_size + asked.board_size, found, hand, cards);
    }
    return new_card_tuple(PyTuple_GetItem(self, CARD_OBJECTS), cards, size);
}

static PyMethodDef RANK = {"rank", (PyCFunction)(void (*)(void))rank, METH_FASTCALL, NULL};
static PyMethodDef BEST = {"best", (PyCFunction)(void (*)(void))best, METH_FASTCALL, NULL};

static bool prepare_rule(pr_rule *rule, int ranking, int from_hole, unsigned lowest_rank,
                         unsigned long long table) {
    if (ranking < 0 || ranking >= PR_RANKINGS || from_hole < 0 ||
        from_hole > pr_ranking_hand_size((enum pr_ranking)ranking)) {
        PyErr_SetString(PyExc_ValueError, "there is no such hand rule");
        return false;
    }
    *rule = (pr_rule){(enum pr_ranking)ranking, from_hole, lowest_rank,
                      (const pr_rule_table *)(uintptr_t)table};
    pr_rule_prepare(rule);
    return true;
}

static PyObject *prepare(PyObject *module, PyObject *args) {
    (void)module;
    int ranking, from_hole;
    pr_rule rule;
    if (!PyArg_ParseTuple(args, "ii", &ranking, &from_hole) ||
        !prepare_rule(&rule, ranking, from_hole, 1, 0))
        return NULL;
    return Py_NewRef(Py_None);
}

/* Makes `rank` for a rule, or `best` if it is also given HANDS. */
static PyObject *new_ranker(PyObject *module, PyObject *args) {
    int ranking, from_hole;
    unsigned lowest_rank;
    unsigned long long address; /* of the table, which `fallback` keeps alive */
    PyObject *ranks, *fallback, *cards, *hands = Py_None;
    pr_rule rule;
    if (!PyArg_ParseTuple(args, "iiIKOOO|S", &ranking, &from_hole, &lowest_rank, &address, &ranks,
                          &fallback, &cards, &hands) ||
        !prepare_rule(&rule, ranking, from_hole, lowest_rank, address) ||
        !learn_cards(PyModule_GetState(module), cards))
        return NULL;
    PyObject *bytes = PyBytes_FromStringAndSize((const char *)&rule, sizeof rule);
    PyObject *self = bytes ? PyTuple_Pack(6, module, bytes, ranks, fallback, cards, hands) : NULL;
    PyObject *function =
        self ? PyCFunction_NewEx(hands == Py_None ? &RANK : &BEST, self, NULL) : NULL;
    Py_XDECREF(bytes);
    Py_XDECREF(self);
    return function;
}

/* Takes a rule's fields, an array of holes, one of boards or None, and a new array of uint16 for
 * their ranks. Returns whether it ranked them all. */
static PyObject *rank_few(PyObject *module, PyObject *args) {
    (void)module;
    int ranking, from_hole;
    unsigned lowest_rank;
    unsigned long long address;
    PyObject *holes, *boards, *ranks;
    pr_rule rule;
    Py_buffer target;
    if (!PyArg_ParseTuple(args, "iiIKOOO", &ranking, &from_hole, &lowest_rank, &address, &holes,
                          &boards, &ranks) ||
        !prepare_rule(&rule, ranking, from_hole, lowest_rank, address) ||
        PyObject_GetBuffer(ranks, &target, PyBUF_WRITABLE) < 0)
        return NULL;
    uint8_t cards[2][FEW_ROWS * PR_RULE_MOST_CARDS];
    Py_ssize_t rows = target.len / (Py_ssize_t)sizeof(uint16_t);
    int hole = read_few_rows(holes, rows, cards[0], PR_RULE_MOST_CARDS);
    int board = boards == Py_None ? 0 : read_few_rows(boards, rows, cards[1], PR_RULE_MOST_CARDS);
    bool is_done = pr_rule_fits(&rule, hole, board) &&
                   pr_rule_rank_batch(&rule, cards[0], hole, cards[1], board, (size_t)rows,
                                      target.buf) == (size_t)rows;
    PyBuffer_Release(&target);
    return PyBool_FromLong(is_done);
}

static PyMethodDef METHODS[] = {
    {"rank_few", rank_few, METH_VARARGS, NULL},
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
