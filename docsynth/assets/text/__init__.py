"""Text to set: the bundled languages, a user's corpus, and what Unicode says about both."""
