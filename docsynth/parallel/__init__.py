"""The one way to map work over pages: in order, on threads, on processes or on a Dask cluster."""

from docsynth.parallel.pages import map_pages
from docsynth.parallel.pool import Pool, Threads, count_cores, stop_if_cancelled
from docsynth.parallel.processes import Processes, WorkerDied

__all__ = ["Pool", "Processes", "Threads", "WorkerDied", "count_cores", "map_pages", "stop_if_cancelled"]
