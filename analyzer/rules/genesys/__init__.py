"""Genesys narrative dice, with Star Wars vehicles. docs/genesys.md gives the rules as simulated."""
