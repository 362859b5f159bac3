"""Fleets from spreadsheets and from other programs' data, and library files made of them."""
