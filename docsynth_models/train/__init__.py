"""Training a segmenter.

Settings and sources make a plan. `data` turns the sources into batches, a learner takes a step on each with
the `engine`, and the loop validates and writes to `output`. `run` puts these together.
"""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from docsynth.errors import DocsynthError, unknown
from docsynth.files import user_path
from docsynth.io.omissions import Omissions, warn
from docsynth_models.config import ModelConfig
from docsynth_models.train.settings import Machine, Settings

_EXTRA = ("torch", "matplotlib", "onnx", "safetensors", "tensorboard")


def train_model(
    data: str | Path | Sequence[str | Path] = (),
    out: str | Path = "run",
    *,
    profile: str | Path | Sequence[str | Path] | None = None,
    settings: Mapping[str, Any] | Sequence[str] = (),
    labels: Mapping[str, str] | None = None,
    init: str | Path | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    omissions: Omissions | None = None,
    **options: Any,
) -> ModelConfig | None:
    """Trains a model into `out`, or resumes the run that is there, as `docsynth-train` does.

    Args:
        data: Datasets that docsynth generated, or other tools' labelled pages.
        out: The run's folder, which is also the model's.
        profile: One or more profiles, by name or file, to train on pages straight from the generator.
        settings: Overrides keys of each profile.
        labels: Renames the classes of real pages.
        init: A bundled model's name or an earlier run, to start from.
        steps, minutes: The budget. Given both, the first to end decides.
        omissions: Is told what is left out. By default, each page that cannot be read gets a warning.

    Keyword Args:
        weights: How often each of `data`, and then each profile, is drawn from.
        validation: The pages to validate on; by default a `val` split, or pages that are held out.
        scheme: The masks to learn, as a bundled scheme's name or a TOML file; by default the data's.
        material: What the model is for: `slides`, `print` or `other`.
        direction: The way in which columns are read: `ltr` or `rtl`.
        model: The network's name; by default the recipe's.
        recipe: `default`, `paper` or `historical-paper`.
        pretrained: Whether a network with a backbone fetches ImageNet's weights for it.
        batch: The crops in a step, for each process.
        rate: The peak learning rate.
        megapixels: The size at which the model sees pages.
        crop: The size of random crops in multiples of 32, as `384` or `"768x480"`.
        rotate: The most degrees by which a page is turned.
        reuse: The crops that are cut from each page.
        seed: Decides the first weights, the pages and their order.
        device: `cpu`, `cuda`, `cuda:N` or `mps`; by default a CUDA GPU if one works.
        workers: The processes that load pages. With 0, they are loaded between steps.
        threads: The CPU threads of the network.
        fast: If false, it trains in float32, with no packing, CUDA graph or Winograd convolution.
        compile: Whether to use `torch.compile`; by default on a GPU, if the budget repays it.
        check_every: The seconds between checkpoints.
        validation_pages: How many pages are scored at each checkpoint.

    Returns:
        The contents of model.json. Under torchrun, every process but the first gets None.

    Example:
        model = train_model("labelled", "tuned", init="historical", minutes=5)
    """
    missing = [name for name in _EXTRA if find_spec(name) is None]
    if missing:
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
        option = str(first["loc"][0]).replace("_", "-")
        raise DocsynthError(f"--{option}: {first['msg'].lower()}") from None

    from docsynth_models.train.run import train  # only now is torch known to be there

    return train(asked, user_path(out), machine, omissions or Omissions(on_skip=warn))
