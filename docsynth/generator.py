"""The three phases: decide, lay out, render."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, SupportsIndex

from docsynth.assets import Assets
from docsynth.effects.jpeg import Jpeg
from docsynth.effects.pipeline import Size, render
from docsynth.layout.elements import Layout
from docsynth.profile import Decision, Profile
from docsynth.randomness import stream
from docsynth.render.paint import encode_jpeg, encode_png
from docsynth.sample import INK, Sample, encode_mask

Paths = str | Path | Sequence[str | Path]


class Generator:
    """An endless sequence of samples, each a function of profile, assets, seed, split and index alone.

    `settings` overrides keys of the profile, as `--set` does: `{"layout": "cards", "title.size": [6, 8]}`.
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
        own = {"fonts": fonts, "text": text, "pictures": pictures, "backgrounds": backgrounds}
        overrides = {**(settings or {}), **{f"assets.{name}": paths for name, paths in own.items() if paths}}
        self.profile = Profile.load(profile, overrides if size is None else overrides | {"size": size})
        self.assets = Assets.load(**self.profile.asset_paths)
        self.seed, self.split = operator.index(seed), split

    def __getitem__(self, index: SupportsIndex) -> Sample:
        decision = self.decide(index)
        return self.render(self.lay_out(decision), decision)

    def __iter__(self) -> Iterator[Sample]:
        return (self[index] for index in count())

    def decide(self, index: SupportsIndex) -> Decision:
        if operator.index(index) < 0:
            raise IndexError("a generator has no end to count back from")
        return self.profile.decide(self.seed, self.split, operator.index(index))

    def lay_out(self, decision: Decision) -> Layout:
        return decision.page.lay_out(decision.aspect, self.assets, stream(*decision.key, "lay out"))

    def render(self, layout: Layout, decision: Decision) -> Sample:
        profile, effects = self.profile, dict(decision.effects)
        jpeg = effects.pop("jpeg", None) if profile.always_jpeg else None
        rendered = render(layout, profile.size, effects, self.assets, decision.key, profile.ink_mask)
        rendered.page.decision = decision.to_json()
        if isinstance(jpeg, Jpeg):
            files = {"jpg": encode_jpeg(rendered.pixels, jpeg.quality)}
        else:
            files = {"png": encode_png(rendered.pixels)}
        if rendered.ink is not None:
            files[INK] = encode_mask(rendered.ink)
        return Sample(f"{decision.index:09d}", profile.scheme, files, rendered.page)
