"""The exact figures of a house game: its edge, its best play and its report."""
