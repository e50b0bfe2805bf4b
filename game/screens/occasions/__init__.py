"""Games that are shared with others: the daily game, and challenges."""
