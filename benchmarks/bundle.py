"""Makes a training run one of the bundled models: python benchmarks/bundle.py RUN NAME."""

import hashlib
from pathlib import Path

import click

from docsynth.files import write_whole
from docsynth_models.config import GRAPH, ModelConfig, model_folder
from docsynth_models.networks.export import to_onnx
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.loading import read_network


@click.command(help=__doc__)
@click.argument("run", type=click.Path(exists=True, path_type=Path))
@click.argument("name")
def bundle(run: Path, name: str) -> None:
    config = ModelConfig.read(run)
    graph = to_onnx(InferenceModel(read_network(run, config), config.scheme))
    folder = model_folder(name)
    write_whole(folder / GRAPH, graph)
    config.model_copy(update={"sha256": {GRAPH: (hashlib.sha256(graph).hexdigest(),)}}).write(folder)


if __name__ == "__main__":
    bundle()
