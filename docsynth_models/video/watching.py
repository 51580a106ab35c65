"""From a video file to its slides, in one pass."""

from pathlib import Path

from tqdm import tqdm

from docsynth.parallel.setup import one_thread
from docsynth_models.video.decoding import Video
from docsynth_models.video.pages import Talk
from docsynth_models.video.slides import slides_of
from docsynth_models.video.stills import find_stills
from docsynth_models.video.views import Segment

_MOST_THREADS = 4  # each of a decoder's threads holds frames of its own


def watch(file: Path, segment: Segment, threads: int = 1, progress: bool = False) -> Talk:
    """Finds the slides that a video shows. `progress` shows a bar of its seconds on a terminal."""
    with Video(file, threads=min(threads, _MOST_THREADS)) as video, one_thread():
        seconds = round(video.stated_duration) or None
        with tqdm(desc=file.name, total=seconds, unit="s", disable=None if progress else True) as bar:
            stills = find_stills(video, lambda time: bar.update(max(int(time) - bar.n, 0)))
            slides = list(slides_of(stills, segment))
            bar.update(max(round(video.duration) - bar.n, 0))
        return Talk(slides, video.duration, video.fault)
