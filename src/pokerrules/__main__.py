"""``python -m pokerrules``."""

import sys

from pokerrules.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
