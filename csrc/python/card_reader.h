/* Reads the cards in a list, a tuple, a str or a NumPy array, but not in their subclasses. So it
 * runs no Python code that could change a hand while it is being read. */
#ifndef PR_PYTHON_CARD_READER_H
#define PR_PYTHON_CARD_READER_H

#include <Python.h>
#include <string.h>

#include "python/integer_arrays.h"
#include "rank/card_text.h"
#include "rank/evaluator.h"

enum { SLOTS = 2048 };

/* The most rows that a `rank_few` takes. It keeps the GIL, and a copy of them on the stack. */
enum { FEW_ROWS = 1024 };

typedef struct {
    PyTypeObject *card_type;
    /* A hash table from a Card's address to its number. There is only one object for each Card, so
     * this avoids a call into Python. If two cards share a slot, the one left out is read as an
     * ordinary int. */
    PyObject *known[SLOTS];
    uint8_t known_number[SLOTS];
} card_reader;

static size_t slot_of(const PyObject *object) {
    return (uintptr_t)object / 16 % SLOTS;
}

/* Each reader returns -1, with no exception set, for input that it leaves to the Python version. */
static int read_text(PyObject *text, uint8_t *cards, int room) {
    Py_ssize_t length;
    const char *utf8 = PyUnicode_AsUTF8AndSize(text, &length);
    if (!utf8) {
        PyErr_Clear();
        return -1;
    }
    return pr_read_cards(utf8, (size_t)length, cards, room);
}

/* Reads one of NumPy's own integers. A subclass that was written in Python is a heap type. */
static int read_numpy_integer(PyObject *item) {
    static PyTypeObject *integer_type;
    if (!numpy_type("integer", &integer_type) || !PyObject_TypeCheck(item, integer_type) ||
        PyType_GetFlags(Py_TYPE(item)) & Py_TPFLAGS_HEAPTYPE)
        return -1;
    Py_ssize_t number = PyNumber_AsSsize_t(item, NULL);
    if (number < 0)
        PyErr_Clear();
    return number >= 0 && number < PR_CARDS ? (int)number : -1;
}

PR_INLINE int read_item(const card_reader *self, PyObject *item) {
    if (self->known[slot_of(item)] == item)
        return self->known_number[slot_of(item)];
    if (Py_IS_TYPE(item, self->card_type) || PyLong_CheckExact(item)) {
        int overflow;
        long number = PyLong_AsLongAndOverflow(item, &overflow);
        return number >= 0 && number <= PR_CARDS ? (int)number : -1; /* the last is the joker */
    }
    if (!PyUnicode_CheckExact(item))
        return read_numpy_integer(item);
    uint8_t card;
    return PyUnicode_GetLength(item) == 2 && read_text(item, &card, 1) == 1 ? card : -1;
}

PR_INLINE int read_items(const card_reader *self, PyObject *items,
                         PyObject *(*get)(PyObject *, Py_ssize_t), uint8_t *cards, int room) {
    Py_ssize_t size = Py_SIZE(items);
    if (size > room)
        return -1;
    for (Py_ssize_t i = 0; i < size; i++) {
        int card = read_item(self, get(items, i));
        if (card < 0)
            return -1;
        cards[i] = (uint8_t)card;
    }
    return (int)size;
}

/* Copies `count` integers of `size` bytes, `stride` bytes apart. They are read as unsigned, so a
 * negative one is too large. Any that is too large becomes 255, which is no card. */
PR_INLINE void copy_integers(const char *from, Py_ssize_t size, Py_ssize_t stride, Py_ssize_t count,
                             uint8_t *cards) {
    for (Py_ssize_t i = 0; i < count; i++, from += stride) {
        uint64_t number = (uint8_t)*from;
        uint32_t four_bytes;
        uint16_t two_bytes;
        if (size == 8) {
            memcpy(&number, from, sizeof number);
        } else if (size == 4) {
            memcpy(&four_bytes, from, sizeof four_bytes);
            number = four_bytes;
        } else if (size == 2) {
            memcpy(&two_bytes, from, sizeof two_bytes);
            number = two_bytes;
        }
        cards[i] = number < PR_CARDS ? (uint8_t)number : UINT8_MAX;
    }
}

static int read_row(PyObject *row, uint8_t *cards, int room) {
    Py_buffer view;
    if (!open_integers(row, 1, &view))
        return -1;
    int size = view.shape[0] <= room ? (int)view.shape[0] : -1;
    copy_integers(view.buf, view.itemsize, view.strides[0], size, cards);
    PyBuffer_Release(&view);
    return size > 0 && memchr(cards, UINT8_MAX, (size_t)size) ? -1 : size;
}

PR_INLINE int read_hand(const card_reader *self, PyObject *hand, uint8_t *cards, int room) {
    if (PyList_CheckExact(hand))
        return read_items(self, hand, PyList_GetItem, cards, room);
    if (PyTuple_CheckExact(hand))
        return read_items(self, hand, PyTuple_GetItem, cards, room);
    return PyUnicode_CheckExact(hand) ? read_text(hand, cards, room) : read_row(hand, cards, room);
}

/* Copies a small array whose rows have `room` cards at most, and returns how many each has. */
static inline int read_few_rows(PyObject *hands, Py_ssize_t rows, uint8_t *cards, int room) {
    Py_buffer view;
    if (rows > FEW_ROWS || !open_integers(hands, 2, &view))
        return -1;
    Py_ssize_t size = view.shape[1];
    if (view.shape[0] != rows || size > room)
        size = -1;
    else if (view.itemsize == 1 && PyBuffer_IsContiguous(&view, 'C'))
        memcpy(cards, view.buf, (size_t)(rows * size));
    else
        for (Py_ssize_t row = 0; row < rows; row++)
            copy_integers((const char *)view.buf + row * view.strides[0], view.itemsize,
                          view.strides[1], size, cards + row * size);
    PyBuffer_Release(&view);
    return (int)size;
}

/* `objects` is the tuple of every Card. */
static PyObject *new_card_tuple(PyObject *objects, const uint8_t *cards, int size) {
    PyObject *tuple = PyTuple_New(size);
    for (int i = 0; tuple && i < size; i++) {
        PyObject *card = PyTuple_GetItem(objects, cards[i]);
        if (!card || PyTuple_SetItem(tuple, i, Py_NewRef(card)) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static bool learn_cards(card_reader *self, PyObject *cards) {
    for (uint8_t number = 0; number < PR_CARDS; number++) {
        PyObject *card = PyTuple_GetItem(cards, number);
        if (!card)
            return false;
        self->card_type = Py_TYPE(card);
        self->known[slot_of(card)] = card;
        self->known_number[slot_of(card)] = number;
    }
    return true;
}

#endif
