"""Cards, decks, rankings, hand rules, ranges and evaluation."""
