"""A PyTorch training loop of your own, fed by the generator with no files in between.

python examples/training_loop.py [STEPS]
"""

import sys

import torch
from torch import nn
from torch.utils.data import DataLoader

import docsynth

BATCH = 4


def main(steps: int) -> None:
    slides = docsynth.Generator("slides", size="384x240")
    loader: DataLoader[docsynth.Sample] = DataLoader(
        slides[: steps * BATCH],  # type: ignore[arg-type]
        batch_size=BATCH,
        collate_fn=docsynth.collate,
        num_workers=2,
        multiprocessing_context="spawn",
    )
    classes = len(slides.profile.scheme.layer().classes)
    network = nn.Sequential(
        nn.Conv2d(3, 16, 4, stride=4),
        nn.ReLU(),
        nn.Conv2d(16, 16, 5, padding=2),
        nn.ReLU(),
        nn.ConvTranspose2d(16, classes, 4, stride=4),
    )
    optimiser = torch.optim.Adam(network.parameters(), 3e-3)
    for step, (images, masks) in enumerate(loader, 1):
        logits = network(torch.from_numpy(images).permute(0, 3, 1, 2) / 255)
        loss = nn.functional.cross_entropy(logits, torch.from_numpy(masks).long(), ignore_index=255)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        print(f"step {step}: loss {loss.item():.3f}")


if __name__ == "__main__":  # spawned workers import this file
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
