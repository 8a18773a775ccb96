"""A run as a document to hand in: one list of blocks, written as HTML and printed from that as PDF."""
