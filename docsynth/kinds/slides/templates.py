"""A user's empty slide as the background, which says where text may go."""

from dataclasses import dataclass
from random import Random

from docsynth.assets.pictures import PictureFile
from docsynth.assets.survey import Room
from docsynth.geometry import Box
from docsynth.layout.elements import Layout, Picture
from docsynth.render.users_pictures import on_page


@dataclass(frozen=True, slots=True)
class Template:
    """The rooms of a template on one slide, in the slide's units."""

    body: Room
    title: Room | None


def lay_template(layout: Layout, file: PictureFile, mirrored: bool, rng: Random) -> Template:
    """Covers the slide with a background. If `mirrored`, it is any of its four mirror images."""
    assert file.survey is not None
    mirror = (rng.random() < 0.5, rng.random() < 0.5) if mirrored else (False, False)
    picture = Picture(file, layout.box, mirror=mirror)
    layout.ground.append(picture)

    def placed(room: Room) -> Room:
        return Room(Box.around(on_page(picture, room.box.corners)), room.colour)

    upside_down = mirror[1]
    title = None if upside_down else file.survey.title
    return Template(placed(file.survey.body), placed(title) if title else None)
