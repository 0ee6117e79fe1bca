import subprocess

from tests.csrc.test_c_checks import CSRC, HERE, SANITIZERS, compile_c, skip_unless_usable


def test_every_method_of_equity_is_safe_under_the_sanitizers(tmp_path):
    skip_unless_usable(tmp_path, "AddressSanitizer and UBSan", flags=SANITIZERS)
    shared = (CSRC / f"{name}.c" for name in ("library", "tables", "boards", "sweep"))
    sources = [HERE / "check_equity.c", *CSRC.glob("equity/*.c"), *shared]
    built = compile_c(sources, tmp_path / "check", ["-O1", *SANITIZERS])
    assert built.returncode == 0, built.stderr
    ran = subprocess.run([tmp_path / "check"], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "equity passes\n"), ran.stderr
