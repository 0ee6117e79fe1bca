"""Finds a strategy card: a short list of rules in players' words for each street."""
