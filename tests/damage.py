"""Random damage to text and to JSON, for the readers' fuzz tests."""

import json

ODD_VALUES = [None, True, -1, 0, 1, 2, 33, 10**30, 1.5, "", "x", "As", "1e9", "fold", [], {}, [0]]
ODD_TEXT = [*'0123456789 ,.:-+/"[]{}\\\n\x00xAs', "\ud800", "٣", "²", "♠", "9" * 50, "NaN"]


def damaged_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        text = text[:start] + rng.choice(["", *ODD_TEXT]) + text[start + rng.choice([0, 1, 4]) :]
    return text


def damaged_json(text, rng):
    """One value replaced, removed or repeated, so that it is still JSON."""
    document = json.loads(text)
    places = list(_places(document))
    holder, key = rng.choice(places)
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, holder[key])
        case 2:
            other, other_key = rng.choice(places)
            holder[key] = json.loads(json.dumps(other[other_key]))
        case _:
            holder[key] = rng.choice(ODD_VALUES)
    return json.dumps(document)


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
