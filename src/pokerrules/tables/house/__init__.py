"""Tables for house games, where players bet against the dealer."""
