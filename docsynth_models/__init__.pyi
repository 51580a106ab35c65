# The public names. Each loads on first use, so that `--help` does not wait for OpenCV.
from .batch import segment_files as segment_files
from .evaluation import evaluate as evaluate
from .inference.segmenter import Segmenter as Segmenter
from .ocr.deck import read_deck as read_deck
from .train import train_model as train_model
