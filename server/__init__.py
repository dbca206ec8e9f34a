"""The command line, the live table, storage, the HTTP API and the dashboard."""
