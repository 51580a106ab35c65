"""What pages are made from: fonts, text, pictures and backgrounds, bundled or the user's own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from docsynth.assets.corpus import Corpus
from docsynth.assets.coverage import Candidate, choose
from docsynth.assets.fonts import Fonts, bundled_fonts
from docsynth.assets.own_fonts import find_families
from docsynth.assets.pictures import PictureFile, find_pictures
from docsynth.assets.store import key
from docsynth.assets.text import Prose, language
from docsynth.bundled import bundled


@dataclass(frozen=True, slots=True)
class Assets:
    fonts: Fonts
    corpus: Corpus | None = None
    pictures: tuple[PictureFile, ...] = ()
    """The user's own, which may hold words that we cannot label."""
    backgrounds: tuple[PictureFile, ...] = ()
    skipped: tuple[str, ...] = ()
    """Why each unusable file was left out."""
    unused: tuple[str, ...] = ()
    """Why each sound font that sets no text was left out."""

    @staticmethod
    def load(
        fonts: Sequence[Path] = (),
        text: Sequence[Path] = (),
        pictures: Sequence[Path] = (),
        backgrounds: Sequence[Path] = (),
    ) -> "Assets":
        skipped: list[str] = []
        unused: list[str] = []
        library = bundled_fonts()
        own = find_families(fonts, skipped, unused) if fonts else []
        corpus = Corpus.find(text, skipped) if text else None
        if corpus or own:
            words = corpus.sample() if corpus else language("english").words(Random(0), 5000)
            ours = [Candidate.of(family) for family in library.text]
            library = replace(library, text=choose(own, ours, Counter(words), skipped, unused))
        return Assets(
            library,
            corpus,
            find_pictures(pictures, skipped) if pictures else (),
            find_pictures(backgrounds, skipped) if backgrounds else (),
            tuple(skipped),
            tuple(unused),
        )

    def prose(self, name: str) -> Prose:
        """The user's corpus if there is one, else the bundled language of this name."""
        return self.corpus or language(name)

    @property
    def photos(self) -> tuple[PictureFile, ...]:
        """Bundled photographs. Like the clip art, they hold no words."""
        return _bundled_pictures("photos")

    @property
    def clipart(self) -> tuple[PictureFile, ...]:
        return _bundled_pictures("clipart")

    def fingerprints(self) -> dict[str, str]:
        """A hash of the contents of each kind of asset that the user brought."""
        faces = [face for family in self.fonts.text for face in family.faces]
        faces += [spare for face in faces for _, spare in face.spares]
        digests = {
            "fonts": sorted({face.digest for face in faces} - {""}),
            "text": [self.corpus.digest] if self.corpus else [],
            "pictures": [picture.digest for picture in self.pictures],
            "backgrounds": [picture.digest for picture in self.backgrounds],
        }
        return {name: key(own) for name, own in digests.items() if own}


@cache
def _bundled_pictures(folder: str) -> tuple[PictureFile, ...]:
    return find_pictures([bundled(f"templates/pictures/{folder}")], [], check=False)
