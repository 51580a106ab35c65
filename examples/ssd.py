"""Train torchvision's SSD300 on a COCO export, as in the first experiment of Paetzel and Bluhm.

docsynth generate --profile historical-paper --count 1000 --out pages
docsynth export pages --to coco --level regions --out coco
python examples/ssd.py coco [COCO_TO_SCORE]...

It needs the `vision` extra. An export with several splits is named by a file: coco/annotations_train.json.
"""

import contextlib
import io
import math
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import torch
from safetensors import safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torchvision.datasets import CocoDetection
from torchvision.models.detection.ssd import SSD, ssd300_vgg16
from torchvision.transforms.functional import pil_to_tensor
from tqdm import tqdm

from docsynth.cli.running import run
from docsynth.errors import DocsynthError
from docsynth.files import write_whole
from docsynth.formats.labels import TEXT_BLOCKS
from docsynth.geometry import Box
from docsynth_models.metrics.detection import Item, average_precisions
from docsynth_models.networks import find_device
from docsynth_models.networks.weights import fetch_pretrained
from docsynth_models.train.learner import has_bfloat16

CLASSES = ("background", "text block", "frame", "picture")
CLASS_OF = dict.fromkeys(TEXT_BLOCKS, 1) | {"frame": 2, "picture": 3, "ornament": 3}
SIDE = 300
RATE = 1e-3
WARM_UP_STEPS = 20
DEVICE = find_device(None)
mixed_precision = partial(torch.autocast, DEVICE.type, torch.bfloat16, has_bfloat16(DEVICE))


class Page(NamedTuple):
    """A page, squeezed into the network's square, which changes no IoU."""

    pixels: Tensor
    boxes: Tensor
    labels: Tensor
    ignored: list[Box]


def read(coco: Path, name: Path | None = None) -> list[Page]:
    """Reads a COCO export. Messages call it `name`, if the export itself means nothing to the user."""
    file = coco / "annotations.json" if coco.is_dir() else coco
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # pycocotools narrates every step
            dataset = CocoDetection(file.parent, file)
        if any(kind.get("supercategory") in ("line", "word") for kind in dataset.coco.cats.values()):
            raise DocsynthError(f"{coco} holds lines or words; export it with --level regions")
        pages = []
        for image, objects in dataset:
            boxes, labels, ignored = [], [], []
            for item in objects:
                box = Box.at(*(v * SIDE / side for v, side in zip(item["bbox"], image.size * 2, strict=True)))
                if not all(map(math.isfinite, box)) or min(box.width, box.height) < 0:
                    raise ValueError(f"annotation {item['id']} has the box {item['bbox']}")
                label = CLASS_OF.get(dataset.coco.cats[item["category_id"]]["name"])
                if item.get("iscrowd"):
                    ignored.append(box)
                elif label and box.width > 0 and box.height > 0:
                    boxes.append(box)
                    labels.append(label)
            pixels = pil_to_tensor(image.resize((SIDE, SIDE)))
            pages.append(Page(pixels, torch.tensor(boxes).view(-1, 4), torch.tensor(labels).long(), ignored))
    except (OSError, ValueError, KeyError, TypeError, AssertionError) as error:
        raise DocsynthError(f"cannot read {coco} as a COCO export: {error}") from None
    if not any(len(page.labels) for page in pages):
        raise DocsynthError(f"{name or coco} has no text blocks, frames or pictures")
    return pages


def build(pretrained: bool) -> SSD:
    # torchvision's usual normalisation for SSD suits other weights, which came from Caffe.
    imagenet = {"image_mean": [0.485, 0.456, 0.406], "image_std": [0.229, 0.224, 0.225]}
    model = ssd300_vgg16(num_classes=len(CLASSES), weights_backbone=None, **imagenet)
    if pretrained:
        convolutions = [layer for layer in model.backbone.modules() if isinstance(layer, nn.Conv2d)]
        with safe_open(fetch_pretrained("timm/vgg16.tv_in1k"), "pt") as vgg:
            places = (0, 2, 5, 7, 10, 12, 14, 17, 19, 21, 24, 26, 28)  # SSD's own layers follow these
            for at, layer in zip(places, convolutions, strict=False):
                layer.load_state_dict({k: vgg.get_tensor(f"features.{at}.{k}") for k in ("weight", "bias")})
        model.backbone.features[:10].requires_grad_(False)  # the first two stages
    for part in (model.backbone, model.head):  # or anchors and boxes would be rounded to bfloat16 too
        part.register_forward_hook(lambda _, __, maps: {name: one.float() for name, one in maps.items()})
    return model.to(DEVICE, memory_format=torch.channels_last)


def train(pages: list[Page], epochs: float, batch: int, pretrained: bool) -> SSD:
    torch.manual_seed(0)
    model = build(pretrained).train()
    optimiser = torch.optim.SGD(model.parameters(), RATE, momentum=0.9, fused=True)
    warm_up = torch.optim.lr_scheduler.LinearLR(optimiser, 0.1, total_iters=WARM_UP_STEPS)
    order = [page for _ in range(math.ceil(epochs)) for page in torch.randperm(len(pages)).tolist()]
    order = order[: round(epochs * len(pages))]
    for start in (progress := tqdm(range(0, len(order), batch), unit="step", disable=None)):
        loss = batch_loss(model, [pages[index] for index in order[start : start + batch]])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(model.parameters(), 10)
        optimiser.step()
        warm_up.step()
        progress.set_postfix(loss=f"{loss.item():.2f}")
    return model.eval()


def batch_loss(model: SSD, pages: list[Page]) -> Tensor:
    """Gives SSD's loss. It cannot leave an area out, so here `ignore` regions count as background."""
    targets = [{"boxes": page.boxes.to(DEVICE), "labels": page.labels.to(DEVICE)} for page in pages]
    with mixed_precision():
        losses = model([page.pixels.to(DEVICE) / 255 for page in pages], targets)
    return torch.stack([*losses.values()]).sum()


@torch.no_grad()
def score(model: SSD, pages: list[Page]) -> dict[str, dict[str, float]]:
    """AP50 and AP80 of each class that the pages have."""
    truth, found = [], []
    for number, page in enumerate(pages):
        for box, label in zip(page.boxes.tolist(), page.labels, strict=True):
            truth.append(Item(number, CLASSES[label], Box(*box)))
        truth += [Item(number, name, box, crowd=True) for box in page.ignored for name in CLASSES[1:]]
        with mixed_precision():
            [seen] = model.eval()([page.pixels.to(DEVICE) / 255])
        for box, label, sure in zip(*(seen[k].tolist() for k in ("boxes", "labels", "scores")), strict=True):
            found.append(Item(number, CLASSES[label], Box(*box), sure))
    scores = average_precisions(truth, found)
    return {name: scores[name] for name in CLASSES if name in scores}


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1), context_settings={"show_default": True})
@click.argument("coco", type=click.Path(exists=True, path_type=Path))
@click.argument("to_score", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--epochs", type=click.FloatRange(0, 10_000), default=150.0, help="Fractions are allowed.")
@click.option("--batch", type=click.IntRange(1), default=8, help="Pages in a step.")
@click.option("--pretrained/--no-pretrained", default=True, help="Start from ImageNet's VGG16.")
@click.option("--out", type=click.Path(path_type=Path), default="ssd.safetensors", help="For the weights.")
def main(coco: Path, to_score: list[Path], epochs: float, batch: int, pretrained: bool, out: Path) -> None:
    if out.exists() or not out.parent.is_dir():
        raise DocsynthError(f"--out must be a new file in a folder that exists, not {out}")
    tests = {export: read(export) for export in to_score}  # a bad one should not wait for the end of training
    model = train(read(coco), epochs, batch, pretrained)
    write_whole(out, save({name: weights.contiguous() for name, weights in model.state_dict().items()}))
    for export, pages in tests.items():
        scores = score(model, pages)
        scores["mean"] = {key: fmean(row[key] for row in scores.values()) for key in ("AP50", "AP80")}
        click.echo(f"{export}\n{'':12}  AP50   AP80")
        for name, row in scores.items():
            click.echo(f"  {name:10} {row['AP50']:.3f}  {row['AP80']:.3f}")


if __name__ == "__main__":
    run(main, "ssd.py")
