"""Learn the recruiters' labels, predict them and doubt them."""
