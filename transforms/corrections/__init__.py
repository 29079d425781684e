"""The user's corrections: what a line of `corrections.csv` may say, and what it does to rows."""
