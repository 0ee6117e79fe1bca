"""Compiles C for the tests, with the compiler that $CC names."""

import os
import shlex
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
CSRC = HERE.parents[1] / "csrc"


def run_compiler(*arguments):
    compiler = shlex.split(os.environ.get("CC", "cc"))
    command = [*compiler, "-std=c11", f"-I{CSRC}", *arguments]
    return subprocess.run(command, capture_output=True, text=True)
