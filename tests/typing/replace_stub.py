"""Writes the types of each part's ``replace``: ``python -m tests.typing.replace_stub``."""

import inspect
import re
import types
import typing
from pathlib import Path

import pokerrules as pr
from pokerrules.parts import Part

STUB = Path(pr.__file__).parent / "replacing.pyi"


def public_parts(package=pr):
    for name in package.__all__:
        value = getattr(package, name)
        if inspect.ismodule(value):
            yield from public_parts(value)
        elif inspect.isclass(value) and issubclass(value, Part):
            yield value


def spelled(hint):
    """A type by its full name, in the same words on every Python."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(sorted(map(spelled, arguments)))
    if origin is typing.Literal:
        return f"typing.Literal[{', '.join(sorted(map(repr, arguments)))}]"
    if origin is not None:
        return f"{spelled(origin)}[{', '.join(map(spelled, arguments))}]"
    if hint in (type(None), ...):
        return "..." if hint is ... else "None"
    return f"{hint.__module__}.{hint.__name__}".removeprefix("builtins.")


def overload(part):
    hints = typing.get_type_hints(part.__init__)
    names = inspect.signature(part).parameters
    lines = [f"self: {spelled(part)}", *["*"] * bool(names)]
    lines += [f"{name}: {spelled(hints[name])} = ..." for name in names]
    arguments = "".join(f"        {line},\n" for line in lines)
    return f"    @typing.overload\n    def replace(\n{arguments}    ) -> {spelled(part)}: ...\n"


def stub():
    body = "".join(map(overload, public_parts()))
    modules = sorted(set(re.findall(r"([a-z][\w.]*)\.\w+", body)))
    imports = "".join(f"import {module}\n" for module in modules)
    header = "# Written by python -m tests.typing.replace_stub. Do not edit.\n"
    header += '# mypy: disable-error-code="misc"\n'  # each self is narrower than the class
    return f"{header}{imports}\nclass Replaceable:\n{body}"


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8", newline="\n")
