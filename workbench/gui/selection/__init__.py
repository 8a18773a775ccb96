"""The Select attributes tab."""
