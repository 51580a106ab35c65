"""How well and how fast the slides of a video are found, on talks that are made up from a folder of slides.

    pip install --no-deps scenedetect
    python benchmarks/video.py changes slides/ --seed 100
    python benchmarks/video.py speed slides/ --minutes 60

Each talk is 720p H.264, in three styles: a `screen` recording with an inset and a pointer; a hand-held
`camera` with the speaker in front; and both `edited` together, with shots of the speaker alone. All have
fades, build-ups and embedded clips.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
import click
import cv2
import numpy as np
from recordings import STYLES, Show, frames, record

from docsynth.cli.running import run
from docsynth.errors import DocsynthError
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.io.listing import find_files
from docsynth_models import Segmenter
from docsynth_models.video.watching import watch

TOLERANCE = 1.5  # seconds
DETECTORS = ("ContentDetector", "AdaptiveDetector", "HashDetector")
SHORTEST_SCENE, SCENE_SIZE = 0.6, (256, 144)  # as its command has them
SEGMENT = [sys.executable, "-m", "docsynth_models.cli.segment"]


@click.group()
def main() -> None:
    cv2.setNumThreads(1)


def talk_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.argument("slides", type=click.Path(exists=True, path_type=Path)),
        click.option("--style", "styles", type=click.Choice(STYLES), multiple=True, default=STYLES),
        click.option("--seed", default=100),
        click.option("--model", default="slides"),
        click.option("--keys", default=10.0, help="The most seconds between two key frames."),
        click.option("--keep", type=Path, help="A folder in which the videos stay for later runs."),
    ]
    for option in options:
        command = option(command)
    return command


@contextmanager
def studio(slides: Path, keep: Path | None) -> Iterator[Callable[..., tuple[Path, list[float]]]]:
    """Gives a function that records a talk, and returns its file and the times of its slides."""
    files = find_files([slides], IMAGE_SUFFIXES)
    if len(files) < 2:
        raise DocsynthError(f"{slides} has fewer than two images of slides")

    def talk(
        style: str, seed: int, seconds: float, pace: float, rate: int, keys: float
    ) -> tuple[Path, list[float]]:
        rng = np.random.default_rng([seed, STYLES.index(style)])
        show = Show(files, seconds, pace, rng)
        path = folder / f"{slides.name}-{style}-{seed}-{seconds:g}-{pace:g}-{rate}-{keys:g}.mp4"
        if not path.exists():
            record(folder / "partial.mp4", frames(style, show, seconds, rate, rng), rate, keys)
            (folder / "partial.mp4").rename(path)
        return path, show.changes

    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        yield talk


def hits(found: list[float], true: list[float]) -> int:
    """How many true changes have a found one near them, each of which serves once."""
    left = list(true)
    for second in found:
        if near := [change for change in left if abs(change - second) <= TOLERANCE]:
            left.remove(near[0])
    return len(true) - len(left)


def scene_changes(path: Path) -> dict[str, list[float]]:
    """What each of PySceneDetect's detectors finds with its defaults."""
    import scenedetect

    video = scenedetect.open_video(str(path))
    shortest = max(round(SHORTEST_SCENE * video.frame_rate), 1)
    detectors = {name: getattr(scenedetect, name)(min_scene_len=shortest) for name in DETECTORS}
    cuts: dict[str, list[Any]] = {name: [] for name in DETECTORS}
    while (frame := video.read()) is not False:  # its SceneManager would decode the video for each
        small = cv2.resize(frame, SCENE_SIZE)
        for name, detector in detectors.items():
            cuts[name] += detector.process_frame(video.position, small)
    return {name: [cut.seconds for cut in cuts[name]] for name in DETECTORS}


@main.command()
@talk_options
@click.option("--talks", default=4, help="Of each style.")
@click.option("--minutes", default=3.0, help="Of each talk.")
@click.option("--rate", default=25, help="Frames a second.")
def changes(
    slides: Path, styles: list[str], seed: int, model: str, keys: float, keep: Path | None,
    talks: int, minutes: float, rate: int,
) -> None:  # fmt: skip
    """Precision and recall of the changes of slide, beside PySceneDetect's."""
    segmenter = Segmenter(model, threads=1)
    counts: dict[tuple[str, str], Any] = {}
    with studio(slides, keep) as talk:
        for style in styles:
            for own_seed in range(seed, seed + talks):
                path, (_, *true) = talk(style, own_seed, 60 * minutes, 9, rate, keys)
                times = [shown.page.time for shown in watch(path, segmenter.segment).slides]
                found = {
                    "docsynth": [second for second in times if second > TOLERANCE],
                    **scene_changes(path),
                }
                for name, seconds in found.items():
                    for row in style, "all":
                        new = np.array([hits(seconds, true), len(seconds), len(true)])
                        counts[row, name] = counts.get((row, name), 0) + new
    print(
        "| precision / recall | changes | " + " | ".join(found) + " |\n" + "| --- " * (len(found) + 2) + "|"
    )
    for row in *styles, "all":
        scores = (counts[row, name] for name in found)
        cells = [f"{right / max(told, 1):.3f} / {right / true:.3f}" for right, told, true in scores]
        print(f"| {row} | {counts[row, 'docsynth'][2]} | " + " | ".join(cells) + " |")


def repeat(path: Path, out: Path, times: int) -> None:
    """Copies a video's packets again and again, which is far quicker than recording more."""
    with av.open(path) as first, av.open(out, "w") as file:
        stream = file.add_stream_from_template(first.streams.video[0])
        length = first.streams.video[0].duration or 0
        for turn in range(times):
            with av.open(path) as source:
                for packet in source.demux(video=0):
                    if packet.pts is not None and packet.dts is not None:
                        packet.pts += turn * length
                        packet.dts += turn * length
                        packet.stream = stream
                        file.mux(packet)


def decoding_time(path: Path) -> float:
    began = time.process_time()
    with av.open(path) as file:
        file.streams.video[0].codec_context.thread_count = 1
        for _ in file.decode(video=0):
            pass
    return time.process_time() - began


def command_cost(path: Path, out: Path, model: str) -> tuple[float, float]:
    """The CPU seconds and the most megabytes of `docsynth-segment`, from its start to its end."""
    arguments = [str(path), "--model", model, "--device", "cpu", "--workers", "1", "--out", str(out)]
    command = subprocess.Popen([*SEGMENT, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise DocsynthError(f"docsynth-segment failed on {path}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


@main.command()
@talk_options
@click.option("--minutes", default=60, help="Of the video.")
@click.option("--recorded", default=4, help="The minutes that are recorded, and then repeated.")
@click.option("--pace", default=40.0, help="The mean seconds of a slide.")
def speed(
    slides: Path, styles: list[str], seed: int, model: str, keys: float, keep: Path | None,
    minutes: int, recorded: int, pace: float,
) -> None:  # fmt: skip
    """CPU time and memory of docsynth-segment, beside just decoding every frame. Both use one thread."""
    print("| | minutes | slides | decoding | docsynth-segment | ratio | memory |\n" + "| --- " * 7 + "|")
    turns = max(minutes // recorded, 1)
    with studio(slides, keep) as talk:
        for style in styles:
            with tempfile.TemporaryDirectory() as scratch:
                path, out = Path(scratch, "talk.mp4"), Path(scratch, "found")
                repeat(talk(style, seed, 60 * recorded, pace, 25, keys)[0], path, turns)
                decoding, (seconds, memory) = decoding_time(path), command_cost(path, out, model)
                cells = f"{decoding:.1f} s | {seconds:.1f} s | {seconds / decoding:.2f} | {memory:.0f} MB"
                print(
                    f"| {style} | {turns * recorded} | {len(list(out.glob('*.json')))} | {cells} |",
                    flush=True,
                )


if __name__ == "__main__":
    run(main, "benchmarks/video.py")
