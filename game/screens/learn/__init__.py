"""All that is behind Learn: reviews, puzzles, lessons and drills."""
