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
# Windows aligns the stack to 16 bytes, but GCC saves wider vectors there with instructions that
# crash unless it is aligned to 32 or 64 (GCC's bug 54412). This has the assembler replace them.
MINGW_FLAGS = [*GCC_FLAGS, "-Wa,-muse-unaligned-vector-move"]
MICROSOFT_FLAGS = [
    *("/std:c11", "/O2", "/fp:precise", "/DPR_PLAIN_C"),
    "/FIstring.h",  # for memset, as above; cffi itself declares alloca for this compiler
]


class BuildExtension(build_ext):
    """Chooses the flags by compiler and not by system, since GCC also builds for Windows."""

    def get_ext_filename(self, fullname: str) -> str:
        name = super().get_ext_filename(fullname)
        # When it cross-builds, setuptools would name the file for the system that it runs on.
        return name.replace(".abi3.so", ".pyd") if self.plat_name == "win-amd64" else name

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc":
            flags = MICROSOFT_FLAGS
        else:
            flags = MINGW_FLAGS if self.plat_name == "win-amd64" else GCC_FLAGS
        for extension in self.extensions:
            extension.extra_compile_args = list(flags)
        super().build_extensions()


if __name__ == "__main__":
    setup(
        cffi_modules=["csrc/build.py:ffi"],
        cmdclass={"build_ext": BuildExtension},
        options={"bdist_wheel": {"py_limited_api": "cp311"}},
    )
