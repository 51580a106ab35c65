"""The slides that a video shows.

file --sample--> frames --watch--> stills --segment, compare--> slides
"""
