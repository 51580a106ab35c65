"""Trying a user's kind on a few pages before the run, to learn its words and its labels."""

from docsynth.assets import Assets
from docsynth.assets.text.unicode import unbreakable
from docsynth.errors import DocsynthError
from docsynth.layout.elements import Layout
from docsynth.profile import Profile

_PAGES = 20


def _layouts(profile: Profile, assets: Assets) -> list[Layout]:
    """The same for every seed and split, so that they all get the same fonts."""
    return [profile.decide(0, "trial", index).lay_out(assets) for index in range(_PAGES)]


def kind_words(profile: Profile, assets: Assets) -> list[str]:
    """What the kind writes, unless the fonts draw it all and were chosen for some text already."""
    layouts = _layouts(profile, assets)
    unmatched = profile.asset_paths["fonts"] and not assets.corpus
    if not unmatched and not any(layout.skipped_words for layout in layouts):
        return []
    texts = [text for layout in layouts for text, _ in layout.asked] or [
        line.text for layout in layouts for block in layout.blocks for line in block.lines if line.label
    ]
    return [word for text in texts for token in text.split() for word in unbreakable(token)]


def check_labels(profile: Profile, assets: Assets) -> None:
    """Refuse a scheme whose masks would be empty, or would hold some lines as nothing but border."""
    blocks = [block for layout in _layouts(profile, assets) for block in layout.blocks]
    labels = list(dict.fromkeys(line.label for block in blocks for line in block.lines if line.label))
    paints = [paint for layer in profile.scheme.layers for paint in layer.paint]
    for_all = {paint.name for paint in paints if not paint.labels}
    if for_all - {"border"}:
        return
    known = {label for paint in paints for label in paint.labels}
    strays = [label for label in labels if label not in known]
    regions = any(p.part == "region" and block.label in p.labels for p in paints for block in blocks)
    if strays and (for_all or (strays == labels and not regions)):
        raise DocsynthError(f"the masks have no class for {strays[0]!r}; set masks.scheme = {labels}")
