"""Amounts as the sites write them, such as ``$1,200.50``."""

from __future__ import annotations

from decimal import Decimal

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "INR": "₹"}
# A pattern with one group, which is the number. A symbol in the wrong encoding has up to three
# characters. A comma must be followed by three digits, so that 0,50 is never read as fifty.
AMOUNT = (
    r"(?:[$\x80-\uffff]{1,3}+)?"
    r"((?:[0-9]{1,3}(?:,[0-9]{3}){1,6}+|[0-9]{1,20}+)(?:\.[0-9]{1,18}+)?+)(?![0-9]|,[0-9])"
)


def read_amount(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))
