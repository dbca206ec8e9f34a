"""One module for each subcommand. Each imports its heavy libraries only when it runs."""
