"""What makes a player better: reviews, puzzles, lessons and the perfect-clear solver."""
