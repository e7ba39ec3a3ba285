"""Who plays whom in a league, and who is ahead. Pure."""

from collections.abc import Mapping

from hexzones.protocol.messages.leagues import LeagueFormat
from hexzones_league.formats.arena import Arena
from hexzones_league.formats.base import Format
from hexzones_league.formats.knockout import Knockout
from hexzones_league.formats.round_robin import RoundRobin
from hexzones_league.formats.swiss import Swiss

FORMATS: Mapping[LeagueFormat, type[Format]] = {
    "round_robin": RoundRobin,
    "swiss": Swiss,
    "knockout": Knockout,
    "arena": Arena,
}
