"""One module a subcommand: options in, library call, message out."""
