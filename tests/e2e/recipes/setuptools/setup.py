from setuptools import Extension, setup

setup(name="recipe", version="1", py_modules=[], ext_modules=[Extension("recipe", ["recipe.c"])])
