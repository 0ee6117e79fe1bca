"""Rewrites the golden files: ``python -m tests.playthroughs.record``.

They show what users' programs and clients rely on. Rewrite them only to add something or to
correct a wrong result, read the diff, and say why in the same commit.
"""

from functools import partial
from pathlib import Path

from pokerrules import variants
from tests import games
from tests.playthroughs import interfaces, plays

GOLDEN = Path(__file__).with_name("golden")
# An alias comes after the name that it stands for.
NAMES = {getattr(variants, name): name for name in reversed(variants.__all__)}
BUILT_INS = {game: NAMES[game] for game in games.BUILT_INS}
SCRIPTS = {name.lower(): partial(plays.built_in, game) for game, name in BUILT_INS.items()} | {
    script.__name__: script
    for script in (
        plays.house_rules,
        plays.house_side_bets,
        plays.poker_rules,
        plays.betting_structures,
        plays.cash_table,
        plays.house_table,
        plays.table_events,
        plays.tournament,
        plays.bounty_tournament,
        plays.seeded_samples,
        interfaces.schemas,
        interfaces.flags,
        interfaces.json_fields,
    )
}

if __name__ == "__main__":
    for name, script in SCRIPTS.items():
        text = "".join(f"{line}\n" for line in script())
        (GOLDEN / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")
