"""CPU seconds a page on one core: a bundled model beside a peer, on the same images in the same run.

Each peer lives in an environment of its own, since they pin other versions of torch and OpenCV:
`pip install rapidocr onnxruntime` for slides, `pip install kraken` for historical pages.
"""

import os
import subprocess
import sys
from pathlib import Path

import click

from docsynth.assets.pictures import SUFFIXES
from docsynth.files import find_files

OURS = """
from docsynth_models import Segmenter
segment = Segmenter("{model}", "cpu", threads=1).segment
"""
PP_OCR = """
from rapidocr import RapidOCR
one_thread = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
engine = RapidOCR(params=one_thread)
segment = lambda path: engine(path, use_det=True, use_cls=False, use_rec=False)
"""
KRAKEN = """
from kraken.configs import SegmentationInferenceConfig
from kraken.tasks import SegmentationTaskModel
from PIL import Image
model, config = SegmentationTaskModel.load_model(), SegmentationInferenceConfig(accelerator="cpu")
segment = lambda path: model.predict(Image.open(path), config)
"""
PEERS = {"slides": ("PP-OCRv6 detection", PP_OCR), "historical": ("kraken blla", KRAKEN)}
TIMING = """
import sys, time
segment(sys.argv[1])  # loading is not timed; reading each file and decoding its result are
began = time.process_time()
for path in sys.argv[1:]:
    segment(path)
print((time.process_time() - began) / len(sys.argv[1:]))
"""


def seconds(python: str, program: str, images: list[Path]) -> float:
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
    done = subprocess.run(
        [python, "-c", program + TIMING, *images], env=one_thread, capture_output=True, text=True
    )
    if done.returncode:
        raise click.ClickException(done.stderr)
    return float(done.stdout.split()[-1])


@click.command(help=__doc__)
@click.argument("model", type=click.Choice(list(PEERS)))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--peer", metavar="PYTHON", help="The interpreter of the peer's environment.")
@click.option("--every", default=1, help="Take only every nth image.")
def main(model: str, folder: Path, peer: str | None, every: int) -> None:
    images = find_files([folder], SUFFIXES)[::every]
    ours = seconds(sys.executable, OURS.format(model=model), images)
    print(f"docsynth: {ours:.3f} s a page, over {len(images)} pages")
    if peer:
        name, program = PEERS[model]
        theirs = seconds(peer, program, images)
        print(f"{name}: {theirs:.3f} s a page, {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main()
