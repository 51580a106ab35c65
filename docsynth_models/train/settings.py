"""What a run is asked to do."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from docsynth.files import is_url
from docsynth.profile.sources import parse_setting
from docsynth_models.config import Material, ReadingDirection

Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
Side = Annotated[int, Field(ge=64, le=4096, multiple_of=32)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _listed(given: Any) -> Any:
    if given is None:
        return []
    return [given] if isinstance(given, str | Path) else given


def _as_text(given: Any) -> Any:
    return str(given) if isinstance(given, Path) else given


def _as_keys(given: Any) -> Any:
    return dict(map(parse_setting, given)) if isinstance(given, list | tuple) else given


def _as_sides(given: Any) -> Any:
    """Gives a width and a height for 384, or for "768x480"."""
    if not isinstance(given, int | str):
        return given
    sides = str(given).lower().split("x")
    return sides * 2 if len(sides) == 1 else sides


Name = Annotated[str, BeforeValidator(_as_text)]
"""The name of something bundled, or a path."""
Place = Annotated[Path | str, AfterValidator(lambda given: given if is_url(given) else Path(given))]
"""A path or a URL. A URL stays a string, since a Path would drop one of its slashes."""


class Settings(_Data):
    """The options of `docsynth-train` that shape the model. A run resumes only under the same ones."""

    data: Annotated[tuple[Place, ...], BeforeValidator(_listed)] = ()
    labels: dict[str, str] = {}
    profile: Annotated[tuple[Name, ...], BeforeValidator(_listed)] = ()
    profile_settings: Annotated[dict[str, Any], BeforeValidator(_as_keys)] = {}
    weights: tuple[Positive, ...] = ()
    validation: Place | None = None
    scheme: Name | None = None
    material: Material | None = None
    direction: ReadingDirection | None = None
    model: str | None = None
    init: Name | None = None
    pretrained: bool = True
    recipe: str = "default"
    steps: Count | None = None
    minutes: Positive | None = None
    batch: Annotated[int, Field(ge=1, le=1024)] | None = None
    rate: Positive | None = None
    megapixels: Annotated[float, Field(ge=0.004, le=16)] | None = None
    crop: Annotated[tuple[Side, Side] | None, BeforeValidator(_as_sides)] = None
    rotate: Annotated[float, Field(ge=0, le=180)] | None = None
    reuse: Annotated[int, Field(ge=1, le=100)] | None = None
    seed: int = 0


class Machine(_Data):
    """The options that only say how to get there, and may change when a run resumes."""

    device: str | None = None
    workers: Annotated[int, Field(ge=0, le=256)] | None = None
    threads: Annotated[int, Field(ge=1, le=1024)] | None = None
    fast: bool = True
    compile: bool | None = None
    check_every: Annotated[float, Field(ge=0)] | None = None
    validation_pages: Annotated[int, Field(ge=0)] | None = None
