"""From term counts to coordinates."""
