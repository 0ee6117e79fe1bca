"""Builds and runs check_evaluator.c: optimised, under the sanitizers, and with AVX-512 emulated."""

import os
import platform
import shlex
import subprocess
from pathlib import Path

import pytest

from pokerrules._native.library import KERNELS

HERE = Path(__file__).parent
CSRC = HERE.parents[1] / "csrc"
SOURCES = [
    HERE / "check_evaluator.c",
    *(CSRC / f"{name}.c" for name in ("library", "tables", "batch", "card_text")),
    *(CSRC / f"kernel_{name}.c" for name in ("portable", "avx2", "avx512")),
]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compile_c(sources, program, flags):
    compiler = shlex.split(os.environ.get("CC", "cc"))
    command = [*compiler, "-std=c11", *flags, f"-I{CSRC}", *sources, "-o", program]
    return subprocess.run(command, capture_output=True, text=True)


def skip_unless_usable(folder, what, *, flags=(), header="stddef.h"):
    source = folder / "probe.c"
    source.write_text(f"#include <{header}>\nint main(void) {{ return 0; }}\n")
    if compile_c([source], folder / "probe", flags).returncode != 0:
        pytest.skip(f"the C compiler cannot find {what}")


def run_checks(folder, flags, checks, kernels):
    built = compile_c(SOURCES, folder / "check", flags)
    assert built.returncode == 0, built.stderr
    ran = subprocess.run([folder / "check", *checks], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    first, last = kernels
    assert ran.stdout.splitlines() == [f"{c}: kernels {first} to {last} pass" for c in checks]


def test_every_kernel_equals_the_scalar_path_on_every_hand(tmp_path):
    checks = ["edges", "every-5", "every-6", "every-7"]
    run_checks(tmp_path, ["-O3"], checks, kernels=(0, len(KERNELS) - 1))


def test_buffers_of_every_length_are_safe_under_the_sanitizers(tmp_path):
    skip_unless_usable(tmp_path, "AddressSanitizer and UBSan", flags=SANITIZERS)
    run_checks(tmp_path, ["-O1", *SANITIZERS], ["edges"], kernels=(0, len(KERNELS) - 1))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the kernel is built only on x86-64")
@pytest.mark.skipif("avx512" in KERNELS, reason="this machine runs the kernel itself")
def test_emulated_avx512_equals_the_scalar_path_and_stays_in_its_buffers(tmp_path):
    skip_unless_usable(tmp_path, "SIMDe (Debian's libsimde-dev)", header="simde/x86/avx512.h")
    skip_unless_usable(tmp_path, "AddressSanitizer and UBSan", flags=SANITIZERS)
    emulated = ["-DEMULATE_AVX512", "-DSIMDE_NO_INLINE", f"-I{HERE / 'emulated'}"]
    run_checks(tmp_path, ["-O1", "-fsanitize=address", *emulated], ["edges"], kernels=(2, 2))
