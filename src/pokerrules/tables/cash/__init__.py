"""Cash tables, where players buy in and leave as they please."""
