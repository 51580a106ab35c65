"""Reading profiles: a file, the ones it extends, and settings given on top."""

import importlib.util
import re
import sys
import tomllib
import traceback
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from docsynth.bundled import bundled
from docsynth.errors import DocsynthError, unknown
from docsynth.files import read_text, read_toml, user_path
from docsynth.limits import MAX_PROFILE_BYTES

Table = dict[str, Any]


def bundled_profiles() -> list[str]:
    return sorted(path.stem for path in bundled("templates/profiles").glob("*.toml"))


def profile_text(name: str) -> str:
    """A bundled profile, or the defaults that lie under them all, with its comments."""
    if name not in (names := [*bundled_profiles(), "defaults"]):
        raise unknown("profile", name, names)
    return read_text(bundled("templates/defaults.toml") if name == "defaults" else _locate(name, Path()))


def summary(name: str) -> str:
    """The first clause of a bundled profile's opening comment."""
    comment = " ".join(line.lstrip("# ") for line in profile_text(name).partition("\n\n")[0].splitlines())
    return re.split(r'\. |, "', comment)[0]


def read_layers(profile: str | Path) -> list[tuple[str, Table]]:
    """The named tables that make a profile, each overriding those before. Paths in them are absolute."""
    layers: list[tuple[str, Table]] = []
    seen: set[Path] = set()
    name: str | None = str(profile)
    folder = Path()
    while name is not None:
        path = _locate(name, folder)
        if path in seen:
            raise DocsynthError(f"{path} extends itself")
        if path.stat().st_size > MAX_PROFILE_BYTES:
            raise DocsynthError(f"{path} is larger than a profile's limit of {MAX_PROFILE_BYTES // 10**6} MB")
        seen.add(path)
        table = read_toml(path)
        folder = path.parent
        extends = table.pop("extends", None)
        layers.append((name, _anchored(table, folder)))
        name = None if extends is None else str(extends)
    layers.append(("defaults", read_toml(bundled("templates/defaults.toml"))))
    return layers[::-1]


def _locate(name: str, folder: Path) -> Path:
    if name in bundled_profiles():
        return bundled(f"templates/profiles/{name}.toml")
    path = folder / user_path(name)
    if path.is_file():
        return path.resolve()
    if path.suffix or len(Path(name).parts) > 1:
        raise DocsynthError(f"no such profile file: {path}")
    raise unknown("profile", name, bundled_profiles())


def _anchored(table: Table, folder: Path) -> Table:
    """A path in a profile starts from the profile's own folder."""

    def anchor(path: object) -> object:
        return str(folder / user_path(path)) if isinstance(path, str) else path

    if isinstance(assets := table.get("assets"), dict):
        for key, paths in assets.items():
            assets[key] = [anchor(path) for path in (paths if isinstance(paths, list) else [paths])]
    effects = table.get("effects")
    for holder, key in [
        (table, "kind"),
        *((e, "use") for e in (effects.values() if isinstance(effects, dict) else ())),
    ]:
        if isinstance(holder, dict) and ":" in str(holder.get(key, "")):
            holder[key] = anchor(holder[key])
    return table


def parse_setting(text: str) -> tuple[str, Any]:
    """`KEY=VALUE` from a command line. The value is TOML, but a plain word needs no quotes."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise DocsynthError(f"--set takes KEY=VALUE, not {text!r}")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        if value[0] in "[{":
            raise DocsynthError(
                f'--set {text}: write a list as [1, 2] or ["a", "b"], weights as {{a = 2, b = 1}}'
            ) from None
        return key, value


@cache
def load_class(reference: str) -> type:
    """The class that `FILE.py:Name` names."""
    file, _, name = reference.rpartition(":")
    path = Path(file).resolve()
    module_name = f"docsynth_user_{sha256(bytes(path)).hexdigest()[:12]}"
    if module_name not in sys.modules:
        spec = importlib.util.spec_from_file_location(module_name, path)
        if spec is None or spec.loader is None or not path.is_file():
            raise DocsynthError(f"no such Python file: {path}")
        module = sys.modules[module_name] = importlib.util.module_from_spec(spec)  # dataclasses look it up
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            del sys.modules[module_name]
            lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
            where = f"{path}, line {lines[-1]}" if lines else path
            raise DocsynthError(f"{where}: {type(error).__name__}: {error}") from error
    classes = {key: value for key, value in vars(sys.modules[module_name]).items() if isinstance(value, type)}
    if name not in classes:
        raise unknown(f"class in {path.name}:", name, classes)
    return classes[name]
