"""The ``replay`` command, which checks, shows and converts hand histories."""

from __future__ import annotations

import json
from argparse import Namespace
from collections import Counter
from pathlib import Path

from pokerrules import phh, sites
from pokerrules.cli.narration import Narrator
from pokerrules.cli.output import print_json, printable, progress
from pokerrules.cli.terminal import say
from pokerrules.errors import FormatError, LimitError, PokerError, RulesError, quoted
from pokerrules.histories.amounts import from_chips
from pokerrules.histories.phh_writer import as_phh
from pokerrules.histories.records import check_file_size, read_file
from pokerrules.histories.site_reader import has_site_hands
from pokerrules.poker import Hand
from pokerrules.reports.words import counted, money
from pokerrules.storage.disk import as_path, write_text

_ACCEPTED = ("finished", "unfinished", "undecided")


def run_replay(args: Namespace) -> None:
    records, is_from_a_site = _load(args.file, args.unit)
    records = _chosen(records, args.file, args.hand)
    target = None if args.to_phh is None else _target(args, is_from_a_site, len(records))
    shows = args.hand is not None or len(records) == 1
    statuses: Counter[str] = Counter()
    summaries, faults, converted = [], [], []
    with progress("Replaying") as update:
        for done, record in enumerate(records, 1):
            verdict = record.check()
            statuses[verdict.status] += 1
            if verdict.status not in _ACCEPTED:
                faults.append(verdict.reason)
            elif target is not None and verdict.status == "finished":
                try:
                    converted.append(as_phh(record))
                except PokerError as error:
                    faults.append(f"hand {record.name} cannot be written as PHH: {error}")
            if args.json:
                summaries.append(_summary(record, verdict, events=args.hand is not None))
            elif shows:
                _show(record, verdict)
            if update is not None:
                update(done, len(records))
    if target is not None and converted:
        _write(target, converted)
    if args.json:
        print_json("replay", statuses=statuses, hands=summaries)
    elif not shows:
        for fault in faults:
            print(fault)
        tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print(f"{counted(len(records), 'hand')}: {tally}")
    if target is not None and not args.json:
        print(f"Wrote {counted(len(converted), 'finished hand')} to {printable(args.to_phh)}")
    if faults:
        cause = faults[0] if shows else f"{counted(len(faults), 'hand')} failed the check"
        raise FormatError(f"{args.file}: {cause}")


def _load(path: str, unit: str | None) -> tuple[list[phh.Record], bool]:
    """The file's hands, and whether it is a poker site's history."""
    data = read_file(path)
    is_from_a_site = has_site_hands(data)
    try:
        records = sites.loads(data, unit=unit) if is_from_a_site else phh.loads(data, unit=unit)
    except (FormatError, LimitError) as error:
        is_text = path.lower().endswith(".txt") and not is_from_a_site
        note = "it holds no PokerStars or GGPoker hand in English, and as PHH: " * is_text
        raise FormatError(f"{path}: {note}{error}") from None
    return records, is_from_a_site


def _chosen(records: list[phh.Record], path: str, name: str | None) -> list[phh.Record]:
    if not records:
        raise FormatError(f"{path}: the file holds no hand")
    chosen = [record for record in records if name in (None, record.name)]
    if not chosen:
        first, last = quoted(records[0].name), quoted(records[-1].name)
        raise FormatError(
            f"{path}: no hand is named {quoted(name)}; they run from {first} to {last}"
        )
    return chosen


def _target(args: Namespace, is_from_a_site: bool, hands: int) -> Path:
    """The file that ``--to-phh`` names, checked before any hand is replayed."""
    path = as_path("--to-phh", args.to_phh)
    if not is_from_a_site:
        raise RulesError(f"--to-phh converts a poker site's history, and {args.file} is PHH")
    if path.exists() and path.samefile(args.file):
        raise RulesError("--to-phh names the file that is being read")
    if path.suffix.lower() == ".phh" and hands > 1:
        raise RulesError("a .phh file holds exactly one hand; use .phhs, or choose one with --hand")
    return path


def _write(path: Path, hands: list[str]) -> None:
    # A file may repeat a site's hand number, which TOML would refuse as the name of a table.
    tables = (f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
    text = hands[0] if path.suffix.lower() == ".phh" else "\n".join(tables)
    check_file_size(len(text.encode()))
    write_text(path, text)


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
            summary["events"] = [json.loads(event.to_json()) for event in hand.secret_events]
    return summary


def _show(record: phh.Record, verdict: phh.Verdict) -> None:
    hand = verdict.hand
    if hand is None:
        if verdict.status in _ACCEPTED:
            say(f"{verdict.status.capitalize()}: {verdict.reason}")
        return

    def amount(chips: int | None) -> str:
        return "?" if chips is None else money(from_chips(chips, record.unit))

    names = _names(record, hand)
    say((f"Hand {printable(record.name)}: {hand.game.name}", "bold"))
    Narrator(hand.game, names, amount).tell(hand.secret_events)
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
