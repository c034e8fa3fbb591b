#include <Python.h>

const char* nvrtcGetErrorString(int result);

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "recipe"};

PyMODINIT_FUNC PyInit_recipe(void) {
    definition.m_doc = nvrtcGetErrorString(0);
    return PyModule_Create(&definition);
}
