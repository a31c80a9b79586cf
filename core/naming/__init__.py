"""Names for clusters, from their offers."""
