"""Hand histories, in PHH and in the sites' text. ``phh`` and ``sites`` are the public modules."""
