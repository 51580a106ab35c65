"""What pages are made from: fonts, text, pictures and backgrounds, bundled or the user's own."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from docsynth.assets.faces import shape
from docsynth.assets.fonts import Fonts, bundled_fonts, cannot_draw, find_families
from docsynth.assets.pictures import PictureFile, find_pictures
from docsynth.assets.text import Corpus, Prose, language
from docsynth.bundled import bundled
from docsynth.files import sha256


@dataclass(frozen=True, slots=True)
class Assets:
    fonts: Fonts
    corpus: Corpus | None = None
    pictures: tuple[PictureFile, ...] = ()
    """The user's own, which may hold words that we cannot label."""
    backgrounds: tuple[PictureFile, ...] = ()
    skipped: tuple[str, ...] = ()
    """Why each unusable file was left out."""

    @staticmethod
    def load(
        fonts: Sequence[Path] = (),
        text: Sequence[Path] = (),
        pictures: Sequence[Path] = (),
        backgrounds: Sequence[Path] = (),
    ) -> "Assets":
        skipped: list[str] = []
        library = bundled_fonts()
        if fonts:
            library = replace(library, text=find_families(fonts, skipped))
        corpus = Corpus.find(text) if text else None
        if corpus or fonts:
            sample = corpus or Corpus((bundled("templates/text/english.toml"),))
            library = library.covering(sample.characters())
            if not any(shape(library.text[0].regular, word) for word in sample.all_words):
                raise cannot_draw(sample.characters())
        return Assets(
            library,
            corpus,
            find_pictures(pictures, skipped) if pictures else (),
            find_pictures(backgrounds, skipped) if backgrounds else (),
            tuple(skipped),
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
        own = [f for f in self.fonts.text if f.group == "own"]
        files: dict[str, Iterable[Path]] = {
            "fonts": [face.path for f in own for face in (f.regular, f.bold, f.italic, f.bold_italic)],
            "text": self.corpus.paths if self.corpus else (),
            "pictures": [picture.path for picture in self.pictures],
            "backgrounds": [picture.path for picture in self.backgrounds],
        }
        return {
            name: hashlib.sha256("".join(map(sha256, dict.fromkeys(paths))).encode()).hexdigest()
            for name, paths in files.items()
            if paths
        }


@cache
def _bundled_pictures(folder: str) -> tuple[PictureFile, ...]:
    return find_pictures([bundled(f"templates/pictures/{folder}")], [], check=False)
