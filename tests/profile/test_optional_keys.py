"""Keys that were added to the bundled kinds: older profiles lack them, and they shift no other draws."""

from dataclasses import MISSING

import pytest

import docsynth
from docsynth.kinds import KINDS
from docsynth.profile.schema import leaves
from docsynth.profile.sources import profile_text

ADDED = {kind: {key: d for key, _, d in leaves(KINDS[kind]) if d is not MISSING} for kind in KINDS}
ASPECTS = {
    "slides": [1.78, 1.78, 1.33, 1.78, 1.6, 1.6, 1.78, 1.33],
    "historical": [0.64, 0.69, 0.68, 0.67, 0.64, 0.62, 0.64, 0.62],
}
"""Of the first pages of seed 0, as the first release drew them. The aspect was its last decision but one."""


def without(keys, text):
    table, kept = "", []
    for line in text.splitlines():
        if line.startswith("["):
            table = line[1:].partition("]")[0] + "."
        if table + line.partition(" = ")[0] not in keys:
            kept.append(line)
    return kept


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_of_the_profile_without_them_decides_the_same(tmp_path, kind):
    older = without(ADDED[kind], profile_text(kind))
    assert len(older) == len(profile_text(kind).splitlines()) - len(ADDED[kind])
    (tmp_path / "older.toml").write_text("\n".join(older), "utf-8")
    now, then = docsynth.Generator(kind), docsynth.Generator(tmp_path / "older.toml")
    assert all(now.decide(index) == then.decide(index) for index in range(20))


@pytest.mark.parametrize("kind", KINDS)
def test_they_shift_no_draws(kind):
    generator = docsynth.Generator(kind, size=500)
    assert [round(generator.decide(index).aspect, 2) for index in range(8)] == ASPECTS[kind]
