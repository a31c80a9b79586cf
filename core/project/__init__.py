"""Keeping work: the saved format, its migrations, the history of changes and the folder of projects."""
