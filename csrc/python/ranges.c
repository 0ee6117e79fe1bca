/* The union, intersection and difference of two ranges, as a built-in function. It is a module of
 * its own inside cffi's shared library, for the same reason as in direct.c. */
#include <Python.h>
#include <string.h>

#include "api/library.h"
#include "boards/sweep.h"

enum { WEIGHT_BYTES = PR_HOLES * sizeof(uint64_t) };

/* How far `weight` is above `other`, or 0. Weights are far below 2^63, so the top bit of their
 * difference says which is larger. SSE2 can find that for two at once, but cannot compare them. */
PR_INLINE uint64_t excess(uint64_t weight, uint64_t other) {
    uint64_t difference = weight - other;
    return difference & ((difference >> 63) - 1);
}

enum operation { UNION, INTERSECTION, DIFFERENCE };

PR_INLINE void combine_weights(enum operation operation, const char *first, const char *second,
                               char *restrict target) {
    for (size_t at = 0; at < WEIGHT_BYTES; at += sizeof(uint64_t)) {
        uint64_t weight, other;
        memcpy(&weight, first + at, sizeof weight);
        memcpy(&other, second + at, sizeof other);
        uint64_t above = excess(weight, other);
        weight = operation == UNION          ? other + above
                 : operation == INTERSECTION ? weight - above
                                             : above;
        memcpy(target + at, &weight, sizeof weight);
    }
}

#if PR_X86
/* The same loop, which the compiler turns into vectors twice as wide. */
PR_TARGET_AVX2 static void combine_with_avx2(enum operation operation, const char *first,
                                             const char *second, char *restrict target) {
    combine_weights(operation, first, second, target);
}
#endif

static const char *weights_in(PyObject *range) {
    return PyBytes_CheckExact(range) && Py_SIZE(range) == WEIGHT_BYTES ? PyBytes_AsString(range)
                                                                       : NULL;
}

/* Makes an object of `type` whose slot `_packed` has the weights, and releases those. Python would
 * take half as long again to do this as it takes to combine them. */
static PyObject *new_range(PyObject *type, PyObject *weights) {
    static PyObject *slot;
    slot = slot ? slot : PyUnicode_InternFromString("_packed");
    PyObject *range = slot ? PyType_GenericAlloc((PyTypeObject *)type, 0) : NULL;
    if (range && PyObject_GenericSetAttr(range, slot, weights) < 0)
        Py_CLEAR(range);
    Py_DECREF(weights);
    return range;
}

static PyObject *combine(PyObject *const *args, Py_ssize_t count, enum operation operation) {
    const char *first = count == 3 && PyType_Check(args[0]) ? weights_in(args[1]) : NULL;
    const char *second = first ? weights_in(args[2]) : NULL;
    if (!second) {
        PyErr_SetString(PyExc_TypeError, "a class and the weights of two ranges are wanted");
        return NULL;
    }
    PyObject *result = PyBytes_FromStringAndSize(NULL, WEIGHT_BYTES);
    if (!result)
        return NULL;
    char *target = PyBytes_AsString(result);
#if PR_X86
    if (pr_kernel_in_force() >= PR_KERNEL_AVX2)
        combine_with_avx2(operation, first, second, target);
    else
#endif
        combine_weights(operation, first, second, target);
    return new_range(args[0], result);
}

static PyObject *range_union(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    return combine(args, count, UNION);
}

static PyObject *intersection(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    return combine(args, count, INTERSECTION);
}

static PyObject *difference(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    return combine(args, count, DIFFERENCE);
}

static PyMethodDef METHODS[] = {
    {"union", (PyCFunction)(void (*)(void))range_union, METH_FASTCALL, NULL},
    {"intersection", (PyCFunction)(void (*)(void))intersection, METH_FASTCALL, NULL},
    {"difference", (PyCFunction)(void (*)(void))difference, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_ranges",
    .m_methods = METHODS,
};

PyMODINIT_FUNC PyInit__ranges(void) {
    return PyModuleDef_Init(&MODULE);
}
