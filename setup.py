"""Builds the C extension. Everything else is declared in pyproject.toml."""

from setuptools import setup
from setuptools.command.build_ext import build_ext

# A seed must give the same result everywhere, so neither set of flags lets the compiler reorder
# or fuse floating-point operations.
GCC_FLAGS = [
    *("-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fno-plt", "-fvisibility=hidden"),
    # cffi before 2.1 expects Python.h to declare alloca and memset, which the limited API
    # does not. pyconfig.h must come before any system header.
    *("-include", "pyconfig.h", "-include", "stdlib.h", "-include", "string.h"),
    "-Werror=implicit-function-declaration",  # otherwise it builds, and fails on import
]
MICROSOFT_FLAGS = [
    *("/std:c11", "/O2", "/fp:precise", "/DPR_PLAIN_C"),
    "/FIstring.h",  # for memset, as above; cffi itself declares alloca for this compiler
]


class BuildExtension(build_ext):
    """Chooses the flags by compiler and not by system, since GCC also builds for Windows."""

    def build_extensions(self) -> None:
        flags = MICROSOFT_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        for extension in self.extensions:
            extension.extra_compile_args = list(flags)
        super().build_extensions()


if __name__ == "__main__":
    setup(
        cffi_modules=["csrc/build.py:ffi"],
        cmdclass={"build_ext": BuildExtension},
        options={"bdist_wheel": {"py_limited_api": "cp311"}},
    )
