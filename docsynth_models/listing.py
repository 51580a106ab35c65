"""Which pages the user's files, folders and datasets hold, and what each is called among the results."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from docsynth.errors import DocsynthError
from docsynth.files import find_files, is_url
from docsynth.sample import is_mask_file
from docsynth_models.inputs import SUFFIXES, DatasetPage, FilePage, Source, pages_of
from docsynth_models.outputs import OutputFolder

Inputs = str | Path | Iterable[str | Path]
Named = tuple[str, Source]
"""A page under the relative name of its image."""
OVERLAY = ".overlay.jpg"
_FIRST_SHARDS = "*-000000.tar"  # manifest.json alone says nothing: a folder of scans often has IIIF's


def list_pages(inputs: Inputs, split: str | None, skip: Callable[[DocsynthError], None]) -> list[Named]:
    """Each page once, even if its file is named twice. `skip` is told of a file that cannot be read."""
    listed: list[Named] = []
    seen: set[Path] = set()
    for given in [inputs] if isinstance(inputs, str | Path) else inputs:
        path = Path(given).expanduser()
        if split is not None or is_url(given) or _has_shards(path):
            listed += _samples(given, split)
            continue
        for file in _files(path):
            if file.absolute() not in seen:
                seen.add(file.absolute())
                folder = PurePosixPath(*(file.parent.relative_to(path).parts if path.is_dir() else ()))
                try:
                    listed += [(str(folder / page.image_name), page) for page in pages_of(file)]
                except DocsynthError as error:
                    skip(error)
    return listed


def without_own_images(listed: list[Named], images: Path, out: OutputFolder) -> list[Named]:
    """Where results lie among the inputs, the images that an earlier run put beside them are no new pages."""
    files = {page.path.resolve(): page for _, page in listed if isinstance(page, FilePage)}
    own = set()
    for name, page in listed:
        there = files.get((images / name).resolve())
        if there and there != page and out.is_ours(there.path):
            own.add(there)
    return [(name, page) for name, page in listed if page not in own]


def refuse_collisions(listed: Iterable[Named]) -> None:
    """Two pages cannot share a stem, even if only where case is ignored."""
    stems: dict[str, Source] = {}
    for name, page in listed:
        stem = str(PurePosixPath(name).with_suffix(""))
        if (first := stems.setdefault(stem.casefold(), page)) != page:
            raise DocsynthError(
                f"{first} and {page} would both be written as {stem}; "
                "rename one, or write them to different folders"
            )


def _has_shards(folder: Path) -> bool:
    return folder.is_dir() and any(folder.glob(_FIRST_SHARDS))


def _files(path: Path) -> list[Path]:
    if path.suffix == ".tar" and _has_shards(path.parent):
        raise DocsynthError(f"{path} is a shard; name its dataset, {path.parent}")
    found = find_files([path], SUFFIXES)
    files = [f for f in found if f == path or not (f.name.endswith(OVERLAY) or is_mask_file(f))]
    if not files:
        raise DocsynthError(f"no images or PDFs in {path}")
    return files


def _samples(location: str | Path, split: str | None) -> Iterator[Named]:
    from docsynth.dataset.reading import Dataset  # which only datasets should wait for

    for name in Dataset(location, split).splits:
        dataset = Dataset(location, name)
        for page in (DatasetPage(dataset, index) for index in range(len(dataset))):
            yield f"{name}/{page.image_name}", page
