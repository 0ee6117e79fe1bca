"""The exact solver of house games, which counts every deal under best play or a strategy.

Start at solve.py. It makes the game's plan (plan.py), which walk.py or sweep.py then solves.
"""
