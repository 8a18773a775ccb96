"""The panels beside the drawn tree."""
