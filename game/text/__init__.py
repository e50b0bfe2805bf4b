"""Text that is passed round: fumens, and the JSON of replays and backups."""
