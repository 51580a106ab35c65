"""The three phases: decide, lay out, render."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, SupportsIndex, overload

import numpy as np

from docsynth.assets import Assets
from docsynth.assets.pictures import only_paper
from docsynth.effects.file.jpeg import Jpeg
from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_jpeg, encode_png
from docsynth.layout.elements import Layout
from docsynth.masks import IGNORE_ID
from docsynth.memory import collector_paused
from docsynth.profile import Decision, Profile
from docsynth.profile.trial import check_labels, kind_words
from docsynth.render.fitting import Size
from docsynth.render.pipeline import render
from docsynth.render.unreadable import jpeg_blur
from docsynth.render.watching import watched
from docsynth.sample import INK, Sample, encode_mask

Paths = str | Path | Sequence[str | Path]


def load_assets(profile: Profile) -> Assets:
    """The bundled assets, with the user's files that the profile names in their place."""
    wording = partial(kind_words, profile) if profile.own_kind else None
    assets = Assets.load(**profile.asset_paths, wording=wording)
    if not (assets.backgrounds and profile.backgrounds_are_paper):
        return assets
    skipped = list(assets.skipped)
    paper = only_paper(assets.backgrounds, skipped)
    return replace(assets, backgrounds=paper, skipped=tuple(skipped))


class Generator:
    """An endless sequence of samples, each a function of profile, assets, seed, split and index alone.

    A process's font caches serve one thread. To generate in parallel, use processes, as `generate` and
    a DataLoader's workers do: a generator can be pickled.

    Args:
        profile: The name of a bundled profile, or the path of a TOML file.
        seed: Any integer. Different seeds give unrelated pages.
        split: A name such as `val`. Splits of one seed have no page in common.
        size: The long side in pixels, or both sides, as `(768, 480)` or `"768x480"`.
        settings: Keys to override, as `--set` does: `{"layout": "cards", "title.size": [6, 8]}`.
        fonts: Files or folders of fonts, in place of the bundled text faces.
        text: Files or folders of UTF-8 text, in place of the bundled prose.
        pictures: Files or folders of pictures, in place of the bundled ones.
        backgrounds: Files or folders of empty slides or of blank paper.
    """

    def __init__(
        self,
        profile: str | Path = "slides",
        seed: int = 0,
        *,
        split: str = "train",
        size: Size | str | None = None,
        settings: Mapping[str, Any] | None = None,
        fonts: Paths = (),
        text: Paths = (),
        pictures: Paths = (),
        backgrounds: Paths = (),
    ) -> None:
        overrides = dict(settings or {})
        files = {"fonts": fonts, "text": text, "pictures": pictures, "backgrounds": backgrounds}
        overrides |= {f"assets.{name}": paths for name, paths in files.items() if paths}
        if size is not None:
            overrides["size"] = size
        self.profile = Profile.load(profile, overrides)
        self.seed = operator.index(seed)
        self.split = split
        self.assets = load_assets(self.profile)
        if self.profile.own_kind:
            check_labels(self.profile, self.assets)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Sample: ...
    @overload
    def __getitem__(self, index: slice) -> "Excerpt": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Sample | Excerpt":
        """A sample or, for a slice such as `[:1000]`, a dataset of that length."""
        if isinstance(index, slice):
            if index.stop is None or min(index.start or 0, index.stop) < 0:
                raise IndexError("a generator has no end, so a slice of it needs one, as in [:1000]")
            return Excerpt(self, range(index.stop)[index])
        with collector_paused():
            decision = self.decide(index)
            return self.render(self.lay_out(decision), decision)

    def __iter__(self) -> Iterator[Sample]:
        return (self[index] for index in count())

    def decide(self, index: SupportsIndex) -> Decision:
        """The first phase: draws every decision about the sample with this `index`."""
        if operator.index(index) < 0:
            raise IndexError("a generator has no end to count back from")
        return self.profile.decide(self.seed, self.split, operator.index(index))

    def lay_out(self, decision: Decision) -> Layout:
        """The second phase: places the text, pictures and shapes of a `decision`, without any pixels."""
        return decision.lay_out(self.assets)

    def render(self, layout: Layout, decision: Decision) -> Sample:
        """The third phase: paints a `layout`, which may have been edited, with its `decision`'s effects."""
        profile = self.profile
        effects = {name: watched(effect) for name, effect in decision.effects.items()}
        to_apply = dict(effects)
        jpeg = to_apply.pop("jpeg", None) if profile.always_jpeg else None  # it is the file's own encoding
        blur = jpeg_blur(jpeg.quality) if isinstance(jpeg, Jpeg) else 0
        rendered = render(layout, profile.size, to_apply, self.assets, decision.key, profile.ink_mask, blur)
        if isinstance(jpeg, Jpeg):
            files = {"jpg": encode_jpeg(rendered.pixels, jpeg.quality)}
        else:
            files = {"png": encode_png(rendered.pixels)}
        if rendered.ink is not None:
            files[INK] = encode_mask(rendered.ink)
        used = {name: effect for name, effect in effects.items() if name not in rendered.idle}
        rendered.page.decision = decision.record(layout, used)
        return Sample(f"{decision.index:09d}", profile.scheme, files, rendered.page)


@dataclass(frozen=True)
class Excerpt:
    """Some of a generator's samples, each made when it is asked for: a dataset for a PyTorch DataLoader.

    Args:
        generator: What makes them. A slice of it, such as `generator[:1000]`, gives an excerpt.
        indices: Their numbers in the generator.
    """

    generator: Generator
    indices: range

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: SupportsIndex) -> Sample:
        return self.generator[self.indices[index]]

    def __iter__(self) -> Iterator[Sample]:
        return (self.generator[index] for index in self.indices)


def collate(samples: Sequence[Sample]) -> tuple[Pixels, Pixels]:
    """Stacks `samples` into images of N x H x W x 3 and masks of N x H x W, as a DataLoader's `collate_fn`.

    Smaller pages are padded with black, and their masks with 255, the class to ignore.
    """
    height, width = np.max([sample.mask.shape for sample in samples], axis=0)
    images = np.zeros((len(samples), height, width, 3), np.uint8)
    masks = np.full((len(samples), height, width), IGNORE_ID, np.uint8)
    for image, mask, sample in zip(images, masks, samples, strict=True):
        rows, columns = sample.mask.shape
        image[:rows, :columns] = sample.image
        mask[:rows, :columns] = sample.mask
    return images, masks
