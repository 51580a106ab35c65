"""A user's effect keeps working when a later release bundles one of the same name."""

from dataclasses import dataclass

import pytest

import docsynth


@dataclass(frozen=True)
class Strip(docsynth.Effect):
    stage = "capture"
    width: int = 3

    def apply(self, canvas, rng):
        canvas.pixels[:, : self.width] = 0


@pytest.mark.parametrize("name", ["tape", "holes", "credit", "border_remains"])
def test_it_takes_none_of_the_bundled_effects_settings(name):
    generator = docsynth.Generator("historical", settings={f"effects.{name}.use": Strip})
    assert [generator.decide(index).effects[name] for index in range(20)] == [Strip(3)] * 20
