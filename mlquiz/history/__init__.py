"""The append-only event log in SQLite, its schemas and its JSON Lines export."""
