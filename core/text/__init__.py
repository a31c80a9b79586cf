"""From offers' text to term counts."""
