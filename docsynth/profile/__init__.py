"""A profile: checked settings that say how each decision about a page is drawn."""

from collections.abc import Mapping
from dataclasses import MISSING, replace
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from docsynth.errors import DocsynthError
from docsynth.files import sha256, user_path
from docsynth.kinds import KINDS
from docsynth.masks import Scheme
from docsynth.profile.classes import HOW_TO_EXTEND, Classes, chance_key, names_a_class
from docsynth.profile.decision import Decision as Decision
from docsynth.profile.distributions import checked
from docsynth.profile.merge import Merger, Setting
from docsynth.profile.problems import Problems
from docsynth.profile.rules import Drawer, Rule, in_working_order, make_rule
from docsynth.profile.schema import FIXED, builder
from docsynth.profile.sources import bundled_profiles, read_layers
from docsynth.render.fitting import Size
from docsynth.render.turning import quarter_turns, upright


class Profile:
    """The settings of a run, checked and ready to draw from. `Profile.load` makes one."""

    @staticmethod
    def load(profile: str | Path, overrides: Mapping[str, Any] | None = None) -> "Profile":
        """Reads a bundled profile by name, or a TOML file, and sets some dotted keys on top."""
        layers = read_layers(profile)
        overrides = dict(overrides or {})
        classes = Classes.named_in([*(table for _, table in layers), overrides])
        decisions = list(classes.decisions())
        keys = ["kind", *FIXED, *(key.name for key in decisions)]
        keys += [f"effects.{name}.use" for name in classes.effects]
        defaults = {key.name: Setting(key.default) for key in decisions if key.default is not MISSING}
        merger = Merger(dict.fromkeys(keys), defaults, Problems())
        for name, table in layers:
            is_bundled = name in ("defaults", *bundled_profiles())
            with merger.problems.in_file(name):
                replace(merger, passed_over=classes.replaced if is_bundled else ()).add_layer(table)
        for key, value in overrides.items():
            merger.add_override(key, value)
        return Profile(Path(profile).stem, merger.settings, merger.problems)

    def __init__(self, name: str, settings: dict[str, Setting], problems: Problems | None = None) -> None:
        """Checks the settings. What is wrong is raised as one error, with any `problems` found before."""
        self.name = name
        self._settings = settings
        classes = Classes.named_in([{key: setting.value for key, setting in settings.items()}])
        self.own_kind = classes.kind not in KINDS.values()

        problems = problems or Problems()
        fixed = self._fixed_values(problems)
        rules = self._rules(classes, problems)
        with problems.caught():
            ordered = in_working_order(rules)
        problems.raise_any()

        self.size: Size = fixed["size"]
        self.scheme = Scheme(
            layers=fixed["masks.scheme"],
            shrink=fixed["masks.shrink"],
            baseline_width=fixed["masks.baseline_width"],
        )
        self.ink_mask: bool = fixed["masks.ink"]
        if self.ink_mask and any(layer.name == "ink" for layer in self.scheme.layers[1:]):
            raise DocsynthError("the mask layer 'ink' needs another name: KEY.ink.png is taken by masks.ink")
        self.asset_paths: dict[str, list[Path]] = {
            key.removeprefix("assets."): [user_path(path).absolute() for path in paths]
            for key, paths in fixed.items()
            if key.startswith("assets.")
        }
        self.always_jpeg = rules[chance_key("jpeg")].possible_values() == {True}
        """If not, every image is a PNG, since readers expect the same files in every sample."""
        self.backgrounds_are_paper = True in rules[chance_key("backgrounds")].possible_values()

        self._drawer = Drawer(
            rule for rule in ordered if not rule.switch or True in rules[rule.switch].possible_values()
        )
        self._aspect_is_pinned = rules["aspect"].is_pinned()
        self._build_page = builder(classes.kind)
        self._effects = [
            (name, chance_key(name), builder(effect, f"effects.{name}."))
            for name, effect in classes.effects.items()
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return Profile, (self.name, self._settings)

    def decide(self, seed: int, split: str, index: int) -> Decision:
        """Draws every decision about one page."""
        values = self._drawer.draw(seed, split, index)
        effects = {name: build(values) for name, chance, build in self._effects if values[chance]}
        page = self._build_page(values)
        size = upright(self.size, quarter_turns(effects.values()))
        in_scene = any(effect.stage == "scene" for effect in effects.values())
        if isinstance(size, int) or values["keep_aspect"] or in_scene:
            return Decision(seed, split, index, values["aspect"], page, effects, not self._aspect_is_pinned)
        return Decision(seed, split, index, size[0] / size[1], page, effects)

    def settings(self) -> dict[str, Any]:
        """Every key as plain JSON data. A user's class is recorded with the hash of its file."""
        described: dict[str, Any] = {}
        for key, setting in sorted(self._settings.items()):
            if key.startswith("assets."):  # where the files lie is no part of a sample
                continue
            value = setting.value
            if isinstance(value, type):
                value = value.__qualname__
            elif names_a_class(key) and ":" in value:
                file = Path(value.rpartition(":")[0])
                value = f"{Path(value).name} sha256:{sha256(file)}"
            cases = [{"when": when, "value": given} for when, given in setting.cases]
            described[key] = {"value": value, "cases": cases} if cases else value
        plain: dict[str, Any] = to_jsonable_python(described | {"size": self.size})
        return plain

    def _fixed_values(self, problems: Problems) -> dict[str, Any]:
        """The values that are the same for every page. The defaults give them all."""
        values = {}
        for key, hint in FIXED.items():
            with problems.caught():
                values[key] = checked(key, self._settings[key].value, hint)
            if self._settings[key].cases:
                problems.add(f"{key} is the same for every page, so a case cannot set it")
        return values

    def _rules(self, classes: Classes, problems: Problems) -> dict[str, Rule]:
        hints = {key.name: key.hint for key in classes.decisions()}
        if missing := [key for key in hints if key not in self._settings]:
            others = f" and {len(missing) - 3} more keys" if len(missing) > 3 else ""
            of_users_class = self.own_kind or missing[0].startswith("effects.")
            advice = "give each a value there" if of_users_class else HOW_TO_EXTEND
            problems.add(f"{self.name} does not set {', '.join(missing[:3])}{others}; {advice}")
        rules = (make_rule(key, self._settings[key], hints, problems) for key in hints if key not in missing)
        return {rule.key: rule for rule in rules if rule}
