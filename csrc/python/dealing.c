/* Built-in functions that move cards between tuples, which takes Python long for each card. They
 * never read a card, so they take any objects. This is another module in cffi's shared library. */
#include <Python.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Limits on a pool or a stock, on the 32-bit words of a number that orders it, and on the piles.
 * There is a pile for each of a table's 32 seats, empty or not, and one for the board. */
enum { MOST_CARDS = 64, MOST_WORDS = 16, MOST_PILES = 33 };

static bool is_small_tuple(PyObject *given) {
    return PyTuple_CheckExact(given) && Py_SIZE(given) <= MOST_CARDS;
}

/* Borrows the items of a small tuple, and returns their count. */
static Py_ssize_t read_tuple(PyObject *tuple, PyObject *cards[MOST_CARDS]) {
    for (Py_ssize_t i = 0; i < Py_SIZE(tuple); i++)
        cards[i] = PyTuple_GetItem(tuple, i);
    return Py_SIZE(tuple);
}

/* The items of `first`, which may be NULL, and then some cards. */
static PyObject *new_tuple(PyObject *first, PyObject *const *cards, Py_ssize_t count) {
    if (first && !count)
        return Py_NewRef(first);
    Py_ssize_t start = first ? Py_SIZE(first) : 0;
    PyObject *tuple = PyTuple_New(start + count);
    for (Py_ssize_t i = 0; tuple && i < start + count; i++) {
        PyObject *card = i < start ? PyTuple_GetItem(first, i) : cards[i - start];
        if (PyTuple_SetItem(tuple, i, Py_NewRef(card)) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* Removes the card at a place, and keeps the others in order. */
static PyObject *take(PyObject **cards, Py_ssize_t *count, Py_ssize_t place) {
    PyObject *card = cards[place];
    memmove(cards + place, cards + place + 1, (size_t)(--*count - place) * sizeof *cards);
    return card;
}

/* A long number that is divided by the size of a shrinking pool. */
typedef struct {
    uint32_t words[MOST_WORDS]; /* the lowest comes first */
    Py_ssize_t length;
    uint32_t part_bound; /* the product of the next few sizes */
    uint32_t part;       /* the remainder by that product */
} number;

/* Divides the number by `size`, and returns the remainder. Each size must be one less than the
 * last. Long division is slow, so it is done once for as many sizes as fit in a word. */
static uint32_t next_place(number *self, uint32_t size) {
    if (self->part_bound == 1) {
        uint64_t product = 1, remainder = 0;
        for (uint32_t next = size; next && product * next <= UINT32_MAX; next--)
            product *= next;
        for (Py_ssize_t i = self->length; i-- > 0;) {
            uint64_t both = remainder << 32 | self->words[i];
            self->words[i] = (uint32_t)(both / product);
            remainder = both % product;
        }
        self->part = (uint32_t)remainder;
        self->part_bound = (uint32_t)product;
    }
    uint32_t place = self->part % size;
    self->part /= size;
    self->part_bound /= size;
    return place;
}

/* Takes a tuple of items, a big-endian number as bytes and a tuple of sizes. Returns a tuple of
 * piles of those sizes, drawn as Stream.draw describes. */
static PyObject *draw(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    if (count != 3 || !is_small_tuple(args[0]) || !PyBytes_CheckExact(args[1]) ||
        !PyTuple_CheckExact(args[2]) || Py_SIZE(args[1]) > 4 * MOST_WORDS) {
        PyErr_SetString(PyExc_TypeError, "draw takes a small pool, a number and sizes");
        return NULL;
    }
    const uint8_t *bytes = (const uint8_t *)PyBytes_AsString(args[1]);
    Py_ssize_t byte_count = Py_SIZE(args[1]);
    number chooser = {.length = (byte_count + 3) / 4, .part_bound = 1};
    for (Py_ssize_t i = 0; i < byte_count; i++)
        chooser.words[i / 4] |= (uint32_t)bytes[byte_count - 1 - i] << i % 4 * 8;

    PyObject *pool[MOST_CARDS];
    Py_ssize_t left = read_tuple(args[0], pool);
    PyObject *piles = PyTuple_New(Py_SIZE(args[2]));
    for (Py_ssize_t owner = 0; piles && owner < Py_SIZE(args[2]); owner++) {
        Py_ssize_t size = PyLong_AsSsize_t(PyTuple_GetItem(args[2], owner));
        PyObject *drawn[MOST_CARDS], *pile = NULL;
        if (size >= 0 && size <= left) {
            for (Py_ssize_t i = 0; i < size; i++)
                drawn[i] = take(pool, &left, next_place(&chooser, (uint32_t)left));
            pile = new_tuple(NULL, drawn, size);
        } else {
            PyErr_SetString(PyExc_ValueError, "the pool cannot fill these piles");
        }
        if (!pile || PyTuple_SetItem(piles, owner, pile) < 0)
            Py_CLEAR(piles);
    }
    return piles;
}

/* The place of the first card that a pile does not have, or 0 if it has them all. */
static Py_ssize_t first_new_card(PyObject *const *cards, Py_ssize_t count, PyObject *pile) {
    for (Py_ssize_t place = 0; place < count; place++) {
        Py_ssize_t i = 0;
        while (i < Py_SIZE(pile) && PyTuple_GetItem(pile, i) != cards[place])
            i++;
        if (i == Py_SIZE(pile))
            return place;
    }
    return 0;
}

/* Takes tuples of a stock, piles and owners. Returns the stock and the piles, as dealing.py says.
 */
static PyObject *hand_out(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    bool is_sound = count == 3 && is_small_tuple(args[0]) && is_small_tuple(args[1]) &&
                    is_small_tuple(args[2]) && Py_SIZE(args[1]) <= MOST_PILES &&
                    Py_SIZE(args[2]) <= Py_SIZE(args[0]);
    PyObject *stock[MOST_CARDS], *piles[MOST_CARDS], *dealt[MOST_PILES][MOST_CARDS];
    Py_ssize_t left = is_sound ? read_tuple(args[0], stock) : 0;
    Py_ssize_t pile_count = is_sound ? read_tuple(args[1], piles) : 0, counts[MOST_PILES] = {0};
    for (Py_ssize_t i = 0; i < pile_count; i++)
        is_sound &= PyTuple_CheckExact(piles[i]);
    for (Py_ssize_t i = 0; is_sound && i < Py_SIZE(args[2]); i++) {
        PyObject *given = PyTuple_GetItem(args[2], i);
        if (given == Py_None) {
            take(stock, &left, 0);
            continue;
        }
        Py_ssize_t owner = PyLong_AsSsize_t(given);
        if (owner == -1 && PyErr_Occurred())
            return NULL;
        owner += owner < 0 ? pile_count : 0;
        is_sound = owner >= 0 && owner < pile_count;
        if (is_sound)
            dealt[owner][counts[owner]++] =
                take(stock, &left, first_new_card(stock, left, piles[owner]));
    }
    if (!is_sound) {
        PyErr_SetString(PyExc_ValueError, "hand_out takes a stock, piles and their owners");
        return NULL;
    }
    PyObject *filled = PyTuple_New(pile_count);
    for (Py_ssize_t owner = 0; filled && owner < pile_count; owner++) {
        PyObject *pile = new_tuple(piles[owner], dealt[owner], counts[owner]);
        if (!pile || PyTuple_SetItem(filled, owner, pile) < 0)
            Py_CLEAR(filled);
    }
    PyObject *rest = filled ? new_tuple(NULL, stock, left) : NULL;
    PyObject *both = rest ? PyTuple_Pack(2, rest, filled) : NULL;
    Py_XDECREF(rest);
    Py_XDECREF(filled);
    return both;
}

static PyMethodDef METHODS[] = {
    {"draw", (PyCFunction)(void (*)(void))draw, METH_FASTCALL, NULL},
    {"hand_out", (PyCFunction)(void (*)(void))hand_out, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_dealing",
    .m_methods = METHODS,
};

PyMODINIT_FUNC PyInit__dealing(void) {
    return PyModuleDef_Init(&MODULE);
}
