"""Pairing stored predictions with the true pages that they are of."""

import filecmp
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage
from docsynth.io.listing import as_text
from docsynth.io.pages import LabelledRef
from docsynth.io.splits import SPLITS, VALIDATION_SPLITS
from docsynth.page import Page
from docsynth.page_set import PageSet


def pair_pages(truth: PageSet, predictions: PageSet) -> dict[int, int]:
    """The place of its prediction for the place of each true page that has one."""
    true_pages = dict(enumerate(truth.pages))
    candidates = _candidates(truth, predictions)
    twice = [name for name, count in Counter(page.name for page in candidates.values()).items() if count > 1]
    if twice:
        raise DocsynthError(f"{predictions.path} has several predictions for {twice[0]}; keep one of them")
    pairs: dict[int, int] = {}
    for name_of in (_own_name, _image_name):
        true_names = {place: name_of(page) for place, page in true_pages.items()}
        taken = set(pairs.values())
        free_names = {place: name_of(page) for place, page in candidates.items() if place not in taken}
        pairs = _by_endings(true_names, free_names) | pairs
    splits = {*SPLITS, *truth.splits, *predictions.splits}

    def may_pair(true: LabelledRef, found: LabelledRef) -> bool:
        in_one_split = _may_be_one(_splits_of(truth, true, splits), _splits_of(predictions, found, splits))
        return in_one_split and not _are_namesakes(true, found)

    pairs = {true: found for true, found in pairs.items() if may_pair(true_pages[true], candidates[found])}
    return dict(sorted(pairs.items()))


def stored_prediction(found: LabelledRef, truth: LabelledRef) -> Page:
    """The annotation of a prediction, at its own scale. Its image is not needed."""
    page = found.labels
    if found.sized and truth.sized:
        return page
    return replace(page, width=truth.page.width, height=truth.page.height)  # there is nothing to scale by


def _candidates(truth: PageSet, predictions: PageSet) -> dict[int, LabelledRef]:
    """The predictions, without the ground truth that they may lie among."""
    if not any(page.predicted for page in predictions.real):
        return dict(enumerate(predictions.pages))
    true_files = {file.resolve() for file in {page.file for page in truth.real if not page.predicted}}
    files = {page.file for page in predictions.real}
    others = {file for file in files if file.resolve() not in true_files}
    return {place: page for place, page in enumerate(predictions.real) if page.file in others}


def _own_name(page: LabelledRef) -> PurePosixPath:
    return PurePosixPath(as_text(page.name))


def _image_name(page: LabelledRef) -> PurePosixPath:
    """Tools name the labels of `f13.tif` either `f13.xml` or `f13.tif.xml`."""
    return (
        _own_name(page).parent / as_text(page.image_stem)
        if isinstance(page, LabelledPage)
        else _own_name(page)
    )


def _by_endings(truth: dict[int, PurePosixPath], found: dict[int, PurePosixPath]) -> dict[int, int]:
    """Pairs names that are equal, and then by the longest ending that is unambiguous on both sides."""
    pairs: dict[int, int] = {}
    deepest = max((len(name.parts) for name in (*truth.values(), *found.values())), default=0)
    for depth in range(deepest, 0, -1):
        true_endings = _unambiguous(truth, depth)
        found_endings = _unambiguous(found, depth)
        for ending in true_endings.keys() & found_endings.keys():
            pairs.setdefault(true_endings[ending], found_endings[ending])
    return pairs


def _unambiguous(names: dict[int, PurePosixPath], depth: int) -> dict[tuple[str, ...], int]:
    """The place of each name whose last parts no other name has."""
    counts = Counter(name.parts[-depth:] for name in names.values())
    return {name.parts[-depth:]: place for place, name in names.items() if counts[name.parts[-depth:]] == 1}


def _are_namesakes(truth: LabelledRef, found: LabelledRef) -> bool:
    """Whether they lie in unlike folders and are of other images, as `vol1/0001` and `vol2/0001` are."""
    folders = [reversed(PurePosixPath(page.name).parts[:-1]) for page in (truth, found)]
    if all(first == second for first, second in zip(*folders, strict=False)):
        return False
    images = truth.image_path, found.image_path
    return bool(images[0] and images[1] and not filecmp.cmp(images[0], images[1]))


def _splits_of(pages: PageSet, page: LabelledRef, splits: set[str]) -> set[str]:
    """The split that the page's folders name, or else the folder that was given."""
    named = splits.intersection(PurePosixPath(page.name).parent.parts) or splits & {Path(pages.path).name}
    return {"val" if name in VALIDATION_SPLITS else name for name in named}


def _may_be_one(first: set[str], second: set[str]) -> bool:
    """Every split numbers its pages from 0, so a like name in another split is another page."""
    return not (first and second and first.isdisjoint(second))
