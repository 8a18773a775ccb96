"""What the pictures of a table show."""
