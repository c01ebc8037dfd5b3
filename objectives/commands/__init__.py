"""One module for each subcommand of `objectives`, and the options they share."""
