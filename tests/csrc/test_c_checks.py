"""Builds each check_*.c with all of csrc/ that needs no Python, and runs it."""

import platform
import subprocess
from functools import cache

import pytest

from pokerrules._native.library import KERNELS
from tests.batch.lockstep import transcript
from tests.csrc.compiling import CSRC, HERE, run_compiler

LIBRARY = tuple(sorted(set(CSRC.rglob("*.c")) - set(CSRC.glob("python/*.c"))))
EVALUATOR = (CSRC / "library.c", *CSRC.glob("rank/*.c"), *CSRC.glob("kernels/**/*.c"))
CHECKS = sorted(HERE.glob("check_*.c"))
SANITIZED = ("-O1", "-DPR_ASSERTIONS", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# Tests that share a build run in the same worker, so that the library is compiled only once.
USUAL, PLAIN = pytest.mark.xdist_group("usual C"), pytest.mark.xdist_group("plain C")
each_dialect = pytest.mark.parametrize(
    "dialect",
    [
        pytest.param((), id="usual", marks=USUAL),
        pytest.param(("-DPR_PLAIN_C",), id="plain", marks=PLAIN),
    ],
)


def compile_c(*arguments):
    compiled = run_compiler(*arguments)
    assert compiled.returncode == 0, compiled.stderr


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Builds a program and runs it. The library is compiled only once for each set of flags."""

    @cache
    def library(flags, sources):
        folder = tmp_path_factory.mktemp("objects")
        objects = [folder / f"{number}.o" for number in range(len(sources))]
        for source, target in zip(sources, objects, strict=True):
            compile_c(*flags, "-c", source, "-o", target)
        return objects

    def build_and_run(source, flags, *arguments, sources=LIBRARY):
        program = tmp_path_factory.mktemp("program") / source.stem
        compile_c(*flags, source, *library(flags, sources), "-o", program)
        return subprocess.run([program, *arguments], capture_output=True, text=True)

    return build_and_run


def skip_unless_usable(folder, what, *, flags=(), header="stddef.h"):
    source = folder / "probe.c"
    source.write_text(f"#include <{header}>\nint main(void) {{ return 0; }}\n")
    if run_compiler(*flags, source, "-o", folder / "probe").returncode != 0:
        pytest.skip(f"the C compiler cannot find {what}")


@pytest.fixture
def sanitizers(tmp_path):
    skip_unless_usable(tmp_path, "AddressSanitizer and UBSan", flags=SANITIZED)


def test_every_kernel_equals_the_scalar_path_on_every_hand(run):
    checks = ["edges", "every-5", "every-6", "every-7"]
    ran = run(HERE / "check_evaluator.c", ("-O3",), *checks, sources=EVALUATOR)
    expected = [f"{check}: kernels 0 to {len(KERNELS) - 1} pass" for check in checks]
    assert (ran.returncode, ran.stdout.splitlines()) == (0, expected), ran.stderr


@pytest.mark.usefixtures("sanitizers")
@pytest.mark.parametrize("source", CHECKS, ids=lambda path: path.stem)
@each_dialect
def test_each_check_passes_with_sanitizers_and_assertions(run, source, dialect):
    ran = run(source, (*SANITIZED, *dialect))
    assert ran.returncode == 0, ran.stderr
    assert "pass" in ran.stdout


@pytest.mark.usefixtures("sanitizers")
@each_dialect
def test_the_sanitized_engine_plays_short_stacked_games_as_hands_do(run, tmp_path, dialect):
    games = tmp_path / "games"
    games.write_bytes(b"".join(transcript(seed, rows=4, steps=50) for seed in range(1000, 1040)))
    ran = run(HERE / "check_engine.c", (*SANITIZED, *dialect), "--replay", games)
    assert (ran.returncode, ran.stdout) == (0, "40 games pass\n"), ran.stderr


@pytest.mark.usefixtures("sanitizers")
@PLAIN
def test_a_broken_bound_stops_a_sanitizer_build(run, tmp_path):
    source = tmp_path / "six_card_board.c"
    source.write_text(
        '#include "api/sweep.h"\n'
        "int main(void) { return !pr_board_tree_new(0x1F00, 6, 0, 0, 0, true); }\n"
    )
    ran = run(source, (*SANITIZED, "-DPR_PLAIN_C"))
    assert ran.returncode != 0
    assert "full_size <= PR_LARGEST_BOARD" in ran.stderr


@pytest.mark.usefixtures("sanitizers")
@pytest.mark.skipif(platform.machine() != "x86_64", reason="the kernel is built only on x86-64")
@pytest.mark.skipif("avx512" in KERNELS, reason="this machine runs the kernel itself")
def test_emulated_avx512_equals_the_scalar_path_and_stays_in_its_buffers(run, tmp_path):
    skip_unless_usable(tmp_path, "SIMDe (Debian's libsimde-dev)", header="simde/x86/avx512.h")
    emulated = ("-DEMULATE_AVX512", "-DSIMDE_NO_INLINE", f"-I{HERE / 'emulated'}")
    ran = run(
        HERE / "check_evaluator.c", ("-O1", "-fsanitize=address", *emulated), sources=EVALUATOR
    )
    assert (ran.returncode, ran.stdout) == (0, "edges: kernels 2 to 2 pass\n"), ran.stderr
