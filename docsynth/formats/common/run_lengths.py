"""COCO's run-length masks as shapes. No image is made of one, so its size costs no memory."""

from itertools import accumulate

import shapely


def mask_shape(counts: list[int] | str, height: int, width: int) -> shapely.Geometry:
    """The exact area of a mask's pixels. Runs go down the columns, and the first one is empty pixels."""
    runs = _unpacked(counts) if isinstance(counts, str) else counts
    if min(runs, default=0) < 0 or sum(runs) != height * width:
        raise ValueError(f"its runs do not add up to its size of {width}x{height}")
    ends = list(accumulate(runs))
    boxes = []
    for start, end in zip(ends[::2], ends[1::2], strict=False):
        first_column, top = divmod(start, height)
        last_column, bottom = divmod(end, height)
        if first_column == last_column:
            boxes.append((first_column, top, first_column + 1, bottom))
        else:
            boxes.append((first_column, top, first_column + 1, height))
            boxes.append((first_column + 1, 0, last_column, height))
            boxes.append((last_column, 0, last_column + 1, bottom))
    strips = [shapely.box(*box) for box in boxes if box[0] < box[2] and box[1] < box[3]]
    return shapely.union_all(strips).simplify(0)


def _unpacked(text: str) -> list[int]:
    """The runs of a compressed mask. pycocotools gives only the whole image, and trusts the text."""
    runs: list[int] = []
    value = shift = 0
    for character in text:
        bits = ord(character) - 48  # five of the value, and one that says whether more follow
        value |= (bits & 0x1F) << shift
        shift += 5
        if bits & 0x20:
            continue
        if bits & 0x10:
            value -= 1 << shift
        runs.append(value + runs[-2] if len(runs) > 2 else value)
        value = shift = 0
    return runs
