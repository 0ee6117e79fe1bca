import subprocess

from tests.csrc.test_c_checks import CSRC, HERE, SANITIZERS, compile_c, skip_unless_usable

SHARED = ("showdown", "board_tree", "rank_counts", "library", "tables", "boards", "sweep")


def test_the_solver_is_safe_under_the_sanitizers(tmp_path):
    skip_unless_usable(tmp_path, "AddressSanitizer and UBSan", flags=SANITIZERS)
    sources = [HERE / "check_solver.c", *CSRC.glob("solver*.c"), *(CSRC / f"{n}.c" for n in SHARED)]
    built = compile_c(sources, tmp_path / "check", ["-O1", *SANITIZERS])
    assert built.returncode == 0, built.stderr
    ran = subprocess.run([tmp_path / "check"], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "solver passes\n"), ran.stderr
