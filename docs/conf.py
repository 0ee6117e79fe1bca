import ast
import doctest
import inspect
import re
import typing

from sphinx.pycode import ModuleAnalyzer

import pokerrules
from pokerrules.parts import Converted, Part

project = "pokerrules"
author = "The pokerrules authors"
copyright = f"2026, {author}"
release = pokerrules.__version__

extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
html_theme = "furo"
html_title = "pokerrules"

autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    # Members are inherited from our own classes only, and each event does not repeat Event's.
    "inherited-members": "BaseException, Event, Sequence, Struct, _Actions, int",
}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

# A reference that leads nowhere is a warning, unless it is to the standard library or a dependency.
nitpicky = True
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(collections|concurrent|datetime|decimal|fractions|json|os|pathlib|random)\..*",
    ),
    ("py:class", "ArrayLike|Executor|Iterable|NDArray|SupportsIndex"),
    ("py:class", r"(np\.)?(bool_|float32|float64|int16|int64|uint16)"),
    ("py:class", r"(gymnasium|numpy)\..*|.*\.Annotated"),
    ("py:class", "CardsLike|Money|Policy|Rule|Ties"),  # aliases that autodoc may not expand
    ("py:class", r".*\.G"),  # the type variable of load_game
]

doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# The examples in docstrings use their own names bare.
doctest_global_setup = "from pokerrules import *; from pokerrules.tables import icm"


# A game's module imports what its ``deal`` returns for type checkers only. Without that name,
# autodoc would expand none of the method's types.
inspect.getmodule(pokerrules.house.HouseGame).Round = pokerrules.house.Round
inspect.getmodule(pokerrules.poker.PokerGame).Hand = pokerrules.poker.Hand

# A built-in game is described where it is defined, and autodoc looks only in the public package.
for group in ("house_games", "poker_games", "wild_games"):
    comments = ModuleAnalyzer.for_module(f"pokerrules.variants.{group}").find_attr_docs()
    ModuleAnalyzer.for_module("pokerrules.variants").find_attr_docs().update(comments)


def hide_private_bases(app, name, documented, options, bases):
    """A private base class has no entry in the reference to link to."""
    bases[:] = [base for base in bases if not base.__name__.startswith("_")]


def split_converted_types(app, documented, is_bound):
    """Shows a ``Converted[Given, Kept]`` field as Given in the constructor, and else as Kept."""
    part = next((kind for kind in Part.__subclasses__() if kind.__init__ is documented), None)
    for name, hint in typing.get_type_hints(part).items() if part else ():
        if typing.get_origin(hint) is Converted:
            documented.__annotations__[name], part.__annotations__[name] = typing.get_args(hint)


def show_defaults_as_written(app, kind, name, documented, options, signature, returns):
    """autodoc reads defaults from the constructor's source, where attrs only looks them up."""
    if documented not in Part.__subclasses__() or not signature:
        return None
    defaults = {
        field.target.id: ast.unparse(keyword.value)
        for field in ast.parse(inspect.getsource(documented)).body[0].body
        if isinstance(field, ast.AnnAssign) and isinstance(field.value, ast.Call)
        for keyword in field.value.keywords
        if keyword.arg == "default"
    }
    lookup = r"\w*attr_dict\['(\w+)'\]\.default"
    return re.sub(lookup, lambda found: defaults[found[1]], signature), returns


FIELD = re.compile(r"^:ivar (\w+): (.*(?:\n+ .*)*)\n?", re.MULTILINE)


def give_fields_their_own_entries(app, kind, name, documented, options, lines):
    """Moves each ``:ivar`` of a class to that field's entry, which has its type and can be linked.

    Fields are described in the class's docstring, since ``help`` cannot see one under the field.
    """
    if kind not in ("class", "exception"):
        return
    lines[:] = FIELD.sub("", "\n".join(lines)).split("\n")
    for base in documented.__mro__:
        for field, text in FIELD.findall(inspect.cleandoc(base.__doc__ or "")):
            entry = inspect.cleandoc(text[0].upper() + text[1:]).split("\n")
            known = ModuleAnalyzer.for_module(base.__module__).find_attr_docs()
            known[base.__qualname__, field] = [*entry, ""]


def setup(app):
    app.connect("autodoc-process-docstring", give_fields_their_own_entries)
    app.connect("autodoc-process-signature", show_defaults_as_written)
    app.connect("autodoc-before-process-signature", split_converted_types)
    app.connect("autodoc-process-bases", hide_private_bases)
