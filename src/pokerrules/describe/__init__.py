"""A game's rules in words, for the command and the PAR sheet."""
