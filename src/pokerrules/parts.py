"""What the frozen parts of a game have in common.

A part is an attrs class that states each field once, with its type, its check and its default::

    @part
    class Rake(Part):
        percent: Converted[Money, Decimal] = checked(decimal, kw_only=False)
        cap: int | None = checked(or_none(whole), what="the rake's cap", default=None)

Checks across fields go in ``__attrs_post_init__``. A part whose arguments depend on each other,
such as a paytable, lists its fields plainly and writes its own ``__init__``.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

import attrs

P = TypeVar("P", bound="Part")
T = TypeVar("T")
Given = TypeVar("Given")
Kept = TypeVar("Kept")


class Part:
    """A value that is checked when it is built, and never changes."""

    __attrs_attrs__: ClassVar[Any]  # `part` fills it in, unseen by type checkers

    def __init_subclass__(cls) -> None:
        # Solvers, files and C read a part's fields, so they would ignore a method of a subclass.
        for base in cls.__bases__:
            if base is not Part and issubclass(base, Part):
                raise TypeError(
                    f"{base.__name__} cannot be subclassed, since games read a part's data and "
                    "would ignore your methods; name your own hands with Hands.where, order them "
                    "with HandRule(order=), or write a BettingStructure"
                )

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed, checked like a new one."""
        return attrs.evolve(self, **changes)  # type: ignore[misc]

    def _called(self, field: str) -> str:
        """What a message calls a field. A named part adds its name, as in "ante's limit"."""
        return field

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out what :func:`derived` has kept."""
        return {field.name: getattr(self, field.name) for field in attrs.fields(type(self))}


class Converted(Generic[Given, Kept]):
    """The type of a field that is given as one type and kept as another, such as odds.

    mypy cannot see through a converter that takes arguments, but it does follow a descriptor.
    """

    if TYPE_CHECKING:

        def __get__(self, part: object, kind: object) -> Kept: ...
        def __set__(self, part: object, value: Given) -> None: ...


def checked(
    check: Callable[..., object],
    *limits: object,
    what: str | None = None,
    default: object = attrs.NOTHING,
    kw_only: bool = True,
    takes_self: bool = False,
) -> Any:
    """A field that keeps what ``check(what, value, *limits)`` returns, as those in checks.py do.

    It is a converter and not a validator, because any program can switch attrs' validators off.

    :param what: what messages call the field, if not by its name.
    :param takes_self: also passes the part, last, for a check that reads an earlier field.
    """

    def convert(value: object, part: Any, field: Any) -> object:
        called = what or part._called(field.name)  # noqa: SLF001 (users have no need of it)
        return check(called, value, *limits, part) if takes_self else check(called, value, *limits)

    converter = attrs.Converter(convert, takes_self=True, takes_field=True)
    return attrs.field(default=default, kw_only=kw_only, converter=converter)


def or_none(check: Callable[..., T]) -> Callable[..., T | None]:
    """The same check, for a field that may also be None."""
    return lambda what, value, *limits: None if value is None else check(what, value, *limits)


@dataclass_transform(
    frozen_default=True, kw_only_default=True, field_specifiers=(checked, attrs.field)
)
def part(kind: type[P]) -> type[P]:
    """Makes a class frozen, with a constructor, equality and a repr unless it writes its own."""
    attrs.frozen(kind, slots=False)  # `derived` needs a __dict__
    kind.__hash__ = derived(kind.__hash__)  # type: ignore[method-assign, assignment, type-var]
    # The constructor takes its types from converters, and all of ours are of one general type.
    for field in attrs.fields(kind):
        if field.converter:
            kind.__init__.__annotations__[field.name] = field.type
    return kind


def derived(function: Callable[[P], T]) -> Callable[[P], T]:
    """Keeps a function's answer inside the part that it was asked about.

    It is like ``cached_property``, but adds no name to a public class. Unlike ``cache``, it needs
    no look-up by the part, which would compare whole games.
    """
    key = f"_{function.__name__}"

    @wraps(function)
    def kept(part: P) -> T:
        answers: dict[str, T] = part.__dict__
        if key not in answers:
            answers[key] = function(part)
        return answers[key]

    return kept
