"""From pages to batches: the classes to learn, ignore masks, crops, the loader and its shuffle buffer."""
