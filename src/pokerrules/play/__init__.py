"""What every deal shares: actions, events, states and views, sources of cards, money and JSON."""
