"""Training a segmenter: sources, crops, a rolling buffer of them, the step, and the run around it."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from docsynth.errors import DocsynthError, unknown
from docsynth_models.config import ModelConfig
from docsynth_models.train.settings import Machine, Settings

_EXTRA = ("torch", "onnx", "safetensors", "tensorboard")


def train_model(
    data: str | Path | Sequence[str | Path] = (),
    out: str | Path = "run",
    *,
    profile: str | Path | None = None,
    settings: Mapping[str, Any] | Sequence[str] = (),
    labels: Mapping[str, str] | None = None,
    init: str | Path | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    **options: Any,
) -> ModelConfig | None:
    """Trains a model into `out`, or resumes the run that is there, as `docsynth-train` does.

    `data` is datasets or labelled pages, and `settings` overrides keys of the `profile`. The command's other
    options are keywords of the same names. Under torchrun, only the first process gets the result.
    """
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise DocsynthError(f"training needs {missing[0]}: in the clone, run pip install '.[train]'")
    known = [name for name in (*Settings.model_fields, *Machine.model_fields) if name != "profile_settings"]
    if strange := options.keys() - known:
        raise unknown("option", min(strange), known)
    options |= {"data": data, "labels": labels or {}, "profile": profile, "profile_settings": settings}
    try:
        machine = Machine(**{name: options.pop(name) for name in Machine.model_fields if name in options})
        asked = Settings.model_validate(options | {"init": init, "steps": steps, "minutes": minutes})
    except ValidationError as error:
        first = error.errors()[0]
        raise DocsynthError(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg'].lower()}") from None

    from docsynth_models.train.run import train  # only now is torch known to be there

    return train(asked, Path(out).expanduser(), machine)
