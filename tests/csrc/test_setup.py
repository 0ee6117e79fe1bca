"""setup.py gives each compiler flags that it understands."""

import runpy
from unittest.mock import Mock

import pytest
from setuptools import Distribution, Extension

from tests.csrc.compiling import CSRC


def flags_given_to(compiler_type, platform="linux-x86_64"):
    """Runs the build command up to the point where it would compile the extension."""
    command_type = runpy.run_path(str(CSRC.parent / "setup.py"))["BuildExtension"]
    command = command_type(Distribution({"ext_modules": [Extension("sample", ["sample.c"])]}))
    command.ensure_finalized()
    command.plat_name = platform
    command.compiler = Mock(compiler_type=compiler_type)
    flags = []
    command.build_extension = lambda extension: flags.extend(extension.extra_compile_args)
    command.build_extensions()
    return flags


def test_microsofts_compiler_gets_plain_c11_and_none_of_gccs_flags():
    flags = flags_given_to("msvc")
    assert {"/std:c11", "/DPR_PLAIN_C", "/fp:precise"} <= set(flags)
    assert all(flag.startswith("/") for flag in flags)


def test_only_gcc_for_windows_is_kept_from_aligned_vector_moves():
    assert "-Wa,-muse-unaligned-vector-move" in flags_given_to("mingw32", "win-amd64")
    assert "-Wa,-muse-unaligned-vector-move" not in flags_given_to("unix")


@pytest.mark.parametrize("compiler_type", ["unix", "mingw32"])
def test_gcc_and_clang_keep_their_extensions_on_any_system(compiler_type):
    flags = flags_given_to(compiler_type)
    assert {"-std=c11", "-O3", "-ffp-contract=off"} <= set(flags)
    assert all(not flag.startswith("/") and "PLAIN" not in flag for flag in flags)
