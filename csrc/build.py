"""Describes the one extension module to cffi. Paths are relative to setup.py.

Every C file is compiled, and whatever the headers in api/ declare can be called from Python.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from cffi import FFI

ROOT = Path("csrc")
API_INCLUDE = re.compile(r'^#include "(api/.+)"', re.MULTILINE)

# cffi has no preprocessor: of all directives it reads only `#define NAME 123`.
UNREADABLE_DIRECTIVE = re.compile(r"^#(?!define \w+ +\d).*$", re.MULTILINE)


def api_headers() -> list[Path]:
    """The headers in api/, each after those that it includes, since it may use their types."""
    includes = {
        path: [ROOT / name for name in API_INCLUDE.findall(path.read_text("utf-8"))]
        for path in sorted(ROOT.glob("api/*.h"))
    }
    return list(TopologicalSorter(includes).static_order())


API_HEADERS = api_headers()

ffi = FFI()
ffi.cdef("\n".join(UNREADABLE_DIRECTIVE.sub("", path.read_text("utf-8")) for path in API_HEADERS))
ffi.set_source(
    "pokerrules._native._c",
    "\n".join(f'#include "api/{path.name}"' for path in API_HEADERS),
    sources=sorted(map(str, ROOT.rglob("*.c"))),
    depends=sorted(map(str, ROOT.rglob("*.h"))),
    include_dirs=[str(ROOT)],
    define_macros=[("Py_LIMITED_API", "0x030B0000")],
    py_limited_api=True,
)
