"""Fine-tune a model on your own labelled pages: a folder of images with COCO, PAGE or ALTO files.

python examples/fine_tuning.py PAGES MODEL OUT [STEPS]

MODEL is a bundled model's name or a run's folder. A tenth of the pages is held out for validation.
"""

import sys

import docsynth_models

pages, model, out, *steps = sys.argv[1:]
docsynth_models.train_model(pages, out, init=model, steps=int(steps[0]) if steps else 500)
print(f"Use it: docsynth-segment SCANS --model {out} --out found")
