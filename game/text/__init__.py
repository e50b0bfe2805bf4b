"""Text that is passed round: links, fumens, and the JSON of replays and backups."""
