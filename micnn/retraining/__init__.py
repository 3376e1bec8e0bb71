"""Go on training the shipped model on the user's labels, in a process of its own. Only that process loads torch."""
