"""The options of Hexzones."""

from typing import Literal, Self

from pydantic import Field, model_validator

from hexzones.games.interface import Options


class HexzonesOptions(Options):
    map: Literal["classic", "random"] = Field(
        "classic",
        title="Map",
        description="Classic has 12 tiles and 6 rounds, and each amount is played once.",
    )
    bonus: int = Field(
        9,
        ge=0,
        le=50,
        title="First player's bonus",
        description="Points that make up for the second player having the last placement.",
    )
    tiles: int = Field(30, ge=2, le=120, title="Tiles", description="The size of a random map.")
    units: int = Field(
        50, ge=1, le=360, title="Units", description="Each player's units on a random map."
    )
    rounds: int = Field(
        12, ge=1, le=60, title="Rounds", description="Each player's turns on a random map."
    )

    @model_validator(mode="after")
    def _every_turn_has_a_tile(self) -> Self:
        if self.map == "random" and self.tiles < 2 * self.rounds:
            raise ValueError(f"{self.rounds} rounds need at least {2 * self.rounds} tiles")
        return self
