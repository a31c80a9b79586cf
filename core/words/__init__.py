"""Search, relations between words, and topics."""

RANKINGS = ("both", "meaning", "words")
MEASURES = ("bm25", "eowc", "latent")
