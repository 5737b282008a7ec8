"""Results as text, JSON and XML."""
