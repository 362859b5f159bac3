"""From users' files to checked scenarios, campaigns and fleets."""
