"""How often generated pages come out in their true reading order, from their true regions and from the image.

    python benchmarks/order.py --profile historical --model historical
    python benchmarks/order.py --profile slides --model slides --every-page

Only pages with columns side by side count, unless --every-page is given.
"""

import random
from dataclasses import replace
from itertools import count, islice
from statistics import fmean

import click

from docsynth import Generator, Page
from docsynth_models import Segmenter
from docsynth_models.metrics.order import has_columns, order_agreement
from docsynth_models.order import order_page


def shuffled(page: Page) -> Page:
    rng = random.Random(0)
    regions = [replace(region, lines=rng.sample(region.lines, len(region.lines))) for region in page.regions]
    return replace(page, regions=rng.sample(regions, len(regions)))


@click.command(help=__doc__)
@click.option("--profile", default="historical", show_default=True)
@click.option("--model", default="historical", show_default=True)
@click.option("--pages", default=50, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--every-page", is_flag=True)
def main(profile: str, model: str, pages: int, seed: int, every_page: bool) -> None:
    generator = Generator(profile, seed)
    segmenter = Segmenter(model)
    samples = (generator[index] for index in count())
    taus: dict[str, list[float]] = {"true regions": [], "image": []}
    for sample in islice((one for one in samples if every_page or has_columns(one.page)), pages):
        found = {"true regions": order_page(shuffled(sample.page)), "image": segmenter.segment(sample.image)}
        for source, page in found.items():
            if agreement := order_agreement(sample.page, page):
                taus[source].append(agreement.tau)
    for source, scores in taus.items():
        print(
            f"from the {source}: tau {fmean(scores):.3f}, wholly right on {scores.count(1)} of {len(scores)}"
        )


if __name__ == "__main__":
    main()
