"""An image that was saved on its side or upside down."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from docsynth.render.stages import Effect


@dataclass(frozen=True)
class Turn(Effect):
    stage = "file"
    quarters: Annotated[int, Field(ge=1, le=3)]

    @property
    def quarter_turns(self) -> int:
        return self.quarters
