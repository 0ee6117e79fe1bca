from tests.typing.replace_stub import STUB, stub


def test_the_types_of_replace_follow_the_constructors():
    assert STUB.read_text(encoding="utf-8") == stub(), "run python -m tests.typing.replace_stub"
