"""What pages are made from: fonts, text, pictures and backgrounds, bundled or the user's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random

from docsynth.assets.disk_cache import key
from docsynth.assets.fonts.coverage import Candidate, match_fonts, match_hands
from docsynth.assets.fonts.families import Family, Fonts, bundled_fonts
from docsynth.assets.fonts.lending import with_script
from docsynth.assets.fonts.user_fonts import find_families
from docsynth.assets.pictures import PictureFile, find_backgrounds, find_pictures, trusted_pictures
from docsynth.assets.text.corpus import Corpus
from docsynth.assets.text.language import Language, language
from docsynth.assets.text.unicode import LATIN
from docsynth.bundled import bundled

_SAMPLE_WORDS = 5000  # of a bundled language, for fonts to be matched to
_KEPT_WORDS = 72


@dataclass(frozen=True, slots=True)
class Assets:
    """The fonts, text and pictures of a run. A kind's `lay_out` gets them, and `Generator` loads them."""

    fonts: Fonts
    corpus: Corpus | None = None
    """The user's text."""
    pictures: tuple[PictureFile, ...] = ()
    """The user's own, which may hold words that we cannot label."""
    backgrounds: tuple[PictureFile, ...] = ()
    skipped: tuple[str, ...] = ()
    """Why each unusable file was left out, and which characters of the text no font draws."""
    unused: tuple[str, ...] = ()
    """Why each sound font that sets no text was left out."""
    wording: tuple[str, ...] = ()
    """Some of the words of a user's kind that the fonts were matched to."""
    corpus_language: Language | None = field(default=None, compare=False)
    own_fonts: tuple[Candidate, ...] = ()
    """All the user's usable families, chosen or not."""
    _fonts_by_tag: dict[str, Fonts] = field(default_factory=dict, compare=False, repr=False)

    @staticmethod
    def load(
        fonts: Sequence[Path] = (),
        text: Sequence[Path] = (),
        pictures: Sequence[Path] = (),
        backgrounds: Sequence[Path] = (),
        wording: Callable[["Assets"], Sequence[str]] | None = None,
    ) -> "Assets":
        """Examines the user's files, and matches the fonts to the text.

        Args:
            fonts: Files and folders, like the next three. With none, the bundled ones are used.
            wording: Tries out a first choice of fonts, and returns any more words that they must draw.
        """
        skipped: list[str] = []
        unused: list[str] = []
        own_fonts = find_families(fonts, skipped, unused) if fonts else []
        corpus = Corpus.find(text, skipped) if text else None
        assets = Assets(
            _fonts_of([candidate.family for candidate in own_fonts]),
            corpus,
            find_pictures(pictures, skipped) if pictures else (),
            find_backgrounds(backgrounds, skipped) if backgrounds else (),
            tuple(skipped),
            tuple(unused),
            corpus_language=Language.measured(corpus, corpus.characters) if corpus else None,
            own_fonts=tuple(own_fonts),
        )
        words = corpus.sample() if corpus else []
        if wording:
            more = list(wording(assets._matched_to(words)))
            assets = replace(assets, wording=tuple(more[:_KEPT_WORDS]))
            words += more
        if own_fonts and not words:
            words = _sample(language("english"))
        return assets._matched_to(words)

    def _matched_to(self, words: Sequence[str]) -> "Assets":
        if not words:
            return self
        match = match_fonts(self.own_fonts, words, self.corpus.characters if self.corpus else ())
        skipped = self.skipped + match.skipped
        unused = self.unused + match.unused
        fonts = replace(_fonts_of(match.families), written=match_hands(words))
        return replace(self, fonts=fonts, skipped=skipped, unused=unused)

    def prose(self, name: str = "english") -> Language:
        """The language of the user's corpus if there is one, else the bundled language of this `name`."""
        return self.corpus_language or language(name)

    def for_language(self, written: Language) -> "Assets":
        """The same assets with fonts that draw a language, for a run that mixes scripts."""
        if written is self.corpus_language or written.script == LATIN:
            return self  # `load` matched them already
        if written.tag not in self._fonts_by_tag:
            words = _sample(written)
            own = [one for one in self.own_fonts if one.draws_most_of(words)]  # else the bundled ones do
            fonts = _fonts_of(match_fonts(own, words).families)
            self._fonts_by_tag[written.tag] = replace(fonts, written=match_hands(words))
        return replace(self, fonts=self._fonts_by_tag[written.tag])

    def for_slides_in(self, written: Language) -> "Assets":
        """The same assets with fonts that draw a language and still have every style of Latin letters."""
        if written is self.corpus_language or written.script == LATIN:
            return self
        name = f"slides-{written.tag}"
        if name not in self._fonts_by_tag:
            self._fonts_by_tag[name] = with_script(self.fonts, written)
        return replace(self, fonts=self._fonts_by_tag[name])

    @property
    def photos(self) -> tuple[PictureFile, ...]:
        """The bundled photographs, which hold no words."""
        return _bundled_pictures("photos")

    @property
    def clipart(self) -> tuple[PictureFile, ...]:
        """The bundled drawings, which hold no words."""
        return _bundled_pictures("clipart")

    @property
    def views(self) -> tuple[PictureFile, ...]:
        """More photographs, for slides alone."""
        return _bundled_pictures("views")

    @property
    def objects(self) -> tuple[PictureFile, ...]:
        """Shaded drawings of things, with no ground, for slides alone."""
        return _bundled_pictures("objects")

    @property
    def people(self) -> tuple[PictureFile, ...]:
        """The same of people."""
        return _bundled_pictures("people")

    def fingerprints(self) -> dict[str, str]:
        """A hash of the contents of each kind of asset that the user brought."""
        faces = [face for family in self.fonts.text for face in family.faces]
        faces += [fallback for face in faces for _, fallback in face.fallbacks]
        digests = {
            "fonts": sorted({face.digest for face in faces} - {""}),
            "text": [self.corpus.digest] if self.corpus else [],
            "pictures": [picture.digest for picture in self.pictures],
            "backgrounds": [picture.digest for picture in self.backgrounds],
        }
        return {name: key(hashes) for name, hashes in digests.items() if hashes}


def _fonts_of(families: Sequence[Family]) -> Fonts:
    """The bundled fonts, with these in place of their text families if there are any."""
    return replace(bundled_fonts(), text=tuple(families)) if families else bundled_fonts()


def _sample(written: Language) -> list[str]:
    return written.words(Random(0), _SAMPLE_WORDS)


@cache
def _bundled_pictures(folder: str) -> tuple[PictureFile, ...]:
    return trusted_pictures(bundled(f"templates/pictures/{folder}"))
