"""What happens to a page between its layout and its image file. One module holds one effect."""

from docsynth.effects.capture.blur import Blur
from docsynth.effects.capture.credit import Credit
from docsynth.effects.capture.holders import Holders
from docsynth.effects.capture.microfilm import Microfilm
from docsynth.effects.capture.motion_blur import MotionBlur
from docsynth.effects.capture.noise import Noise
from docsynth.effects.capture.rescale import Rescale
from docsynth.effects.capture.room_light import RoomLight
from docsynth.effects.capture.sharpen import Sharpen
from docsynth.effects.file.colour import ColourMode
from docsynth.effects.file.jpeg import Jpeg
from docsynth.effects.file.negative import Negative
from docsynth.effects.file.turn import Turn
from docsynth.effects.ink.broken_type import BrokenType
from docsynth.effects.ink.fading import Fading
from docsynth.effects.ink.spread import Spread
from docsynth.effects.ink.uneven_inking import UnevenInking
from docsynth.effects.paper.backgrounds import Backgrounds
from docsynth.effects.paper.fibres import Fibres
from docsynth.effects.paper.foxing import Foxing
from docsynth.effects.paper.gutter import Gutter
from docsynth.effects.paper.light import Light
from docsynth.effects.paper.marbling import Marbling
from docsynth.effects.paper.parchment import Parchment
from docsynth.effects.paper.ruling import Ruling
from docsynth.effects.paper.stains import Stains
from docsynth.effects.paper.tone import Tone
from docsynth.effects.paper.torn_edges import TornEdges
from docsynth.effects.scene.camera import Camera
from docsynth.effects.scene.handout import Handout
from docsynth.effects.scene.recorder import Recorder
from docsynth.effects.surround.backdrop import Surround
from docsynth.effects.surround.book_edges import BookEdges
from docsynth.effects.surround.card import Card
from docsynth.effects.surround.cover import Cover
from docsynth.effects.surround.facing_page import FacingPage
from docsynth.effects.surround.mount import Mount
from docsynth.effects.surround.pile import Pile
from docsynth.effects.warps.curl import Curl
from docsynth.effects.warps.perspective import Perspective
from docsynth.effects.warps.skew import Skew
from docsynth.effects.warps.waves import Waves
from docsynth.effects.wear.blots import Blots
from docsynth.effects.wear.border_remains import BorderRemains
from docsynth.effects.wear.folds import Folds
from docsynth.effects.wear.holes import Holes
from docsynth.effects.wear.offset import Offset
from docsynth.effects.wear.seal import Seal
from docsynth.effects.wear.show_through import ShowThrough
from docsynth.effects.wear.specks import Specks
from docsynth.effects.wear.stamp import Stamp
from docsynth.effects.wear.tape import Tape
from docsynth.render.stages import Effect

EFFECTS: dict[str, type[Effect]] = {
    # The kind of scan comes first, so that a profile's cases can make the ageing depend on it.
    "colour": ColourMode,
    "surround": Surround,
    "pile": Pile,
    "card": Card,
    "cover": Cover,
    "mount": Mount,
    "book_edges": BookEdges,
    "facing_page": FacingPage,
    "backgrounds": Backgrounds,
    "tone": Tone,
    "fibres": Fibres,
    "parchment": Parchment,
    "ruling": Ruling,
    "marbling": Marbling,
    "stains": Stains,
    "foxing": Foxing,
    "torn_edges": TornEdges,
    "gutter": Gutter,
    "light": Light,
    "spread": Spread,
    "broken_type": BrokenType,
    "uneven_inking": UnevenInking,
    "fading": Fading,
    "show_through": ShowThrough,
    "offset": Offset,
    "folds": Folds,
    "specks": Specks,
    "border_remains": BorderRemains,
    "holes": Holes,
    "tape": Tape,
    "blots": Blots,
    "seal": Seal,
    "stamp": Stamp,
    "curl": Curl,
    "waves": Waves,
    "perspective": Perspective,
    "skew": Skew,
    "handout": Handout,
    "recorder": Recorder,
    "camera": Camera,
    "holders": Holders,
    "room_light": RoomLight,
    "microfilm": Microfilm,
    "blur": Blur,
    "motion_blur": MotionBlur,
    "sharpen": Sharpen,
    "rescale": Rescale,
    "noise": Noise,
    "credit": Credit,
    "negative": Negative,
    "turn": Turn,
    "jpeg": Jpeg,
}
"""By their names in a profile. They are drawn in this order, and within a stage they apply in it."""
