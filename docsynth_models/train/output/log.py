"""A run's figures: as JSON lines, for TensorBoard, and as pictures."""

import json
from contextlib import suppress
from pathlib import Path

from torch.utils.tensorboard import SummaryWriter

from docsynth.errors import trying
from docsynth.files import write_whole
from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_png
from docsynth_models.train.output.curves import VALIDATION, Record, draw_curves

METRICS = "metrics.jsonl"
CURVES = "curves.png"
PREDICTIONS = "predictions.png"


class Log:
    """The log of a run that is at `steps`. What a killed run recorded after that is dropped."""

    def __init__(self, folder: Path, steps: int) -> None:
        self._folder = folder
        self._writing = f"write to {folder}"
        with trying(self._writing):
            self._records = [record for record in _read(folder / METRICS) if record["step"] <= steps]
            write_whole(folder / METRICS, b"".join(map(_line, self._records)))
            self._board = SummaryWriter(str(folder / "tensorboard"), purge_step=steps + 1)

    def add(self, step: int, seconds: float, figures: dict[str, float]) -> None:
        """Records the figures of one step."""
        record = {"step": step, "seconds": round(seconds, 1), **figures}
        self._records.append(record)
        with trying(self._writing):
            with (self._folder / METRICS).open("ab") as file:
                file.write(_line(record))
            for name, value in figures.items():
                self._board.add_scalar(name, value, step)

    def add_validation(self, step: int, seconds: float, scores: dict[str, float], sheet: Pixels) -> None:
        """Records validation scores, and the sheet of their predictions."""
        self.add(step, seconds, {VALIDATION + name: score for name, score in scores.items()})
        with trying(self._writing):
            write_whole(self._folder / PREDICTIONS, encode_png(sheet))

    def draw(self) -> None:
        """Brings the chart and TensorBoard's files up to date."""
        with trying(self._writing):
            write_whole(self._folder / CURVES, draw_curves(self._records))
            self._board.flush()

    def close(self) -> None:
        with trying(self._writing):
            self._board.close()


def _read(path: Path) -> list[Record]:
    records = []
    with suppress(FileNotFoundError, ValueError):  # the last line may be cut short
        for line in path.read_bytes().splitlines():
            records.append(json.loads(line))
    return records


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"
