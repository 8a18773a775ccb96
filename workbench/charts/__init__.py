"""matplotlib figures from engine results, for the window and for reports. No Qt."""
