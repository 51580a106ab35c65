"""From a video's stills to its slides. The segmenter sees only the stills that show something new."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from docsynth_models.video.comparing import Overlay, from_elsewhere, in_same_shot
from docsynth_models.video.pages import Shown
from docsynth_models.video.stills import Still
from docsynth_models.video.views import Segment, View


def slides_of(stills: Iterable[Still], segment: Segment) -> Iterator[Shown]:
    """Yields each slide when the next one has appeared."""
    slide = None
    empty = None  # the still before, if the segmenter saw nothing on it
    for still in stills:
        view = View(still, segment)
        if slide and slide.takes(view):
            empty = None
        elif view.is_empty:
            empty = view
        else:
            if slide:
                yield slide.shown()
            first = empty if empty and in_same_shot(view, empty).is_same_slide else view
            slide, empty = _Slide(first.still.start, view), None
    if slide:
        yield slide.shown()


class _Slide:
    """A slide that is being shown."""

    def __init__(self, time: float, first: View) -> None:
        self._time = time
        self._fullest = first
        self._of_shot = first  # the fullest view that the present camera has had

    def takes(self, later: View) -> bool:
        """Whether a view shows this slide too. If it shows more of it, it is kept."""
        earlier = self._of_shot
        near = in_same_shot(earlier, later)
        if near.is_same_slide:
            later.size = earlier.size
            if _is_fuller(later, earlier, near):
                self._keep(later, is_fullest=self._fullest is earlier)
            return True
        far = from_elsewhere(earlier, later)
        if far and far.is_same_slide:
            later.size = earlier.size * far.zoom
            self._keep(later, is_fullest=False)
            return True
        return False

    def _keep(self, view: View, is_fullest: bool) -> None:
        self._of_shot = view
        if is_fullest or view.fullness > self._fullest.fullness:
            self._fullest = view

    def shown(self) -> Shown:
        return Shown(replace(self._fullest.page, time=round(self._time, 3)), self._fullest.still.frame.time)


def _is_fuller(later: View, earlier: View, overlay: Overlay) -> bool:
    if not overlay.adds_ink or later.is_empty:
        return False
    return not overlay.hides_lettering or later.fullness > earlier.fullness
