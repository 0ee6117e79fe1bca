"""Game files, and loading any snapshot."""
