"""Regions as the blocks of a PAGE or ALTO file, both ways.

kraken and eScriptorium read only the lines of text blocks that lie directly on the page. So a table's cells,
and the lines of a figure, are blocks beside their region that refer to it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from docsynth.formats.common.completing import outlined
from docsynth.page import NO_CELL, Cell, Line, Page, Region

CELL = "table-cell"
"""The label under which other tools see a cell."""


@dataclass(frozen=True, slots=True)
class Block:
    """A region, or a part of one."""

    region: Region
    is_part: bool = False
    """Whether it only holds lines, or a cell, of its parent."""
    cell: Cell | None = None


class Ids:
    """Deals out the ids of one file."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def new(self, wish: str) -> str:
        """This id, or one like it if it is taken."""
        name = wish
        copies = 1
        while name in self._taken:
            copies += 1
            name = f"{wish}_{copies}"
        self._taken.add(name)
        return name


def writable(page: Page) -> tuple[list[Region], Ids]:
    """The regions and lines that have a place, with ids that XML allows; and the source of further ids."""
    placed = [replace(region, lines=[*filter(has_place, region.lines)]) for region in page.regions]
    placed = [part for region in placed for part in ([region] if region.polygon else outlined(region))]
    placed = page.with_regions(placed).with_ids().regions
    ids = Ids()
    # Legal ids come first, so that none of them has to give way to a mended one.
    in_turn = sorted(range(len(placed)), key=lambda rank: _legal(placed[rank].id) != placed[rank].id)
    names = {rank: ids.new(_legal(placed[rank].id)) for rank in in_turn}
    renamed = {placed[rank].id: names[rank] for rank in reversed(in_turn)}
    regions = [
        replace(region, id=names[rank], parent=renamed.get(region.parent, ""))
        for rank, region in enumerate(placed)
    ]
    return regions, ids


def has_place(line: Line) -> bool:
    """Whether it has an outline or a baseline."""
    return bool(line.polygon or line.baseline)


def _legal(name: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_.-]", "_", name)
    return name if re.match(r"[A-Za-z_]", name) else f"r{name}"


def split(region: Region, ids: Ids) -> list[Block]:
    """The region without lines, then a part for the lines that are in no cell, and one for each cell."""
    lines: dict[int, list[Line]] = {}
    for line in region.lines:
        lines.setdefault(line.cell, []).append(line)
    blocks = [Block(replace(region, lines=[], cells=[]))]
    if NO_CELL in lines:
        name = ids.new(f"{region.id}t")
        part = Region(region.label, region.polygon, lines[NO_CELL], id=name, parent=region.id)
        blocks.append(Block(part, is_part=True))
    for place, cell in enumerate(region.cells):
        name = ids.new(f"{region.id}c{place + 1}")
        part = Region(CELL, cell.polygon or region.polygon, lines.get(place, []), id=name, parent=region.id)
        blocks.append(Block(part, is_part=True, cell=cell))
    return blocks


def joined(blocks: list[Block]) -> list[Region]:
    """The regions, with the lines and cells of their parts. Each is read where its first block is."""
    owners = {block.region.id: block.region for block in blocks if not block.is_part}
    regions: dict[str, Region] = {}
    for block in blocks:
        owner = owners.get(block.region.parent) if block.is_part else None
        if owner is None:
            regions.setdefault(block.region.id, block.region)
            continue
        regions.setdefault(owner.id, owner)
        owner.lines += block.region.lines
        if block.cell:
            for line in block.region.lines:
                line.cell = len(owner.cells)
            owner.cells.append(block.cell)
    return list(regions.values())
