"""The exact solver of house games, which counts every deal under best play or a strategy."""
