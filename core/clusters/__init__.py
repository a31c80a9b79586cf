"""From coordinates to clusters, their scores and their descriptions."""
