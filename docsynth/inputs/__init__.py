"""The one way in: the pages of users' files, folders and datasets."""
