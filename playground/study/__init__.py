"""What a visitor has chosen (`state`), how it changes (`update`), and what follows from it (`study`)."""
