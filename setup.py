"""Builds the C extension. Everything else is declared in pyproject.toml."""

from setuptools import setup

setup(
    cffi_modules=["csrc/build.py:ffi"],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
