"""Boxes and instance masks in a PyTorch DataLoader, as torchvision's Mask R-CNN and Faster R-CNN take them.

python examples/detector_data.py [DATASET]

Without a dataset, the pages come straight from the generator.
"""

import sys

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

import docsynth

CLASSES = ("background", "paragraph", "heading", "table", "picture", "frame")
PAINT = {"class": "object", "part": "region"}
ONE_OBJECT = docsynth.Scheme.model_validate(
    {"layers": [{"name": "mask", "classes": ["background", "object"], "paint": [PAINT]}]}
)

Samples = docsynth.Dataset | docsynth.Excerpt
Target = dict[str, Tensor]


class Regions(Dataset[tuple[Tensor, Target]]):
    """Each page as a 3 x H x W image from 0 to 1, with the `boxes`, `labels` and `masks` of its regions."""

    def __init__(self, samples: Samples) -> None:
        self.samples = samples

    def __len__(self) -> int:
        return len(self.samples)

    def __getitem__(self, index: int) -> tuple[Tensor, Target]:
        sample = self.samples[index]
        page = sample.page
        regions = [region for region in page.regions if region.label in CLASSES]
        boxes = torch.empty(len(regions), 4)  # left, top, right and bottom; a blank page has no rows
        labels = torch.empty(len(regions), dtype=torch.int64)
        masks = torch.empty(len(regions), page.height, page.width, dtype=torch.uint8)
        for row, region in enumerate(regions):
            boxes[row] = torch.tensor(docsynth.Box.around(region.polygon))
            labels[row] = CLASSES.index(region.label)
            masks[row] = torch.from_numpy(docsynth.draw_mask(page.with_regions([region]), ONE_OBJECT))
        image = torch.from_numpy(sample.image).permute(2, 0, 1) / 255
        return image, {"boxes": boxes, "labels": labels, "masks": masks}


def collate(batch: list[tuple[Tensor, Target]]) -> tuple[list[Tensor], list[Target]]:
    """Pages differ in their size and their number of objects, so a batch is two lists."""
    return [image for image, _ in batch], [target for _, target in batch]


def main(samples: Samples) -> None:
    loader = DataLoader(Regions(samples), batch_size=4, num_workers=2, collate_fn=collate)
    for images, targets in loader:
        # A detector's step goes here: sum(model(images, targets).values()).backward()
        print(f"{len(images)} pages, {sum(len(target['boxes']) for target in targets)} objects")


if __name__ == "__main__":  # a DataLoader's workers may import this file
    main(docsynth.open(sys.argv[1]) if sys.argv[1:] else docsynth.Generator("historical", size=800)[:16])
