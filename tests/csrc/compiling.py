"""Compiles C for the tests, with the compiler that $CC names."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CSRC = HERE.parents[1] / "csrc"


def run_compiler(*arguments):
    if sys.platform == "win32" and "CC" not in os.environ:
        pytest.skip("Windows has no cc, and CC names no other compiler")
    compiler = shlex.split(os.environ.get("CC", "cc"))
    command = [*compiler, "-std=c11", f"-I{CSRC}", *arguments]
    return subprocess.run(command, capture_output=True, text=True)
