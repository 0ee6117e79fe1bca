"""MOVED"""

from pokerrules.cli.commands.replay import run

run_replay = run
