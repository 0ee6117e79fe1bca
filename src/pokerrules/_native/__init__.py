"""The only Python that touches the C extension. It checks every buffer before C sees it."""
