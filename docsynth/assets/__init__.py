"""What pages are made from: fonts, text, pictures and backgrounds, bundled or the user's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from docsynth.assets.disk_cache import key
from docsynth.assets.fonts.coverage import choose
from docsynth.assets.fonts.families import Family, Fonts, bundled_fonts
from docsynth.assets.fonts.user_fonts import find_families
from docsynth.assets.pictures import PictureFile, find_backgrounds, find_pictures, trusted_pictures
from docsynth.assets.text.corpus import Corpus
from docsynth.assets.text.language import Prose, language
from docsynth.bundled import bundled

_ENGLISH_WORDS = 5000  # a sample of the bundled text, for a user's fonts to be matched to
_KEPT_WORDS = 72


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
    wording: tuple[str, ...] = ()
    """Some of the words of a user's kind that the fonts were matched to."""

    @staticmethod
    def load(
        fonts: Sequence[Path] = (),
        text: Sequence[Path] = (),
        pictures: Sequence[Path] = (),
        backgrounds: Sequence[Path] = (),
        wording: Callable[["Assets"], Sequence[str]] | None = None,
    ) -> "Assets":
        """`wording` tries out a first choice of fonts, and returns any more words that they must draw."""
        skipped: list[str] = []
        unused: list[str] = []
        own = find_families(fonts, skipped, unused) if fonts else []
        corpus = Corpus.find(text, skipped) if text else None
        pasted = find_pictures(pictures, skipped) if pictures else ()
        grounds = find_backgrounds(backgrounds, skipped) if backgrounds else ()
        library = bundled_fonts()

        def assets(families: Sequence[Family], more: Sequence[str] = ()) -> Assets:
            chosen = replace(library, text=tuple(families) or library.text)
            return Assets(chosen, corpus, pasted, grounds, tuple(skipped), tuple(unused), tuple(more))

        words, more = corpus.sample() if corpus else [], list[str]()
        if wording:
            first = choose(own, library.text, words, [], []) if words else [one.family for one in own]
            more += wording(assets(first))
        words = words + more or (language("english").words(Random(0), _ENGLISH_WORDS) if own else [])
        return assets(choose(own, library.text, words, skipped, unused) if words else (), more[:_KEPT_WORDS])

    def prose(self, name: str = "english") -> Prose:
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
        faces += [spare for face in faces for _, spare in face.fallbacks]
        digests = {
            "fonts": sorted({face.digest for face in faces} - {""}),
            "text": [self.corpus.digest] if self.corpus else [],
            "pictures": [picture.digest for picture in self.pictures],
            "backgrounds": [picture.digest for picture in self.backgrounds],
        }
        return {name: key(own) for name, own in digests.items() if own}


@cache
def _bundled_pictures(folder: str) -> tuple[PictureFile, ...]:
    return trusted_pictures(bundled(f"templates/pictures/{folder}"))
