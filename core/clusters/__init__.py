"""From coordinates to clusters, and their scores. Arrays in, arrays out."""
