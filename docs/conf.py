import doctest

import pokerrules

project = "pokerrules"
author = "The pokerrules authors"
copyright = f"2026, {author}"
release = pokerrules.__version__

extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
html_theme = "furo"
html_title = "pokerrules"

autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "show-inheritance": True,
    "no-value": True,
}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# The examples in docstrings use their own names bare.
doctest_global_setup = "from pokerrules import *; from pokerrules.tables import icm"
