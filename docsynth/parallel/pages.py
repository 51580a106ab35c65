"""Mapping work over pages, of which some may turn out to be unreadable."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import tee

from tqdm import tqdm

from docsynth.errors import DocsynthError
from docsynth.io.omissions import Omissions, UnskippableError
from docsynth.parallel.pool import Pool, R, T


def map_pages(
    pool: Pool,
    work: Callable[[T], R],
    pages: Iterable[T],
    count: int,
    omissions: Omissions,
    *,
    batch: int = 1,
    progress: bool = False,
) -> Iterator[tuple[T, R]]:
    """Yields each page with its result, in order. A page that `work` refuses is skipped, and named."""
    sent, kept = tee(pages)
    results = pool.map(partial(_attempt, work), sent, count, batch)
    bar = pool.enter_context(tqdm(total=count, unit="page", disable=None if progress else True))
    for result, page in zip(results, kept, strict=True):
        bar.update()
        if isinstance(result, DocsynthError):
            omissions.skip(result)
        else:
            yield page, result


def _attempt(work: Callable[[T], R], page: T) -> R | DocsynthError:
    try:
        return work(page)
    except UnskippableError:
        raise
    except DocsynthError as error:
        return DocsynthError(str(error))  # without its traceback, which holds the page's pixels
