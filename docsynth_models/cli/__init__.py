"""The commands that train, run and score segmenters: arguments and messages, no logic."""
