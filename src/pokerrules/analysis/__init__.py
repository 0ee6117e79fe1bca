"""Equity, exact house edge, advice and simulation."""
