"""Empty slides and blank paper with the odd lettering that users' backgrounds have."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docsynth import Assets, Box

SIZE = (960, 540)
ASSETS = Assets.load()
FAMILIES = [family for family in ASSETS.fonts.text if family.group in ("office", "sans", "serif", "hand")]
PHRASES = (
    "Harbour & Sons",
    "7",
    "DRAFT",
    "www.example.org",
    "Not for use outside the company, nor for print",
)
GROUNDS = ("plain", "gradient", "band", "side", "wave", "panel", "dots", "grid", "grain", "half-photo")


def write(image, text, centre, size, colour, angle=0, family=FAMILIES[0]):
    """Letters an image in place, and gives the mask of the letters."""
    side = 2 * max(image.size)
    letters = Image.new("L", (side, side))
    font = ImageFont.truetype(family.regular.path, size)
    ImageDraw.Draw(letters).text((side / 2, side / 2), text, 255, font, "mm")
    left, top = side // 2 - round(centre[0]), side // 2 - round(centre[1])
    letters = letters.rotate(angle, Image.Resampling.BILINEAR).crop(Box.at(left, top, *image.size))
    image.paste(colour, mask=letters)
    return np.asarray(letters) > 100


def ground(kind, rng):
    width, height = SIZE
    paper = rng.choice([(255, 255, 255), (245, 240, 225), (20, 30, 70), (10, 10, 10)])
    accent = rng.choice([(200, 40, 40), (30, 90, 170), (240, 170, 20)])
    faint = tuple(tone + (-30 if tone > 128 else 30) for tone in paper)
    image = Image.new("RGB", SIZE, paper)
    draw = ImageDraw.Draw(image)
    if kind == "gradient":
        image.paste(accent, mask=Image.linear_gradient("L").resize(SIZE).point(lambda tone: tone // 3))
    elif kind == "band":
        draw.rectangle((0, 0, width, 90), accent)
        draw.line((30, 490, 930, 490), accent, 2)
    elif kind == "side":
        draw.rectangle((0, 0, 60, height), accent)
    elif kind == "wave":
        crest = [(x, 470 + 25 * math.sin(x / 150)) for x in range(0, width + 1, 4)]
        draw.polygon([*crest, SIZE, (0, height)], accent)
    elif kind == "panel":
        image.paste(accent, (0, 0, *SIZE))
        draw.rounded_rectangle((60, 80, 900, 480), 16, paper)
    elif kind == "dots":
        for x, y in np.mgrid[12:width:32, 12:height:32].reshape(2, -1).T.tolist():
            draw.ellipse((x, y, x + 4, y + 4), faint)
    elif kind == "grid":
        for place in range(0, width, 20):
            draw.line((place, 0, place, height), faint)
            draw.line((0, place, width, place), faint)
    elif kind == "grain":
        grain = np.random.default_rng(rng.getrandbits(32)).normal(0, 4, (height, width, 1))
        image = Image.fromarray(np.clip(paper + grain, 0, 255).astype(np.uint8))
    elif kind == "half-photo":
        image.paste(Image.open(rng.choice(ASSETS.photos).path).convert("RGB").resize((260, 400)), (700, 70))
    return image


def template(seed):
    """An empty slide with odd lettering round its edges and a logo, and the mask of those."""
    rng = Random(seed)
    kind = GROUNDS[seed % len(GROUNDS)]
    image = ground(kind, rng)
    marks = np.zeros(SIZE[::-1], bool)
    for centre, angle in [((330, 515), 0), ((700, 35), 0), ((30, 270), rng.choice([90, 270]))]:
        under = np.median(np.asarray(image)[Box.centred(*centre, 40, 20).window(*SIZE)], (0, 1))
        contrast = rng.choice([70, 200] if kind in ("dots", "grid", "grain") else [22, 70, 200])
        colour = np.clip(under + (contrast if under.mean() < 128 else -contrast), 0, 255).astype(int).tolist()
        text = rng.choice(PHRASES)
        size = rng.choice([12, 16] if len(text) > 20 else [12, 18, 30])
        marks |= write(image, text, centre, size, tuple(colour), angle, rng.choice(FAMILIES))
    ImageDraw.Draw(image).ellipse((890, 492, 926, 528), (0, 200, 90))
    marks[500:520, 898:918] = True
    return image, marks


def paper():
    grain = np.random.default_rng(0).normal(0, 3, (900, 640, 1))
    return Image.fromarray(np.clip(np.add(grain, (222, 204, 170)), 0, 255).astype(np.uint8))


def flyleaf(seed):
    """Such paper with a folio number, an owner's note and a shelf mark."""
    rng = Random(seed)
    sheet = paper()
    for centre, angle in [((540, 40), 0), ((250, 820), rng.uniform(-8, 8)), ((30, 400), 90)]:
        ink = rng.choice([(180, 165, 135), (50, 30, 20), (60, 60, 140)])
        write(sheet, rng.choice(PHRASES[:4]), centre, rng.choice([16, 28]), ink, angle, rng.choice(FAMILIES))
    return sheet
