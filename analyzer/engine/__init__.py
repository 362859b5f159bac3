"""What every game's duels share: turn order, targets, movement, timed effects, random numbers and the main loop."""
