"""`docsynth-eval`."""

import json
from pathlib import Path

import click

from docsynth.cli.options import PATH, label_option
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.cli.running import run
from docsynth_models.cli.inference import keep_tesseract_to_one_thread, model_options


@click.command(no_args_is_help=True)
@click.argument("data")
@click.option("--model", metavar="NAME|RUN", help="Score a bundled model, or a training run's folder.")
@click.option(
    "--predictions", type=PATH, help="Score stored results: text, or any format that DATA can have."
)
@click.option("--lang", metavar="LANG", help="With --model, also read the lines and score their text.")
@click.option("--split", metavar="NAME", help="One split of a generated dataset.  [default: all]")
@label_option
@click.option(
    "--scheme", metavar="NAME", help="The mask scheme to score by.  [default: the model's or the data's]"
)
@click.option("--icdar", is_flag=True, help="DetEval by the ICDAR competitions' rules: merges cost nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option("--worst", type=PATH, metavar="FILE.png", help="Draw the worst pages on one sheet.")
@model_options
def evaluate(
    data: str,
    model: str | None,
    predictions: Path | None,
    lang: str | None,
    split: str | None,
    labels: tuple[str, ...],
    scheme: str | None,
    icdar: bool,
    as_json: bool,
    worst: Path | None,
    device: str | None,
    workers: int | None,
    settings: tuple[str, ...],
) -> int:
    """Score a model or its predictions against DATA: a generated dataset, COCO, PAGE, ALTO or ICDAR."""
    if (model is None) == (predictions is None):
        raise click.UsageError("give either --model or --predictions")
    if predictions and (device or settings):
        raise click.UsageError("--device and --set need --model")

    from docsynth.formats import Renaming
    from docsynth.io.output_file import PICTURE_SUFFIXES, check_place, save_picture
    from docsynth.parallel.setup import prepare_command
    from docsynth.profile.sources import parse_setting
    from docsynth_models import evaluation

    prepare_command()
    if lang:
        keep_tesseract_to_one_thread()
    if worst:
        check_place(worst, PICTURE_SUFFIXES)
    done = evaluation.evaluate(
        data,
        model,
        predictions=predictions,
        lang=lang,
        split=split,
        labels=Renaming.parse(labels).names,
        scheme=scheme,
        icdar=icdar,
        device=device,
        workers=workers,
        decoding=dict(map(parse_setting, settings)),
        on_skip=print_skip,
    )
    click.echo(json.dumps(done.result) if as_json else done)
    if worst:
        save_picture(done.worst_sheet(), worst)
    return print_counts(done)


def main() -> None:
    run(evaluate, "docsynth-eval")


if __name__ == "__main__":
    main()
