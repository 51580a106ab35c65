"""Lettering that is no part of the slide, and the posters and backdrops that bear it."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Literal

import cv2
import numpy as np

from docsynth.assets.fonts.families import bundled_fonts
from docsynth.assets.text.language import language
from docsynth.colour import WHITE, Colour, grey, mix, readable_on
from docsynth.effects.scene.easel import Easel, any_colour, snapshot
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Style
from docsynth.layout.outlines import star, wave
from docsynth.randomness import stream
from docsynth.render.lettering import set_strip

Wording = Literal["word", "name", "heading", "sentence", "date", "number"]
_STOCK = 96  # lines of each wording. Setting one costs more than all that is then done with it.
_EM = {"word": 20, "name": 56, "heading": 36, "sentence": 24, "date": 24, "number": 24}  # pixels


def _text(wording: Wording, choose: Random) -> str:
    if wording == "date":
        return choose.choice("/.-").join(
            str(choose.randint(*span)) for span in ((1, 12), (1, 12), (2005, 2035))
        )
    if wording == "number":
        return str(choose.randint(1, 40))
    return language("english").make(choose, "term" if wording == "name" else wording)


@cache
def _line(wording: Wording, number: int) -> Pixels:
    choose = stream("sign", wording, number)
    text = _text(wording, choose)
    text = text[:1].upper() + text[1:]
    groups: tuple[str, ...] = ("office", "sans")
    bold = False
    if wording in ("name", "heading"):
        text = choose.choice((text, text.upper(), f"{text} {choose.randint(2005, 2035)}"))
        groups += ("sans", "display", "condensed", "serif")
        bold = choose.random() < 0.6
    family = bundled_fonts().pick(choose, choose.choice(groups))
    return set_strip(text, Style(family.face(bold), 1), _EM[wording])[0]


def stock_line(wording: Wording, choose: Random) -> Pixels:
    """The coverage of some line."""
    return _line(wording, choose.randrange(_STOCK))


def write(easel: Easel, wording: Wording, box: Box, colour: Colour, across: float = 0) -> None:
    """Writes a line in a box, at this fraction of the spare room."""
    line = stock_line(wording, easel.choose)
    if wording in ("word", "sentence"):  # it is cut short, and the others are made smaller
        line = line[:, : max(1, int(len(line) * box.width / max(box.height, 1)))]
    easel.stencil(line, box.fit(line.shape[1] / len(line), across), colour)


def emblem(easel: Easel, box: Box, colour: Colour) -> None:
    """A logo: clip art or a plain shape."""
    choose = easel.choose
    box = box.fit(1)
    if choose.random() < 0.5:
        art = choose.choice(easel.assets.clipart).load(96)
        box = box.fit(art.shape[1] / art.shape[0])
        if art.shape[2] == 4:
            easel.stencil(cv2.extractChannel(art, 3), box, colour)
        else:
            easel.picture(art, box)
    else:
        easel.polygon(star(box, choose.randint(3, 8), choose.uniform(0.4, 1)), colour)
        easel.disc(box.inset(0.35 * box.width), any_colour(choose))


def backdrop(easel: Easel, size: Sequence[float]) -> tuple[Easel, Colour]:
    """A designer's ground, and a colour that can be read on it."""
    choose = easel.choose
    ground = choose.choice(
        (any_colour(choose, 1, 0.08, 0.45), any_colour(choose), grey(choose.uniform(10, 255)))
    )
    other = choose.choice((any_colour(choose), mix(ground, readable_on(ground), 0.2)))
    sheet = easel.another(size, ground)
    box = sheet.box
    style = choose.choice(("plain", "gradient", "photo", "discs", "facets", "waves"))
    if style == "photo":
        photo = snapshot(easel, (min(box.width, 384), min(box.height, 384)))
        strength = choose.uniform(0.2, 0.8)
        sheet.picture(
            cv2.transform(photo, np.c_[np.eye(3) * strength, np.multiply(ground, 1 - strength)]), box
        )
    elif style != "plain" and choose.random() < 0.7:
        corners = [[mix(ground, other, choose.random() ** 2) for _ in range(3)] for _ in range(3)]
        sheet.picture(np.array(corners, np.uint8), box)
    reach = math.sqrt(box.width * box.height)
    for _ in range(choose.randint(2, 12) if style in ("discs", "facets", "waves") else 0):
        colour = mix(ground, choose.choice((other, other, any_colour(choose))), choose.uniform(0.2, 1))
        x, y = box.point(choose.random(), choose.random())
        side = reach * choose.uniform(0.15, 0.8) ** 2
        if style == "discs":
            sheet.disc(Box.centred(x, y, side, side), colour)
        elif style == "facets":
            sheet.polygon([(x + choose.gauss(0, side), y + choose.gauss(0, side)) for _ in range(3)], colour)
        else:
            sheet.lines([wave(0, box.right, y, side / 3, choose.uniform(0.3, 2), x)], colour, side / 25)
    return sheet, readable_on(ground)


def poster(easel: Easel, size: Sequence[float]) -> Pixels:
    """A banner, a notice or a sign."""
    choose = easel.choose
    sheet, ink = backdrop(easel, size)
    area = sheet.box.part(0.07, 0.07, 0.93, 0.93)
    if area.width > 2.5 * area.height:
        mark, words = area.columns((area.height, area.width - area.height))
        emblem(sheet, mark, ink)
        write(sheet, choose.choice(("name", "heading")), words, ink, 0.5)
        return sheet.pixels
    across = choose.choice((0, 0.5, 0.5))
    for row in area.rows([choose.uniform(1, 3) for _ in range(choose.randint(2, 6))], area.height / 40):
        match choose.choice(("name", "name", "name", "heading", "emblem", "photo", "nothing")):
            case "name":
                write(
                    sheet, "name", row, choose.choice((ink, ink, mix(ink, any_colour(choose), 0.6))), across
                )
            case "heading":
                write(sheet, "heading", row, ink, across)
            case "emblem":
                emblem(sheet, row, choose.choice((ink, WHITE, any_colour(choose))))
            case "photo":
                sheet.picture(snapshot(easel, (row.width, row.height)), row)
    return sheet.pixels
