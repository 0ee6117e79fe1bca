"""The most memory that a script takes, in a process of its own."""

import resource
import subprocess
import sys
from pathlib import Path


def run_alone(script, *arguments):
    """The words that the script prints, and its peak memory in bytes."""
    script += "\nfrom benchmarks.memory import own_peak; print(own_peak())"
    root = Path(__file__).parents[1]
    output = subprocess.check_output(
        [sys.executable, "-c", script, *arguments], cwd=root, text=True
    )
    *words, peak = output.split()
    return words, int(peak)


def own_peak():
    status = Path("/proc/self/status")
    if status.exists():  # Linux carries the parent's peak over into ru_maxrss
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # macOS counts it in bytes
