"""A kind of document of your own: business cards, with lines labelled name, company, position and contact.

docsynth generate --profile examples/business_card.toml --count 1000 --out cards
"""

from dataclasses import dataclass
from random import Random
from typing import Literal

from docsynth import Align, Assets, Block, Box, Layout, Shape, Style, add_text, ellipse, hsl, readable_on

SYLLABLES = "ba dor fi gal ke lum mo nix pra quo ru sev tal vo zen"
TRADES = ["Labs", "Studio", "& Partners", "Logistics", "Press", "Systems", "Ltd"]
RANKS = ["Senior", "Lead", "Chief", "Associate", "Regional"]
JOBS = ["Engineer", "Designer", "Accountant", "Editor", "Buyer", "Architect"]


def word(rng: Random) -> str:
    """Makes up a word that looks like a name, and is nobody's."""
    return "".join(rng.choices(SYLLABLES.split(), k=rng.randint(2, 3))).capitalize()


def contacts(rng: Random, company: str) -> list[str]:
    return [
        f"+00 {rng.randint(100, 999)} {rng.randint(1000, 9999)}",
        f"{word(rng).lower()}@{company.lower()}.example",
        f"www.{company.lower()}.example",
        f"{rng.randint(1, 199)} {word(rng)} Street",
    ]


@dataclass(frozen=True)
class BusinessCard:
    """Each field is a key of the profile, which says how it is drawn for each card."""

    align: Align
    font: Literal["sans", "serif", "office"]
    decor: Literal["band", "dot", "none"]
    hue: float
    dark: bool
    name_size: float
    contact_lines: int

    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        paper = hsl(self.hue, 0.4, 0.14 if self.dark else 0.97)
        ink = readable_on(paper)
        accent = hsl(self.hue, 0.6, 0.72 if self.dark else 0.3)
        layout = Layout(100 * aspect, 100, paper)  # lengths are in percent of the card's height
        family = assets.fonts.pick(rng, self.font)
        free = layout.box.inset(rng.uniform(8, 12))

        if self.decor == "band":
            layout.ground.append(Shape(layout.box.part(0, 0, 1, 0.05).corners, accent))
        elif self.decor == "dot":
            logo = Box.at(free.left if self.align == "right" else free.right - 14, free.top, 14, 14)
            layout.ground.append(Shape(ellipse(logo), accent))
            layout.blocks.append(Block("logo", outline=logo.corners))

        def write(label: str, text: str, style: Style, top: float) -> float:
            return add_text(layout, label, text, style, free.below(top), self.align, leading=1.35)

        company = word(rng)
        small = rng.uniform(4.2, 5.2)
        write("company", f"{company} {rng.choice(TRADES)}", Style(family.bold, 6, accent), free.top)
        name = Style(family.face(bold=rng.random() < 0.7), self.name_size, ink)
        y = write("name", f"{word(rng)} {word(rng)}", name, rng.uniform(28, 36))
        position = Style(family.face(italic=rng.random() < 0.4), small * 1.15, accent)
        y = write("position", f"{rng.choice(RANKS)} {rng.choice(JOBS)}", position, y + 2)
        details = rng.sample(contacts(rng, company), self.contact_lines)
        top = max(y + 3, free.bottom - 1.4 * small * len(details))
        write("contact", "\n".join(details), Style(family.regular, small, ink), top)
        return layout
