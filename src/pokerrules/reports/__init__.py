"""What people read about a game: its rules in words, and its PAR sheet."""
