"""Tournaments, at one table or many."""
