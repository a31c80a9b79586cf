"""Search, relations between words, and topics."""
