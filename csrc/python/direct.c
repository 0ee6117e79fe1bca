/* `evaluate` as a built-in function, because a call through cffi takes longer than ranking a hand.
 *
 * It handles only valid hands that card_reader.h can read. Every other call goes to the Python
 * version of `evaluate`. This is a second module inside cffi's shared library, so that the two
 * modules share one set of tables. */
#include <Python.h>

#include "python/card_reader.h"
#include "rank/evaluator.h"

/* What `bind` is given, in order. */
enum { FALLBACK, DOCSTRING, CARD_OBJECTS, DECK_TYPE, DECK_FACES_NAME, HAND_RANKS, BOUND_COUNT };

typedef struct {
    PyObject *bound[BOUND_COUNT];
    PyMethodDef definition;
    card_reader reader;
} state;

/* The deck's faces, if `deck=` is the only keyword. Otherwise it returns no faces, so that every
 * hand fails its check and the call goes to the Python version. */
static unsigned read_deck(const state *self, PyObject *names, PyObject *const *values) {
    if (Py_SIZE(names) != 1 || !Py_IS_TYPE(values[0], (PyTypeObject *)self->bound[DECK_TYPE]) ||
        PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), "deck") != 0)
        return 0;
    PyObject *mask = PyObject_GetAttr(values[0], self->bound[DECK_FACES_NAME]);
    long faces = mask ? PyLong_AsLong(mask) : -1;
    Py_XDECREF(mask);
    if (faces >= 0)
        return (unsigned)faces;
    PyErr_Clear();
    return 0;
}

static PyObject *fall_back(const state *self, PyObject *const *args, Py_ssize_t count,
                           PyObject *names) {
    PyObject *positional = PyTuple_New(count);
    PyObject *keywords = positional ? PyDict_New() : NULL;
    bool failed = !keywords;
    for (Py_ssize_t i = 0; !failed && i < count; i++)
        failed = PyTuple_SetItem(positional, i, Py_NewRef(args[i])) < 0;
    for (Py_ssize_t i = 0; !failed && names && i < Py_SIZE(names); i++)
        failed = PyDict_SetItem(keywords, PyTuple_GetItem(names, i), args[count + i]) < 0;
    PyObject *result = failed ? NULL : PyObject_Call(self->bound[FALLBACK], positional, keywords);
    Py_XDECREF(positional);
    Py_XDECREF(keywords);
    return result;
}

static PyObject *evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    const state *self = PyModule_GetState(module);
    uint8_t cards[PR_MOST_CARDS];
    int size = count == 1 ? read_hand(&self->reader, args[0], cards, PR_MOST_CARDS) : -1;
    if (size >= PR_FEWEST_CARDS) {
        unsigned deck = names ? read_deck(self, names, args + 1) : PR_ALL_FACES;
        unsigned rank = pr_rank_checked(cards, size, pr_deck_cards(deck));
        if (rank) {
            PyObject *hand_rank = PyTuple_GetItem(self->bound[HAND_RANKS], rank - 1);
            Py_XINCREF(hand_rank);
            return hand_rank;
        }
    }
    return fall_back(self, args, count, names);
}

static PyObject *bind_evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    state *self = PyModule_GetState(module);
    if (count != BOUND_COUNT || self->bound[FALLBACK]) {
        PyErr_SetString(PyExc_TypeError, "bind takes six arguments, once");
        return NULL;
    }
    if (!learn_cards(&self->reader, args[CARD_OBJECTS]))
        return NULL;
    const char *docstring = PyUnicode_AsUTF8AndSize(args[DOCSTRING], NULL);
    PyObject *home = docstring ? PyObject_GetAttrString(args[FALLBACK], "__module__") : NULL;
    if (!home)
        return NULL;
    for (int i = 0; i < BOUND_COUNT; i++)
        self->bound[i] = Py_NewRef(args[i]);
    self->definition = (PyMethodDef){"evaluate", (PyCFunction)(void (*)(void))evaluate,
                                     METH_FASTCALL | METH_KEYWORDS, docstring};
    PyObject *function = PyCFunction_NewEx(&self->definition, module, home);
    Py_DECREF(home);
    return function;
}

static PyMethodDef METHODS[] = {
    {"bind", (PyCFunction)(void (*)(void))bind_evaluate, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

/* The objects given to `bind` are never released, since they are needed as long as the package
 * is. */
static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_direct",
    .m_size = sizeof(state),
    .m_methods = METHODS,
};

PyMODINIT_FUNC PyInit__direct(void) {
    return PyModuleDef_Init(&MODULE);
}
