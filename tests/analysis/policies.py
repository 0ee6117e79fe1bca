"""Policies for the simulation tests, importable by worker processes."""

import os


def at_random(view, rng):
    return rng.choice(view.legal_actions())


def first_choice(view, rng):
    return view.legal_actions()[0]


class DiesOnce:
    """Plays at random, but the first worker to call it is lost."""

    def __init__(self, marker):
        self.marker = marker

    def __call__(self, view, rng):
        try:
            self.marker.touch(exist_ok=False)
        except FileExistsError:
            return at_random(view, rng)
        os._exit(1)
