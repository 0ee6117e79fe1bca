"""Invented hands in the sites' formats. A comment works out each result."""

from pokerrules import sites

WHEN = "2025/05/16 20:15:00 ET"

# The pot is 3 + 3 + 0.50 = 6.50, and Cy wins it less 0.30.
PLAIN = f"""\
PokerStars Hand #101:  Hold'em No Limit ($0.50/$1.00 USD) - {WHEN}
Table 'Vega II' 6-max Seat #5 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bö ($80.25 in chips)
Seat 5: Cy ($1,200 in chips)
Ann: posts small blind $0.50
Bö: posts big blind $1
*** HOLE CARDS ***
Dealt to Cy [As Kd]
Cy: raises $2 to $3
Ann: folds
Bö: calls $2
*** FLOP *** [Kh 7c 2d]
Bö: checks
Cy: bets $4
Bö: folds
Uncalled bet ($4) returned to Cy
Cy collected $6.20 from pot
Cy: doesn't show hand
*** SUMMARY ***
Total pot $6.50 | Rake $0.30
Board [Kh 7c 2d]
Seat 1: Ann (small blind) folded before Flop
Seat 2: Bö (big blind) folded on the Flop
Seat 5: Cy (button) collected ($6.20)
"""
PLAIN_PAYOFFS = (-50, -300, 320)

# The main pot is 3 * 10 less 1.50, and the side pot is 2 * 40 less 0.50.
SIDE_POT = f"""\
PokerStars Zoom Hand #102:  Hold'em No Limit ($0.50/$1.00) - {WHEN}
Table 'Vega' 6-max Seat #3 is the button
Seat 1: Ann ($10 in chips)
Seat 2: Bo ($50 in chips)
Seat 3: Cy ($50 in chips)
Ann: posts small blind $0.50
Bo: posts big blind $1
*** HOLE CARDS ***
Cy: raises $49 to $50 and is all-in
Ann: calls $9.50 and is all-in
Bo: calls $49 and is all-in
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Bo: shows [Ks Kd] (a pair of Kings)
Cy: shows [Qs Qd] (a pair of Queens)
Bo collected $79.50 from side pot
Ann: shows [As Ad] (a pair of Aces)
Ann collected $28.50 from main pot
*** SUMMARY ***
Total pot $110 Main pot $28.50. Side pot $79.50. | Rake $2
Board [2c 7d 9h Js 3s]
Seat 1: Ann (small blind) showed [As Ad] and won ($28.50) with a pair of Aces
Seat 2: Bo (big blind) showed [Ks Kd] and won ($79.50) with a pair of Kings
Seat 3: Cy (button) showed [Qs Qd] and lost with a pair of Queens
"""


def stars(title, stacks, body, total):
    """A hand among Ann, Bo and so on, in seats from 1, with the button last."""
    names = ["Ann", "Bo", "Cy", "Dee"][: len(stacks)]
    seats = [f"Seat {n + 1}: {name} ({stacks[n]} in chips)" for n, name in enumerate(names)]
    table = f"Table 'Vega' 6-max Seat #{len(stacks)} is the button"
    lines = [f"PokerStars Hand #103: {title} - {WHEN}", table, *seats, body.strip()]
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot {total}", ""])


def verdict_of(text):
    (record,) = sites.loads(text)
    return record.check()


def finished(text):
    verdict = verdict_of(text)
    assert (verdict.status, verdict.reason) == ("finished", "")
    return verdict.hand
