"""What people read about a game: its rules in words, its reports as tables, and its PAR sheet."""
