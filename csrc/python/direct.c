/* `evaluate` as a built-in function, because a call through cffi takes longer than ranking a hand.
 *
 * Reading a few cards and ranking a small array are here for the same reason.
 *
 * Each handles only valid input that card_reader.h can read, and leaves the rest to Python. This is
 * a second module inside cffi's shared library, so that the two modules share one set of tables. */
#include <Python.h>

#include "api/batch.h"
#include "python/card_reader.h"
#include "rank/evaluator.h"

/* What `bind` is given, in order. */
enum { FALLBACK, DOCSTRING, DECK_TYPE, DECK_FACES_NAME, HAND_RANKS, BOUND_COUNT };

typedef struct {
    PyObject *card_objects;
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
    if (faces >= 0 && faces <= PR_ALL_FACES)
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

/* Reads single cards, or two groups of which one is a hole of at most two cards. */
static int read_arguments(const card_reader *reader, PyObject *const *args, Py_ssize_t count,
                          uint8_t cards[PR_MOST_CARDS]) {
    if (count == 2) {
        int first = read_hand(reader, args[0], cards, PR_MOST_CARDS);
        int second =
            first < 0 ? -1 : read_hand(reader, args[1], cards + first, PR_MOST_CARDS - first);
        return second >= 0 && (first <= 2 || second <= 2) ? first + second : -1;
    }
    if (count > PR_MOST_CARDS)
        return -1;
    for (Py_ssize_t i = 0; i < count; i++) {
        int card = read_item(reader, args[i]);
        if (card < 0)
            return -1;
        cards[i] = (uint8_t)card;
    }
    return (int)count;
}

static PyObject *evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    const state *self = PyModule_GetState(module);
    uint8_t cards[PR_MOST_CARDS];
    int size = count == 1 ? read_hand(&self->reader, args[0], cards, PR_MOST_CARDS)
                          : read_arguments(&self->reader, args, count, cards);
    if (size >= PR_FEWEST_CARDS) {
        unsigned deck = names ? read_deck(self, names, args + count) : PR_ALL_FACES;
        unsigned rank = pr_rank_checked(cards, size, pr_deck_cards(deck));
        if (rank) {
            PyObject *hand_rank = PyTuple_GetItem(self->bound[HAND_RANKS], rank - 1);
            Py_XINCREF(hand_rank);
            return hand_rank;
        }
    }
    return fall_back(self, args, count, names);
}

/* A tuple of distinct Cards without the joker, or None. */
static PyObject *read_cards(PyObject *module, PyObject *given) {
    const state *self = PyModule_GetState(module);
    uint8_t cards[PR_CARDS];
    int size = self->card_objects ? read_hand(&self->reader, given, cards, PR_CARDS) : -1;
    uint64_t seen = 0;
    for (int i = 0; i < size; i++)
        seen |= UINT64_C(1) << cards[i];
    if (size != (int)pr_count_bits(seen) || seen >> PR_CARDS)
        return Py_NewRef(Py_None);
    return new_card_tuple(self->card_objects, cards, size);
}

/* Takes an array of hands, a new array of uint16 for their ranks, the deck's faces and a kernel.
 * Returns whether it ranked them all. */
static PyObject *rank_few(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    long deck = count == 4 ? PyLong_AsLong(args[2]) : -1;
    long kernel = deck >= 0 ? PyLong_AsLong(args[3]) : -1;
    if (kernel < 0 || kernel > (long)pr_best_kernel()) {
        PyErr_SetString(PyExc_TypeError, "rank_few takes hands, ranks, a deck and a kernel");
        return NULL;
    }
    Py_buffer target;
    if (PyObject_GetBuffer(args[1], &target, PyBUF_WRITABLE) < 0)
        return NULL;
    uint8_t cards[FEW_ROWS * PR_MOST_CARDS];
    size_t rows = (size_t)target.len / sizeof(uint16_t);
    int size = read_few_rows(args[0], (Py_ssize_t)rows, cards, PR_MOST_CARDS);
    bool is_done =
        size >= PR_FEWEST_CARDS && pr_rank_batch((enum pr_kernel)kernel, cards, rows, size,
                                                 (unsigned)deck, target.buf) == rows;
    PyBuffer_Release(&target);
    return PyBool_FromLong(is_done);
}

/* Takes the tuple of every Card, which the other functions need. */
static PyObject *learn(PyObject *module, PyObject *cards) {
    state *self = PyModule_GetState(module);
    if (!learn_cards(&self->reader, cards))
        return NULL;
    self->card_objects = Py_NewRef(cards);
    return Py_NewRef(Py_None);
}

static PyObject *bind_evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    state *self = PyModule_GetState(module);
    if (count != BOUND_COUNT || self->bound[FALLBACK]) {
        PyErr_SetString(PyExc_TypeError, "bind takes five arguments, once");
        return NULL;
    }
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
    {"learn", learn, METH_O, NULL},
    {"read_cards", read_cards, METH_O, NULL},
    {"rank_few", (PyCFunction)(void (*)(void))rank_few, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

/* The objects given to `learn` and `bind` are never released, since they are needed as long as the
 * package is. */
static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_direct",
    .m_size = sizeof(state),
    .m_methods = METHODS,
};

PyMODINIT_FUNC PyInit__direct(void) {
    return PyModuleDef_Init(&MODULE);
}
