"""The open project and its background work."""
