"""``help`` explains every public class and function, and each of a class's fields and methods."""

import dataclasses
import enum
import inspect
import pydoc
import re

import pytest

from pokerrules.tables import Overview, TableChanged
from tests.test_public_surface import MODULES, members

PUBLIC = {
    f"{module.__name__}.{name}": value
    for module in MODULES
    for name in module.__all__
    if inspect.isclass(value := getattr(module, name)) or inspect.isroutine(value)
}
# These need no words beyond their class's own.
PLAIN_FIELDS = {"cards", "name", "player", "seat"}
# These belong to the format of a saved document, and say nothing about what it holds.
FORMAT_FIELDS = {"max_values", "version"}
# Its help refers to the other class, and does not repeat it.
SAME_FIELDS = {TableChanged: Overview}


def is_sentence(text):
    """The docstring that dataclasses make up is a signature, and has no full stop."""
    return bool(re.search(r"\w \S.*\.(\s|$)", text or "", re.DOTALL))


def faults_in_help(value):
    if not is_sentence(value.__doc__):
        yield "no summary"
    if not inspect.isclass(value) or issubclass(value, enum.Enum):
        return
    # An inherited field may be explained by a public base class, which help names.
    bases = [base for base in value.__mro__ if base in PUBLIC.values()]
    text = "\n".join(kind.__doc__ or "" for kind in (SAME_FIELDS.get(value, value), *bases))
    for name in members(value):
        member = inspect.getattr_static(value, name, None)
        if inspect.isroutine(member) or isinstance(member, property):
            is_explained = is_sentence(pydoc.getdoc(getattr(value, name)))
        else:
            is_explained = re.search(rf":(ivar|param) {name}:|``{name}``", text)
        if not is_explained and name not in PLAIN_FIELDS | FORMAT_FIELDS:
            yield f"{name} is not explained"
    for name in re.findall(r":ivar (\w+):", value.__doc__ or ""):
        if name not in members(value):
            yield f"{name} is not a field"


@pytest.mark.parametrize("name", PUBLIC)
def test_help_explains_a_public_name(name):
    assert list(faults_in_help(PUBLIC[name])) == []


def test_the_check_finds_what_help_would_not_show():
    @dataclasses.dataclass
    class Bare:
        __module__ = "pokerrules.example"
        pot: int
        """Python keeps no docstring that stands under a field."""

        def call(self): ...

    class Stale:
        """A class whose field has gone.

        :ivar pot: the chips in the middle.
        """

    assert list(faults_in_help(Bare)) == [
        "no summary",
        "call is not explained",
        "pot is not explained",
    ]
    assert list(faults_in_help(Stale)) == ["pot is not a field"]
