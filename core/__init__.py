"""The analysis itself: no pages, no charts, no printing."""
