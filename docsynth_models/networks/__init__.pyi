# Each name loads on first use, so that the catalogue can be read without torch.
from .devices import find_device as find_device
from .loading import NETWORKS as NETWORKS
from .loading import build as build
from .loading import load_predictor as load_predictor
