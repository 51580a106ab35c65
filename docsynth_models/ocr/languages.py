"""Where Tesseract's language files are. The binding brings its own library, which does not know."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import user_path

_PREFIXES = (sys.prefix, "/opt/homebrew", "/usr/local", "/usr", "C:/Program Files/Tesseract-OCR")
# Homebrew, conda and Arch; Debian; Fedora; the Windows installer, which leaves PATH alone.
_PLACES = ("share/tessdata", "share/tesseract-ocr/*/tessdata", "share/tesseract/tessdata", "tessdata")
_SCRIPTS = {"Fraktur": "frak", "Latin": "latn", "Greek": "grek", "Cyrillic": "cyrl", "Arabic": "arab"}


@dataclass(frozen=True, slots=True)
class Languages:
    folder: Path
    names: tuple[str, ...]
    """As they are called in that folder."""

    def __str__(self) -> str:
        return "+".join(self.names)

    @property
    def files(self) -> list[Path]:
        return [self.folder / f"{name}.traineddata" for name in self.names]


def find_languages(lang: str) -> Languages:
    """Finds the files for what `tesseract -l` takes, such as `Fraktur` or `deu+lat`."""
    wanted = lang.split("+")
    if not all(wanted) or "osd" in wanted:  # which only tells a page's orientation
        raise DocsynthError(f"{lang!r} is no language; give Tesseract's names, such as Fraktur or deu+lat")
    installed = {folder: names for folder in _folders() if (names := _installed(folder))}
    if not installed:
        if prefix := os.environ.get("TESSDATA_PREFIX"):
            raise DocsynthError(
                f"TESSDATA_PREFIX is {prefix}, which has no .traineddata; correct or unset it"
            )
        raise DocsynthError(f"Tesseract is not installed: {_how_to_install(wanted, 'tesseract-ocr')}")
    lacking = {f: [name for name in wanted if _bare(name) not in names] for f, names in installed.items()}
    folder = min(lacking, key=lambda f: len(lacking[f]))
    if missing := lacking[folder]:
        alike = [name for name in installed[folder] if name.lower() == _bare(missing[0]).lower()]
        advice = f"did you mean {alike[0]!r}?" if alike else _how_to_install(missing)
        raise DocsynthError(f"Tesseract has no language {missing[0]!r} in {folder}: {advice}")
    return Languages(folder, tuple(installed[folder][_bare(name)] for name in wanted))


def _folders() -> list[Path]:
    if prefix := os.environ.get("TESSDATA_PREFIX"):
        return [user_path(prefix) / below for below in ("", "tessdata")]
    program = shutil.which("tesseract")
    prefixes = [*(Path(program).parents[:2] if program else ()), *map(Path, _PREFIXES)]
    return [f for prefix in prefixes for place in _PLACES for f in sorted(prefix.glob(place), reverse=True)]


def _installed(folder: Path) -> dict[str, str]:
    files = [*folder.glob("*/*.traineddata"), *folder.glob("*.traineddata")]
    names = (file.relative_to(folder).with_suffix("").as_posix() for file in files)
    return {_bare(name): name for name in names if not name.startswith("tessdata/")}


def _bare(name: str) -> str:
    """The name without its folder: Debian's `Fraktur` is Homebrew's `script/Fraktur`."""
    return name.removeprefix("script/")


def _how_to_install(names: list[str], *others: str) -> str:
    packages = " ".join(dict.fromkeys([*others, *(f"tesseract-ocr-{_package(_bare(n))}" for n in names)]))
    return f"apt install {packages}, or brew install tesseract-lang, or set TESSDATA_PREFIX to its folder"


def _package(name: str) -> str:
    if name in _SCRIPTS:
        return f"script-{_SCRIPTS[name]}"
    return name.replace("_", "-") if name.islower() else "all"
