"""Finding the nearest training rows, and letting them vote."""
