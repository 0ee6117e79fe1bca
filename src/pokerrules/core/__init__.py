"""Cards, ranks, shuffling, actions and errors: what every game shares."""
