"""The d6 rules, a homebrew Star Wars game. docs/d6.md gives them as simulated."""
