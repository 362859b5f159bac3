"""Playing many duels: batches on an executor, integer tallies, and estimates with their intervals."""
