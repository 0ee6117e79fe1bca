"""``pokerrules replay``."""

from __future__ import annotations

import json
from argparse import Namespace
from collections import Counter

from pokerrules import phh
from pokerrules.cli.narration import Narrator
from pokerrules.cli.output import print_json, printable, progress
from pokerrules.cli.terminal import say
from pokerrules.core.errors import FormatError, LimitError, quoted
from pokerrules.describe.words import counted, money
from pokerrules.phh.amounts import from_chips
from pokerrules.poker import Hand

_ACCEPTED = ("finished", "unfinished", "undecided")


def run(args: Namespace) -> None:
    records = _load(args.file, args.hand, args.unit)
    shows = args.hand is not None or len(records) == 1
    statuses: Counter[str] = Counter()
    summaries, faults = [], []
    with progress("Replaying") as update:
        for done, record in enumerate(records, 1):
            verdict = record.check()
            statuses[verdict.status] += 1
            if verdict.status not in _ACCEPTED:
                faults.append(verdict.reason)
            if args.json:
                summaries.append(_summary(record, verdict, events=args.hand is not None))
            elif shows:
                _show(record, verdict)
            if update is not None:
                update(done, len(records))
    if args.json:
        print_json("replay", statuses=statuses, hands=summaries)
    elif not shows:
        for fault in faults:
            print(fault)
        tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print(f"{counted(len(records), 'hand')}: {tally}")
    if faults:
        cause = faults[0] if shows else f"{counted(len(faults), 'hand')} failed the check"
        raise FormatError(f"{args.file}: {cause}")


def _load(path: str, name: str | None, unit: str | None) -> list[phh.Record]:
    try:
        records = phh.load(path, unit=unit)
    except (FormatError, LimitError) as error:
        raise FormatError(f"{path}: {error}") from None
    if not records:
        raise FormatError(f"{path}: the file holds no hand")
    chosen = [record for record in records if name in (None, record.name)]
    if not chosen:
        first, last = quoted(records[0].name), quoted(records[-1].name)
        raise FormatError(
            f"{path}: no hand is named {quoted(name)}; they run from {first} to {last}"
        )
    return chosen


def _summary(record: phh.Record, verdict: phh.Verdict, *, events: bool) -> dict[str, object]:
    summary: dict[str, object] = {
        "name": record.name,
        "line": record.line,
        "status": verdict.status,
        "reason": verdict.reason,
    }
    if (hand := verdict.hand) is not None:
        summary |= {"unit": f"{record.unit:f}", "stacks": hand.stacks}
        if events:
            summary["events"] = [json.loads(event.to_json()) for event in hand.events]
    return summary


def _show(record: phh.Record, verdict: phh.Verdict) -> None:
    hand = verdict.hand
    if hand is None:
        return

    def amount(chips: int | None) -> str:
        return "?" if chips is None else money(from_chips(chips, record.unit))

    names = _names(record, hand)
    say((f"Hand {printable(record.name)}: {hand.game.name}", "bold"))
    Narrator(hand.game, names, amount).tell(hand.events)
    if hand.is_over:
        say("Stacks: ", ", ".join(map(" ".join, zip(names, map(amount, hand.stacks), strict=True))))
    else:
        say(f"{verdict.status.capitalize()}: {verdict.reason}")


def _names(record: phh.Record, hand: Hand) -> list[str]:
    players = record.fields.get("players")
    given = players if isinstance(players, list) and len(players) == len(hand.stacks) else []
    return [
        printable(given[seat][:40])
        if given and isinstance(given[seat], str) and given[seat]
        else f"p{seat + 1}"
        for seat in range(len(hand.stacks))
    ]
