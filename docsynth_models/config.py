"""model.json: all that a trained network needs besides its weights."""

import hashlib
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from docsynth.errors import DocsynthError, first_problem, trying, unknown
from docsynth.files import read_text, user_path, write_whole
from docsynth.io.versioned import read_versioned
from docsynth.labels import SLIDE_LINES
from docsynth.masks import Scheme

FORMAT = 2
CONFIG = "model.json"
WEIGHTS = "model.safetensors"
GRAPH = "model.onnx"
_BUNDLED = Path(__file__).parent / "weights"

Fraction = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0)]
Material = Literal["slides", "print", "other"]
Lines = Literal["boxes", "baselines", "none"]
ReadingDirection = Literal["ltr", "rtl"]


class _Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Task(_Settings):
    """What a model is for."""

    material: Material
    """A model of slides tells titles from bullets, and takes a PDF's lines from its text layer."""
    lines: Lines
    """How it finds lines. Baselines come with the type's size, to which a page is rescaled."""
    direction: ReadingDirection = "ltr"
    """The way in which columns are read, unless the lines tell."""

    @staticmethod
    def of_format_1(scheme: Scheme) -> "Task":
        """The task that a model had when model.json could not state it."""
        lines = lines_of(scheme)
        if lines == "baselines":
            return Task(material="print", lines=lines)
        labels = scheme.painted_labels("core" if scheme.paints("core") else "line")
        return Task(material="slides" if labels == {*SLIDE_LINES} else "other", lines=lines)


def lines_of(scheme: Scheme) -> Lines:
    """How a model that learns this scheme finds lines: by the part of them that its masks show."""
    if scheme.paints("baseline"):
        return "baselines"
    return "boxes" if scheme.paints("core") or scheme.paints("line") else "none"


class Preprocessing(_Settings):
    """The scale at which a model sees pages."""

    area: Annotated[int, Field(ge=16 * 16, le=4096 * 4096)] = 768 * 480
    """The pixel count that pages are scaled to, keeping their proportions."""
    x_height: tuple[Annotated[float, Field(gt=0)], Annotated[float, Field(gt=0)]] = (6.0, 15.0)
    """The sizes of body type, in pixels, that a baseline model reads well. Other pages are rescaled."""

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        """The width and height at which the model sees a page of this size."""
        factor = math.sqrt(self.area / (width * height))
        return max(1, round(width * factor)), max(1, round(height * factor))


class Decoding(_Settings):
    """How probability maps become lines and regions."""

    threshold: Fraction = 0.5
    """The probability from which a pixel counts."""
    vote: Literal["probability", "area"] = "probability"
    """Whether the classes of a line pool their probabilities, or are thresholded alone and compare areas."""
    min_score: Fraction = 0.7
    """The mean probability below which a line or region is dropped."""
    min_short_score: Fraction = 0.85
    """The same for a baseline of only a few letters."""
    min_height: Fraction = 0.0
    """The least height of a boxed line, as a fraction of the page's."""
    min_area: Fraction = 0.0
    """The least area of a boxed line, as a fraction of the page's."""
    max_space: Amount = 0.3
    """The widest space that a boxed line is joined across, in line heights. With 0 none is joined."""
    fit_borders: bool = True
    """Whether a core grows by the border predicted round it, or by the fraction that the scheme took off."""
    min_region: Fraction = 0.0002
    """The area of the smallest picture or other region, as a fraction of the page's."""
    max_gap: Amount = 2.0
    """The widest break that a baseline is joined across, in x-heights."""
    min_bridge: Fraction = 0.9
    """The probability that a baseline needs, where it crosses a gap between columns, to stay whole."""
    max_sliver: Fraction = 0.15
    """The widest strip of a facing page whose lines are dropped, as a fraction of the image's width."""
    min_seen: Fraction = 0.25
    """The fraction of a faint page's lines that must show before its contrast is stretched."""
    pictures: Literal["box", "outline"] = "box"
    """A rotated box, or an outline that follows the predicted pixels."""
    blocks: Literal["lines", "outline"] = "lines"
    """A text block drawn close round its lines, or one that follows the predicted pixels."""

    def changed(self, settings: Mapping[str, Any]) -> "Decoding":
        """A copy with these settings, which are checked."""
        if strange := settings.keys() - Decoding.model_fields.keys():
            raise unknown("decoding setting", min(strange), Decoding.model_fields)
        try:
            return Decoding(**{**self.model_dump(), **settings})
        except ValidationError as error:
            raise DocsynthError(f"bad decoding setting: {first_problem(error)}") from None


PAPER_DECODING = Decoding(
    threshold=0.2,
    vote="area",
    min_score=0,
    min_short_score=0,
    min_height=0.015,
    min_area=0.001,
    max_space=0,
    fit_borders=False,
)


class ModelConfig(_Settings):
    """The contents of model.json."""

    format: int = FORMAT
    network: str
    scheme: Scheme
    task: Task
    levels: Annotated[int, Field(ge=1)] = 1
    """How many resolutions the network predicts at."""
    preprocessing: Preprocessing = Preprocessing()
    decoding: Decoding = Decoding()
    training: dict[str, Any] = {}
    """A free record of how the model was made."""
    sha256: dict[str, tuple[str, ...]] = {}
    """The hash of each file of weights. While a checkpoint replaces the file, it has two."""

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, data: Any) -> Any:
        """Gives a model of format 1 its task. Any later format must state one."""
        if not isinstance(data, dict) or data.get("format") != 1 or "task" in data or "scheme" not in data:
            return data
        return data | {"format": FORMAT, "task": Task.of_format_1(Scheme.model_validate(data["scheme"]))}

    @staticmethod
    def read(folder: Path) -> "ModelConfig":
        """Reads the model.json in a folder, of this format or an earlier one."""
        path = folder / CONFIG
        try:
            return ModelConfig.model_validate(read_versioned(read_text(path), path, FORMAT))
        except ValidationError as error:
            raise DocsynthError(f"{path} does not describe a model: {first_problem(error)}") from None

    @property
    def weights_name(self) -> str:
        """The file that torch loads. A bundled model stores its weights once, in its graph."""
        return GRAPH if self.sha256.keys() == {GRAPH} else WEIGHTS

    def read_checked(self, path: Path) -> bytes:
        """The bytes of one of the model's files, if they are those that it was saved with."""
        if not path.is_file():
            raise DocsynthError(f"{path.parent} is not a whole model: it has no {path.name}")
        with trying(f"read {path}"):
            data = path.read_bytes()
        if path.name not in self.sha256 or hashlib.sha256(data).hexdigest() in self.sha256[path.name]:
            return data
        latest = ModelConfig.read(path.parent)  # a run may have made a checkpoint since this one was read
        if latest.sha256 != self.sha256 and (latest.network, latest.scheme) == (self.network, self.scheme):
            return latest.read_checked(path)
        raise DocsynthError(f"{path} is damaged, or is another model's: {CONFIG} has another SHA-256")

    def write(self, folder: Path) -> None:
        """Writes the folder's model.json atomically."""
        write_whole(folder / CONFIG, self.model_dump_json(indent=2).encode() + b"\n")


def bundled_models() -> list[str]:
    """The names of the models that come with docsynth."""
    return sorted(path.parent.name for path in _BUNDLED.glob(f"*/{CONFIG}"))


def model_folder(name_or_path: str | Path) -> Path:
    """Finds the folder of a model.

    Args:
        name_or_path: A bundled model's name, or a training run. A run named like the former is `./NAME`.
    """
    names = bundled_models()
    if name_or_path in names:
        return _BUNDLED / name_or_path
    folder = user_path(name_or_path)
    if (folder / CONFIG).is_file():
        return folder
    if folder.is_dir():
        raise DocsynthError(f"{folder} is not a model: it has no {CONFIG}")
    others = f"or one of {', '.join(names)}" if names else "as this installation has no bundled models"
    raise DocsynthError(f"no model {str(name_or_path)!r}; name a folder that docsynth-train wrote, {others}")
