"""A run's figures: as JSON lines, for TensorBoard, and as a picture of the curves."""

import json
from contextlib import suppress
from pathlib import Path

from torch.utils.tensorboard import SummaryWriter

from docsynth.files import write_whole
from docsynth.io.encoding import encode_png
from docsynth_models.train.curves import draw_curves

METRICS, CURVES = "metrics.jsonl", "curves.png"


class Log:
    def __init__(self, folder: Path, steps: int) -> None:
        """What a killed run recorded after its checkpoint at `steps` is dropped."""
        self.folder, self.records = folder, list[dict[str, float]]()
        with suppress(FileNotFoundError, ValueError):  # the last line may be cut short
            for line in (folder / METRICS).read_bytes().splitlines():
                if (record := json.loads(line))["step"] <= steps:
                    self.records.append(record)
        write_whole(folder / METRICS, "".join(json.dumps(record) + "\n" for record in self.records).encode())
        self._board = SummaryWriter(str(folder / "tensorboard"), purge_step=steps + 1)

    def add(self, step: int, seconds: float, figures: dict[str, float]) -> None:
        self.records.append({"step": step, "seconds": round(seconds, 1), **figures})
        with (self.folder / METRICS).open("a", encoding="utf-8") as file:
            file.write(json.dumps(self.records[-1]) + "\n")
        for name, value in figures.items():
            self._board.add_scalar(name, value, step)

    def draw(self) -> None:
        write_whole(self.folder / CURVES, encode_png(draw_curves(self.records)))
        self._board.flush()

    def close(self) -> None:
        self._board.close()
