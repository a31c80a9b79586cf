"""Compare methods, clusterers and parts on the same offers."""
