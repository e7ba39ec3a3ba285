"""A room, and what joining and leaving do to it. Pure."""

import random
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Literal, cast

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from hexzones.games.clock import TimeControl
from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, Full, NotFound
from hexzones.protocol.messages import basic
from hexzones.protocol.messages import rooms as messages
from hexzones.protocol.users import User, computer_level
from hexzones.service.formats import FORMAT
from hexzones.service.users import Profile

Status = Literal["waiting", "starting", "started", "over", "closed"]
"""`starting` is a room whose seats are frozen and whose game may not exist yet."""


class EarlyMove(BaseModel):
    """A game's first move, made before the game exists."""

    user: str
    move: str
    at: datetime
    seed: str
    """Of the game in which the move was found to be legal."""


class Room(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, validate_by_name=True)

    id: str = Field(alias="_id")
    v: int = FORMAT
    version: int = 1
    status: Status = "waiting"
    kind: str
    name: str = ""
    options: dict[str, Any]
    clock: dict[str, Any] | None = None
    rated: bool = False
    private: bool = False
    password: str | None = None
    """Hashed."""
    seats: int
    players: list[User] = Field(default_factory=list)
    partners: dict[str, str] = Field(default_factory=dict)
    """The partner of each player that has one."""
    creator: str = ""
    seat: int | Literal["random"] = 0
    """The seat of whoever is first in `players` when the room fills."""
    request: str = ""
    """A digest of the call that made the room, to tell a repeat from a clash."""
    slot: int | None = None
    """Which of its creator's waiting rooms this is. A unique index holds them to the limit."""
    staging: dict[str, Any] | None = None
    rematch: str | None = None
    rematch_by: list[str] = Field(default_factory=list)
    rematch_first: str | None = None
    premove: EarlyMove | None = None
    """For the game to come: this room's, or once that is over the rematch."""
    created_at: datetime = Field(default_factory=times.now)
    seen_at: datetime = Field(default_factory=times.now)
    """When its first player was last known to be online."""
    expires_at: datetime | None = None
    """When an invitation closes. Any other room closes once its host has been away a while."""
    host_offline: bool | None = None
    """Which keeps it out of the list. Never true on a slow clock, whose players come and go.

    None in a room that was stored without it, which stays as it is until it fills or closes.
    """
    takebacks: bool = False
    challenged: str | None = None
    """In a challenge that has not been accepted: the one user who may join."""
    declined: bool = False

    @property
    def user_ids(self) -> list[str]:
        return [player["id"] for player in self.players]

    @property
    def concerned(self) -> list[str]:
        """The users who hear of its changes."""
        return [*self.user_ids, self.challenged] if self.challenged else self.user_ids

    @property
    def audience(self) -> list[str]:
        return [*self.concerned, *self.partners.values()]

    @property
    def is_slow(self) -> bool:
        return self.clock is not None and TimeControl.from_seconds(self.clock).slow

    @property
    def is_fast(self) -> bool:
        """Whether it has a clock that its players must sit at."""
        return self.clock is not None and not self.is_slow

    @property
    def has_game(self) -> bool:
        return self.status in ("starting", "started", "over")

    @property
    def is_hidden(self) -> bool:
        """Whether only its audience may see it. Before its game, that is just a challenge."""
        is_restricted = self.private or self.password is not None
        return self.challenged is not None or (self.has_game and is_restricted)

    @property
    def is_offer(self) -> bool:
        """Whether a game may start from it that its player would not want beside a fast one."""
        is_challenge = self.status == "waiting" and self.challenged is not None
        return self.awaits_rematch or (is_challenge and self.is_fast)

    @property
    def awaits_rematch(self) -> bool:
        """Whether some of the players have agreed to a rematch, and others not yet."""
        people = [user for user in self.user_ids if not computer_level(user)]
        return 0 < len(self.rematch_by) < len(people)

    @property
    def rematch_seating(self) -> list[User]:
        first = self.user_ids.index(self.rematch_first) if self.rematch_first else 1
        return [*self.players[first:], *self.players[:first]]

    def changed(self, **fields: Any) -> "Room":
        return self.model_copy(update=fields)

    def has_expired(self, now: datetime, idle: timedelta) -> bool:
        """`idle` is how long the host of a room that is no invitation may stay away."""
        return self.status == "waiting" and now >= (self.expires_at or self.seen_at + idle)

    def check_can_join(self, user: User) -> None:
        if self.challenged and user["id"] not in self.concerned:
            raise Forbidden("This challenge is for somebody else.")
        if self.status == "closed":
            raise NotFound("This room is closed.")
        if self.status != "waiting":
            raise Full("This game is full: every seat is taken.")
        if self.rated and user["guest"]:
            raise Forbidden("A rated game is for accounts; register to play one.")

    def joined_by(self, profile: Profile) -> "Room":
        """Taking the last seat freezes the seating."""
        user = profile.user
        if user["id"] in self.user_ids:
            return self
        self.check_can_join(user)
        players = [*self.players, user]
        partners = self.partners | ({user["id"]: profile.partner} if profile.partner else {})
        if len(players) < self.seats:
            return self.changed(players=players, partners=partners)
        seat = random.randrange(self.seats) if self.seat == "random" else self.seat
        players.insert(seat, players.pop(0))
        return self.changed(partners=partners).frozen(players)

    def frozen(self, players: list[User]) -> "Room":
        """About to start with this seating, and with the first player's premove as its opening."""
        room = self.changed(
            players=players, status="starting", slot=None, premove=None, challenged=None
        )
        if self.premove is None or self.premove.user != players[0]["id"]:
            return room
        return room.changed(staging={"seed": self.premove.seed, "opening": [self.premove.move]})

    def left_by(self, user_id: str) -> "Room":
        """To leave a challenge is to cancel or to decline it."""
        if self.challenged and user_id in self.concerned:
            is_open = self.status == "waiting"
            return self.closed().changed(declined=user_id == self.challenged) if is_open else self
        if user_id not in self.user_ids:
            return self
        premove = None if self.premove and self.premove.user == user_id else self.premove
        if self.awaits_rematch and user_id in self.rematch_by:
            agreed = [user for user in self.rematch_by if user != user_id]
            return self.changed(rematch_by=agreed, premove=premove)
        if self.has_game:
            raise Forbidden("The game has started; resign it instead.")
        room = self.changed(
            premove=premove,
            players=[player for player in self.players if player["id"] != user_id],
            partners={user: name for user, name in self.partners.items() if user != user_id},
            slot=None if user_id == self.creator else self.slot,
            seen_at=times.now(),
        )
        return room if room.players else room.closed()

    def without(self, user_id: str) -> "Room":
        """With the user's seat or rematch offer given up, if they are waiting here."""
        if self.status == "waiting" and self.challenged and user_id in self.concerned:
            return self.closed()
        is_waiting = self.status == "waiting" or (
            self.awaits_rematch and user_id in self.rematch_by
        )
        return self.left_by(user_id) if is_waiting else self

    def left_behind_by(self, user_id: str) -> "Room":
        """As `without`, for a user who may come back.

        They keep a room that they host, and a seat in a game that could wait for them.
        """
        is_kept = self.challenged is not None or not self.is_fast
        if self.status == "waiting" and (is_kept or user_id == self.user_ids[0]):
            return self
        return self.without(user_id)

    def attended(self, is_offline: Callable[[str], bool]) -> "Room":
        """As it should be while these users are offline. A partner answers for its own users."""
        room = self
        for user in self.user_ids:
            if is_offline(user) and user not in self.partners:
                room = room.left_behind_by(user)
        offline = room.status == "waiting" and not room.is_slow and is_offline(room.user_ids[0])
        return room if room.host_offline in (None, offline) else room.changed(host_offline=offline)

    def closed(self) -> "Room":
        return self.changed(status="closed", slot=None)

    def view(self) -> messages.Room:
        view: messages.Room = {
            "id": self.id,
            "version": self.version,
            "kind": self.kind,
            "name": self.name,
            "options": self.options,
            "clock": cast(basic.TimeControl | None, self.clock),
            "rated": self.rated,
            "locked": self.password is not None,
            "private": self.private,
            "seats": self.seats,
            "players": self.players,
            "status": "started" if self.status == "starting" else self.status,
            "createdAt": times.iso(self.created_at),
        }
        if self.takebacks:
            view["takebacks"] = True
        if self.challenged:
            view["challenged"] = self.challenged
        if self.declined:
            view["declined"] = True
        if self.status == "waiting" and self.expires_at:
            view["expiresAt"] = times.iso(self.expires_at)
        if self.status == "waiting" and self.host_offline:
            view["hostOffline"] = True
        return view
