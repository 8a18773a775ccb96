"""Model and project files. docs/saved-files.md gives the format."""
