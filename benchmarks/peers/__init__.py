"""What a good programmer would write by hand for each piece of work."""
