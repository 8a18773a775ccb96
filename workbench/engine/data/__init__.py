"""Tables: their types, their summaries, and reading them from files."""
