"""`docsynth-train`."""

from pathlib import Path
from typing import Any, NoReturn

import click

from docsynth.cli.options import PATH, label_option
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.cli.running import run, typed
from docsynth_models.networks.catalogue import CATALOGUE
from docsynth_models.notices import printing_notices

_CLEAR_DIFFERENCE = 0.003


@click.command("docsynth-train", no_args_is_help=True)
@click.argument("data", nargs=-1)
@click.option(
    "--profile", multiple=True, metavar="NAME|FILE", help="Train on pages straight from the generator."
)
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Override a profile key.")
@click.option(
    "--weights", metavar="W,W...", help="The weight of each DATA, then each profile's.  [default: equal]"
)
@click.option("--validation", metavar="DATA", help="[default: a val split, or pages held out]")
@label_option
@click.option("--scheme", metavar="NAME|FILE", help="The masks to learn.  [default: from the data]")
@click.option(
    "--material",
    metavar="slides|print|other",
    help="What the model is for. One of slides reads a PDF's text layer.  [default: from the data or --init]",
)
@click.option(
    "--direction", metavar="ltr|rtl", help="The order of columns.  [default: that of --init, or ltr]"
)
@click.option("--model", metavar="NAME", help=f"{', '.join(CATALOGUE)}.  [default: the recipe's, slim]")
@click.option(
    "--recipe",
    default="default",
    metavar="NAME",
    help="default, paper (the STSN paper's) or historical-paper.",
)
@click.option("--init", metavar="MODEL", help="Start from a bundled model or an earlier run.")
@click.option("--pretrained/--no-pretrained", default=True, help="Fetch ImageNet weights for dhsegment.")
@click.option(
    "--steps",
    type=int,
    help="The budget in steps.  [default: 20,000; to tune, 2,000 (600 without labels) or 8 minutes]",
)
@click.option("--minutes", type=float, help="The budget in minutes.")
@click.option("--out", default="run", show_default=True, type=PATH, metavar="RUN", help="The model's folder.")
@click.option("--batch", type=int, help="Crops in a step, for each process.  [default: 8; 2 on a CPU]")
@click.option("--rate", type=float, help="The peak learning rate.  [default: the recipe's]")
@click.option("--megapixels", type=float, help="The size at which the model sees pages.")
@click.option("--crop", metavar="WxH", help="Train on random crops of this size, in multiples of 32.")
@click.option("--rotate", type=float, metavar="DEGREES", help="[default: 2 for real pages, else 0]")
@click.option("--reuse", type=int, help="Crops from each page.  [default: 1 for slides, else 4]")
@click.option("--seed", default=0, show_default=True)
@click.option("--device", metavar="D", help="cpu, cuda, cuda:N or mps.  [default: cuda if it works]")
@click.option("--workers", type=int, help="Processes that load pages; 0 loads them between steps.")
@click.option("--threads", type=int, help="CPU threads for the network.")
@click.option("--fast/--plain", default=True, help="--plain is float32, with none of the speed-ups.")
@click.option("--compile/--no-compile", default=None, help="[default: on a GPU, if the budget repays it]")
@click.option(
    "--check-every", type=float, metavar="SECONDS", help="Between checkpoints.  [default: 60 or more]"
)
@click.option("--validation-pages", type=int, help="How many are scored at each checkpoint.")
@printing_notices()
def command(out: Path, weights: str | None, labels: tuple[str, ...], **options: Any) -> int:
    """Train a segmenter on docsynth datasets, on other tools' labels, or straight from the generator.

    With --init, DATA may also be scans without labels, to which the model is then adapted.

    Run the same command again to resume it.
    """
    from docsynth.formats import Renaming
    from docsynth.io.omissions import Omissions
    from docsynth.memory import keep_freed_memory
    from docsynth.parallel.setup import prepare_command
    from docsynth_models.train import train_model

    prepare_command()
    keep_freed_memory()
    omissions = Omissions(on_skip=print_skip)
    config = train_model(
        out=out,
        labels=Renaming.parse(labels).names,
        weights=weights.split(",") if weights else (),
        omissions=omissions,
        **options,
    )
    if config:  # under torchrun, only the main process has one
        _print_result(config.training, out)
    return print_counts(omissions)


def _print_result(record: dict[str, Any], out: Path) -> None:
    click.echo(f"{record['steps']:,} steps in {record['seconds'] / 60:.1f} minutes; the model is in {out}")
    if scores := record["validation"]:
        click.echo(f"Validation: {_listed(scores)}")
    comparison = record.get("comparison")
    if comparison:
        click.echo(f"Before: {_listed(comparison['old'])}")
        click.echo(_verdict(record["settings"]["init"], new=scores, **comparison))
    if comparison and comparison["real"] and _gain(comparison["old"], scores) <= -_CLEAR_DIFFERENCE:
        click.echo(f"Keep using {record['settings']['init']}, or correct more pages and train again.")
    else:
        click.echo(f"Use it: docsynth-segment PAGES --model {typed(out)} --out found")


def _listed(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {score:.3f}" for name, score in scores.items())


def _measure(scores: dict[str, float]) -> str:
    """Lines decide, since a few pages have so few regions that one page number would outweigh them all."""
    return next(name for name in ("baseline F", "all H", "score") if name in scores)


def _gain(old: dict[str, float], new: dict[str, float]) -> float:
    return new[_measure(new)] - old[_measure(new)]


def _verdict(init: str, pages: int, real: bool, old: dict[str, float], new: dict[str, float]) -> str:
    """Says whether a tuned model is better than the one that it began as."""
    gain = _gain(old, new)
    if abs(gain) < _CLEAR_DIFFERENCE:
        verdict = f"The new model is about as good as {init}"
    else:
        verdict = f"The new model is {'better' if gain > 0 else 'worse'} than {init}"
    measure = _measure(new)
    scores = f"its {measure} is {new[measure]:.3f} against {old[measure]:.3f}"
    if real:
        return f"{verdict}: {scores} on {pages} of your pages that it did not learn from."
    advice = "To compare them on your own pages, give some labelled ones as --validation."
    return f"{verdict} on {pages} generated pages: {scores}. {advice}"


def main() -> NoReturn:
    run(command, "docsynth-train")


if __name__ == "__main__":
    main()
