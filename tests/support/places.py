"""Where the repository is, and the outside material that some tests check against."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
REFERENCE = Path(os.environ.get("DOCSYNTH_REFERENCE", ROOT.parent / "shared"))
"""Real label files, the official schemas and the reference scorers, which cannot be redistributed."""
