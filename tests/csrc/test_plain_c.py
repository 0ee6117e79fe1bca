"""With -DPR_PLAIN_C, csrc/ is strict C11 with none of its optional features."""

import re
import sysconfig

import pytest

from tests.csrc.compiling import CSRC, run_compiler

PLAIN = ["-DPR_PLAIN_C", "-DPR_ASSERTIONS"]
STRICT = ["-fsyntax-only", "-pedantic-errors", "-Werror=vla"]
PYTHON = ["-isystem", sysconfig.get_path("include"), "-DPy_LIMITED_API=0x030B0000"]
HEADERS = ["Python", "assert", "limits", "math", "stdbool", "stddef", "stdint", "stdlib", "string"]

# GCC accepts its own extensions even when it is pedantic. Their names begin with two underscores.
EXTENSIONS = r"\b__\w+|#\s*pragma(?! STDC ).*|\b_(?:Atomic|Complex|Thread_local)\b"
LONG = r"\blong\b|\b(?:0x[\dA-Fa-f]+|\d+)[uU]?[lL][uU]?\b"
STRING = r'"(?:\\.|[^"\\\n])*"'


@pytest.fixture(scope="module")
def empty_headers(tmp_path_factory):
    """Stand-ins for the headers that we may include, so that only our own code is searched."""
    folder = tmp_path_factory.mktemp("headers")
    for name in HEADERS:
        (folder / f"{name}.h").touch()
    return folder


def faults(source, empty_headers):
    compiled = run_compiler(*PLAIN, *STRICT, *PYTHON, source)
    expanded = run_compiler(*PLAIN, "-E", "-P", "-nostdinc", f"-I{empty_headers}", source)
    code = re.sub(STRING, "", expanded.stdout)
    found = [run.stderr for run in (compiled, expanded) if run.returncode != 0]
    found += re.findall(EXTENSIONS, code)
    if source.parent != CSRC / "python":  # Python's own functions return `long`
        found += re.findall(LONG, code)
    return found


@pytest.mark.parametrize(
    "source", sorted(CSRC.rglob("*.c")), ids=lambda path: path.relative_to(CSRC).as_posix()
)
def test_each_file_is_plain_c(source, empty_headers):
    assert faults(source, empty_headers) == []


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("int f(unsigned x) { return __builtin_ctz(x); }", "__builtin_ctz"),
        ("__extension__ typedef __int128 wide;", "__int128"),
        ("typedef int four __attribute__((vector_size(16)));", "__attribute__"),
        ("int f(int n) { int a[n]; return sizeof a; }", "vla"),
        ("int f(int x) { return x ?: 1; }", "error"),
        ("#pragma GCC diagnostic push\nint x;", "pragma"),
        ("_Atomic int x;", "_Atomic"),
        ("#include <unistd.h>\nint x;", "unistd.h"),
        ("long x;", "long"),
        ("int x = 1UL << 40 > 0;", "1UL"),
    ],
)
def test_what_is_not_plain_c_is_found(code, fault, empty_headers, tmp_path):
    source = tmp_path / "sample.c"
    source.write_text(code + "\n")
    assert any(fault in found for found in faults(source, empty_headers))
