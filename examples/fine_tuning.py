"""Fine-tune a model on your own labelled pages: a folder of images with COCO, PAGE or ALTO files.

python examples/fine_tuning.py PAGES MODEL OUT [STEPS]

MODEL is a bundled model's name or a run's folder. A tenth of the pages is held out for validation.
"""

import sys
from pathlib import Path

from docsynth_models.train.run import train
from docsynth_models.train.settings import Machine, Settings

if __name__ == "__main__":
    pages, model, out, *steps = sys.argv[1:]
    settings = Settings.model_validate({"data": [pages], "init": model, "steps": steps[0] if steps else 500})
    train(settings, Path(out), Machine(workers=0))  # a few dozen pages need no loading processes
    print(f"Use it: docsynth-segment SCANS --model {out} --out found")
