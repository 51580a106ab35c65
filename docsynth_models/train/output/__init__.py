"""What a run writes in its folder: run.json, checkpoints, the log and its curves."""
