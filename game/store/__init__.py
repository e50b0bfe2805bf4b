"""What players keep: versioned documents in a key-value store that is handed in."""
