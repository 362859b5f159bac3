"""The Genesys rules as they are compiled. Each function plays many duels at once."""
