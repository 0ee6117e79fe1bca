"""All that is public is kept for good, so it is pinned in ``public_surface.txt``.

A line may be added, or gain an optional argument. Changing one in any other way breaks programs.
To see the surface as it stands, run ``python tests/test_public_surface.py``.
"""

import dataclasses
import enum
import importlib
import inspect
import re
from pathlib import Path

import pytest

import pokerrules

PINNED = Path(__file__).with_name("public_surface.txt")
REFERENCE = Path(__file__).parents[1] / "docs" / "reference"
MODULES = [pokerrules] + [
    importlib.import_module(f"pokerrules.{name}")
    for name in (
        "analysis",
        "batch",
        "envs",
        "house",
        "phh",
        "poker",
        "sites",
        "tables",
        "variants",
    )
]
PACKAGES = [module for module in MODULES if hasattr(module, "__path__")]
# Only the library makes these, so their constructors are private.
MADE_BY_THE_LIBRARY = re.compile(
    "State|View|LegalActions|LegalBets|Hand|HandView|Round|RoundView|Record|TournamentTable|"
    "StrategyCard|"
    "BettingStructure|Action|Equity|Category|Ranking|Spots|Environment"
)


def arguments(function):
    """Names, kinds and defaults, without the types."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def members(kind):
    """What our classes add to a class, inherited or not."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pokerrules")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if issubclass(kind, enum.Enum):
        names |= set(kind.__members__)
    return sorted(name for name in names if not name.startswith("_"))


def has_public_constructor(kind):
    if issubclass(kind, Exception) or MADE_BY_THE_LIBRARY.fullmatch(kind.__name__):
        return False
    is_result = dataclasses.is_dataclass(kind) and not hasattr(kind, "replace")
    return kind is pokerrules.BestPlay or not (is_result or hasattr(kind, "__struct_fields__"))


def surface():
    for module in MODULES:
        for name in sorted(module.__all__):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(value):
                yield path + (arguments(value) if inspect.isroutine(value) else "")
                continue
            yield path + (arguments(value) if has_public_constructor(value) else "")
            for member in members(value):
                found = getattr(value, member, None)
                is_method = inspect.isfunction(found) or inspect.ismethod(found)
                yield f"{path}.{member}" + (arguments(found) if is_method else "")


def test_the_public_surface_is_the_pinned_one():
    assert list(surface()) == PINNED.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("module", PACKAGES, ids=lambda module: module.__name__)
def test_a_package_exports_the_same_names_to_programs_and_to_type_checkers(module):
    for_checkers = set(
        re.findall(r"\b(\w+) as \1\b", Path(module.__file__).with_suffix(".pyi").read_text("utf-8"))
    )
    for_programs = {name for name in dir(module) if not name.startswith("_")}
    assert for_checkers == for_programs == set(module.__all__)


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_reference_has_every_public_name(module):
    page = (REFERENCE / f"{module.__name__.removeprefix('pokerrules.')}.rst").read_text("utf-8")
    listed = re.findall(r"^\.\. (?:auto)?(?:class|data|exception|function):: (\w+)", page, re.M)
    public = [name for name in module.__all__ if getattr(module, name) not in MODULES]
    assert sorted(listed) == sorted(public)


if __name__ == "__main__":
    print(*surface(), sep="\n")
