"""The ``pokerrules`` command. Nothing here is for import by other programs."""
