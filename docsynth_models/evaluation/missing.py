"""True pages that have no prediction. Leaving them out in silence would flatter the scores."""

from collections.abc import Container

from docsynth.errors import DocsynthError
from docsynth.io.omissions import Omissions
from docsynth.io.pages import LabelledRef
from docsynth.page_set import PageSet


def check_missing(
    truth: PageSet, predictions: PageSet, paired: Container[int], damaged: int, omissions: Omissions
) -> None:
    """Refuses a true page that is not `paired`, unless its image or one of `damaged` files is to blame."""
    missing = [truth.pages[place] for place in range(len(truth.pages)) if place not in paired]
    unreadable = Omissions()
    unexplained: list[LabelledRef] = []
    for page in missing:
        with unreadable.skipping():
            if page.has_image and len(unexplained) <= damaged:
                page.check_image()  # the segmenter will have skipped it too
            unexplained.append(page)
    if len(unexplained) > damaged:
        count = f"{len(missing)} of {len(truth.pages)} pages"
        raise DocsynthError(
            f"{predictions.path} has no prediction for {count}, such as {unexplained[0].name}"
        )
    omissions.add(unreadable)
    omissions.count("pages not scored, since their predictions could not be read", len(unexplained))
