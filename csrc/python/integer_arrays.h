/* Opens NumPy's arrays of integers, but not their subclasses, which may have a mask. */
#ifndef PR_PYTHON_INTEGER_ARRAYS_H
#define PR_PYTHON_INTEGER_ARRAYS_H

#include <Python.h>
#include <stdbool.h>
#include <string.h>

/* One of NumPy's types, which is looked up once and then kept. NumPy is not imported for this,
 * since none of its objects can exist until someone else has done so. Until then, the answer is
 * NULL. */
static PyTypeObject *numpy_type(const char *name, PyTypeObject **kept) {
    PyObject *numpy = *kept ? NULL : PyDict_GetItemString(PyImport_GetModuleDict(), "numpy");
    if (numpy && PyModule_CheckExact(numpy)) {
        PyObject *type = PyDict_GetItemString(PyModule_GetDict(numpy), name);
        if (type && PyType_Check(type))
            *kept = (PyTypeObject *)Py_NewRef(type);
    }
    return *kept;
}

static bool is_numpy_array(PyObject *object) {
    static PyTypeObject *array_type;
    return Py_TYPE(object) == numpy_type("ndarray", &array_type);
}

/* Opens an array of integers in this machine's byte order. The caller must release the view. */
static bool open_integers(PyObject *array, int dimensions, Py_buffer *view) {
    if (!is_numpy_array(array))
        return false;
    if (PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) < 0) {
        PyErr_Clear();
        return false;
    }
    const char *format = view->format;
    if (view->ndim == dimensions && format[0] && !format[1] && strchr("BlbhHiILqQ", format[0]))
        return true;
    PyBuffer_Release(view);
    return false;
}

#endif
