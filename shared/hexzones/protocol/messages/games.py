"""A game's state, its updates and its past."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, WithJsonSchema, with_config
from typing_extensions import TypeAliasType, TypedDict

from hexzones.protocol.messages.basic import Options, Paged, Time, TimeControl
from hexzones.protocol.messages.sign_in import Provider, RegistrationMode
from hexzones.protocol.users import User

Reason = Literal["rules", "resign", "timeout", "agreement", "abandoned", "aborted"]
Detail = Literal[
    "operator", "organiser", "removed", "withdrawn", "reset", "computers", "crash", "illegal"
]
Status = Literal["running", "paused", "over"]
Action = Literal["abort", "resign", "draw", "claim", "takeback"]
View = int | Literal["watcher", "all"]

_CELL = {
    "type": "object",
    "description": "What stands on a cell. `owner` is a seat, and the rest is the game's own.",
    "properties": {"owner": {"type": ["integer", "null"]}},
    "additionalProperties": True,
}
Cell = TypeAliasType("Cell", Annotated[Mapping[str, Any], WithJsonSchema(_CELL)])
Cells = TypeAliasType("Cells", dict[str, Cell])
Diff = TypeAliasType("Diff", dict[str, Cell | None])
Info = TypeAliasType("Info", dict[str, Any])


@with_config(ConfigDict(extra="allow"))
class Spot(TypedDict):
    """Where a cell's centre lies, in cell widths. A game may add fields."""

    name: str
    x: float
    y: float


@with_config(ConfigDict(extra="allow"))
class Layout(TypedDict):
    """A game may add fields."""

    shape: Literal["square", "hex_flat", "hex_pointy"]
    cells: list[Spot]


class Result(TypedDict):
    winner: int | None
    ranks: list[int]
    """Each seat's place, from 1."""
    reason: Reason
    detail: NotRequired[Detail]
    """More about how it ended, where the reason alone would mislead."""
    ending: NotRequired[str]
    """Why the rules ended it, such as "checkmate", if they say."""


class Move(TypedDict):
    seat: int
    move: str
    """As far as the viewer knows it: "?" stands for what is hidden."""
    name: NotRequired[str]
    """As players write it, such as "Nf3", where that differs from `move`."""
    diff: Diff
    """The cells that changed, with null for one that is now empty."""


class Revealed(TypedDict):
    """An earlier move, as the viewer now knows it. It replaces that move's `move` and `name`."""

    ply: int
    """As in that move's Update, so 1 for the first move."""
    move: str
    name: NotRequired[str]


class ChatLine(TypedDict):
    seat: int
    text: str
    id: str | int | None
    """The sender's own, which makes the line safe to send again."""
    at: Time


class Tally(TypedDict):
    info: Info
    """The game's own facts, such as a roll."""
    scores: list[float]


class Moment(Tally):
    """What the State and every Update hold."""

    seq: int
    """How many events are stored."""
    ply: int
    """How many moves and take-backs are stored. It never goes down."""
    status: Status
    turn: int | None
    """The seat to move. Of several `movers` it is the viewer's own, if that is one of them."""
    movers: list[int]
    """Every seat that may move now. Each one's clock runs."""
    turnSince: NotRequired[int | None]
    """The ply since which `turn` has had this move to make, in a game whose State has `viewer`."""
    legal: list[str]
    """The moves of `turn`. In a game with secrets, only that seat is sent them."""
    clock: Sequence[int] | None
    """Milliseconds left by seat, as of sending."""
    firstMove: int | None
    """Milliseconds left for a first move. While it is set, no clock runs."""
    result: Result | None
    position: Any
    """What the game's `load` needs to play on from here, less what the viewer may not know."""
    viewer: NotRequired[int | None]
    """The seat that this was made for, or null for a watcher. Absent if all are sent the same."""


class Seating(TypedDict):
    online: list[bool]
    out: list[int]
    """The seats that have left play."""
    drawOffers: list[int]
    claimAt: list[Time | None]
    """By seat: from when the others can claim the game against it."""
    may: list[list[Action]]
    """By seat: what it may do now besides moving."""
    allMoved: bool
    """A game that ends before every seat has moved is not rated."""
    takebackOffers: NotRequired[list[int]]
    """In a game with `takebacks`: the seat that asks for one, then those that have agreed."""


class State(Moment, Seating):
    id: str
    kind: str
    options: Options
    rulesVersion: int
    players: list[User]
    timeControl: TimeControl | None
    rated: bool
    private: bool
    league: str | None
    takebacks: bool
    """Whether the players may agree to take moves back."""
    hasSecrets: bool
    """Until the game is over, each seat sees only its own view. Then everybody sees all."""
    layout: Layout
    cells: Cells
    """The cells that are not empty, by name."""
    lastMove: Move | None


class Change(Moment, total=False):
    """What every Update holds, and the fields of the State that it holds if they changed."""

    online: list[bool]
    out: list[int]
    drawOffers: list[int]
    claimAt: list[Time | None]
    may: list[list[Action]]
    allMoved: bool
    takebackOffers: list[int]
    cells: Cells
    players: list[User]
    revealed: list[Revealed]
    """The earlier moves of which this event tells the viewer more. It is no field of the State."""


class MoveUpdate(Change, Move):
    type: Literal["move"]


class ChatUpdate(Change, ChatLine):
    type: Literal["chat"]


class StatusUpdate(Change):
    type: Literal["start", "status", "draw", "takeback"]
    seat: NotRequired[int]
    """Who offered, accepted or declined. With `takenBack`, who had asked."""
    takenBack: NotRequired[int]
    """How many moves this undoes. The Update then has `diff`, `cells` and `lastMove` too."""
    diff: NotRequired[Diff]
    lastMove: NotRequired[Move | None]


Update = TypeAliasType("Update", MoveUpdate | ChatUpdate | StatusUpdate)


class Scene(Tally):
    cells: Cells


class PastMove(Move, Tally):
    ply: int
    at: Time
    before: NotRequired[Tally]
    """Only with `detailed`, like `turn`."""
    turn: NotRequired[int | None]
    takenBack: NotRequired[int]
    """The row is no move: `seat` took back this many, and `move` is "takeback"."""


class HistoryPage(TypedDict):
    start: NotRequired[Scene]
    """On the first page."""
    moves: list[PastMove]
    chat: list[ChatLine]
    next: int | None
    """Pass it as `after` for the next page. Null on the last."""
    view: NotRequired[View]
    """In a game with secrets: whose view this page is. Pages of two views do not fit together."""


class Drop(TypedDict):
    """A seat that left a game of three or more after `ply` moves."""

    ply: int
    seat: int


class GameRecord(TypedDict):
    format: Literal["hexzones-record"]
    version: Literal[1]
    id: str
    kind: str
    rulesVersion: int
    options: Options
    seed: str | None
    """Null until the game is over."""
    players: list[User]
    moves: list[str]
    """Without those taken back. Until the game is over, as far as the caller knows them."""
    movedBy: NotRequired[list[int]]
    """The seat that made each move, in a game with secrets or with simultaneous moves."""
    drops: list[Drop]
    result: Result | None
    scores: list[float]
    startedAt: Time


class GameFile(TypedDict):
    """A game in the format that other programs use for its kind."""

    name: str
    mediaType: str
    text: str


class GameRecords(Paged):
    records: list[GameRecord]
    files: list[GameFile]


class ListedGame(TypedDict):
    id: str
    kind: str
    players: list[User]
    rated: bool
    private: bool
    league: str | None
    startedAt: Time


class PastGame(ListedGame):
    result: Result
    scores: list[float]
    plies: int
    allMoved: bool
    endedAt: Time


class PastGames(Paged):
    games: list[PastGame]


class FinishedGames(PastGames):
    resume: str
    """The `after` for next time. A few results may then come twice."""


class Kind(TypedDict):
    kind: str
    title: str
    seats: int
    rules: str
    options: Mapping[str, object]
    """A JSON Schema."""
    tagline: str
    """A few words, or none."""
    thumbnail: str | None
    """An SVG document, if the game declares its appearance. Show it only as an image."""
    fileFormat: str | None
    """What `export` gives for a game of this kind, such as "pgn", if anything."""


class Draft(TypedDict):
    """The game that `hexzones dev` serves."""

    kind: str
    file: str
    revision: str
    """Changes whenever the file is saved."""
    fault: str | None
    """Why it does not load, with the line."""


class Catalog(TypedDict):
    games: list[Kind]
    guests: bool
    minPassword: int
    anonymousWatching: bool
    embedOrigins: list[str]
    registration: RegistrationMode
    provider: Provider | None
    draft: NotRequired[Draft]
