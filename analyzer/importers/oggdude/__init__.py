"""Star Wars vehicles from the data of OggDude's Character Generator, as Genesys stat blocks."""
