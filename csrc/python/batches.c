/* One step of a small batch of hands, as a built-in function. It is a module of its own inside
 * cffi's shared library, for the same reason as in direct.c. */
#include <Python.h>

#include "api/engine.h"
#include "python/integer_arrays.h"

/* A step of so few rows takes microseconds, so the GIL stays held. */
enum { FEW_ROWS = 256 };

static bool read_list(PyObject *list, Py_ssize_t rows, int64_t *actions) {
    bool is_read = Py_SIZE(list) == rows;
    for (Py_ssize_t row = 0; is_read && row < rows; row++) {
        PyObject *action = PyList_GetItem(list, row);
        int overflow = 1;
        if (PyLong_CheckExact(action))
            actions[row] = PyLong_AsLongLongAndOverflow(action, &overflow);
        is_read = !overflow;
    }
    return is_read;
}

static bool read_array(PyObject *array, Py_ssize_t rows, int64_t *actions) {
    Py_buffer view;
    if (!open_integers(array, 1, &view))
        return false;
    bool is_read = (view.format[0] == 'l' || view.format[0] == 'q') &&
                   view.itemsize == sizeof *actions && view.shape[0] == rows;
    for (Py_ssize_t row = 0; is_read && row < rows; row++)
        memcpy(actions + row, (const char *)view.buf + row * view.strides[0], sizeof *actions);
    PyBuffer_Release(&view);
    return is_read;
}

/* Takes the address of a batch, its number of rows, and the actions. Returns whether it played
 * them. If not, nothing has changed, and the caller must take the general path. */
static PyObject *step_few(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    pr_hand_batch *batch = count == 3 ? PyLong_AsVoidPtr(args[0]) : NULL;
    Py_ssize_t rows = batch ? PyLong_AsSsize_t(args[1]) : -1;
    if (rows < 1) {
        PyErr_SetString(PyExc_TypeError, "step_few takes a batch, its size and the actions");
        return NULL;
    }
    int64_t actions[FEW_ROWS];
    bool (*read)(PyObject *, Py_ssize_t, int64_t *) =
        PyList_CheckExact(args[2]) ? read_list : read_array;
    bool is_done = rows <= FEW_ROWS && read(args[2], rows, actions) &&
                   pr_batch_accept(batch, actions).verdict == PR_ACCEPTED;
    if (is_done)
        pr_batch_play(batch, 0, (size_t)rows);
    return PyBool_FromLong(is_done);
}

static PyMethodDef METHODS[] = {
    {"step_few", (PyCFunction)(void (*)(void))step_few, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_batches",
    .m_methods = METHODS,
};

PyMODINIT_FUNC PyInit__batches(void) {
    return PyModuleDef_Init(&MODULE);
}
