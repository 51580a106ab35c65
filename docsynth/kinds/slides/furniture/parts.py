"""The furniture that may stand at either the head or the foot of a slide."""

from docsynth.colour import luma, with_luma
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.ornaments import in_disc
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import extent

_DECK_LENGTHS = (9, 30, 120)
_SLIDES_TO_COME = (0, 40)
_NUMBER_FORMS = weighted(
    {"{}": 14, "{} / {}": 2, "{}/{}": 2, "{:02}": 1, "- {} -": 1, "Page {}": 1, "Slide {}": 1}
)
_NUMBER_SIZE = weighted({1.0: 4, 1.25: 1, 1.5: 1})  # of the footer's type
_FAINT = (68, 105)  # in luma, from the ground's
_BOLD_CHANCE = 0.12
_DISC_CHANCE = 0.15
_DISC = 4.8  # its diameter
ACROSS = {"left": 0.0, "centre": 0.5, "right": 1.0}
"""The fraction of the spare width that comes before what is aligned so."""


def slide_number(c: Composer) -> str:
    number = c.page_number(_DECK_LENGTHS)
    form = c.pick(_NUMBER_FORMS)
    if form[0].isalpha() and not c.takes_latin:
        form = "{}"
    return form.format(number, number + c.randint(_SLIDES_TO_COME))


def small_print(c: Composer) -> Style:
    """The type of headers and footers."""
    theme = c.theme
    faint = with_luma(theme.text, luma(theme.ground) + c.between(_FAINT) * (1 if theme.dark else -1))
    colour = c.pick([faint, faint, theme.muted, theme.muted, theme.text, theme.readable(theme.accent)])
    return Style(theme.body.face(c.chance(_BOLD_CHANCE)), c.slide.footer.size, colour)


def add_number(c: Composer, box: Box, style: Style, align: Align) -> Box:
    """Puts the slide's number in a box, perhaps on a disc, and returns the room that it takes."""
    text = slide_number(c)
    if len(text) <= 2 and box.height >= _DISC and c.chance(_DISC_CHANCE):
        room = Box.centred(*box.centre, box.width, _DISC)
        disc = c.mirrored(room.fit(1, ACROSS[align]), box)
        c.add(
            "slide-number",
            in_disc(c, text, disc, c.theme.structure, c.pick(["disc", "ring", "tile"]), bold=False),
        )
        return disc
    lines = c.fit(text, Style(style.face, style.size * c.pick(_NUMBER_SIZE), style.colour), box, align)
    c.add("slide-number", lines)
    return extent(lines) if lines else box
