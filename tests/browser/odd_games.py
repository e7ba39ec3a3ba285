"""Plug-ins that try the web client: pieces that hold scripts, and a game that is only text."""

from hexzones.games import Game
from hexzones.games.appearance import Appearance, Piece, Seat, Tinted
from hexzones.games.tictactoe import TicTacToe

SCRIPTED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" onload="top.ran = 1">
    <script>top.ran = 1; fetch("/fetched-by-a-piece")</script>
    <image href="/fetched-by-a-piece" onerror="top.ran = 1"/>
    <circle cx="5" cy="5" r="4" fill="currentColor"/>
</svg>"""


class Scripted(TicTacToe):
    title = "Scripted"
    appearance = Appearance(
        seats=[Seat("<b>Sun</b>", "#e90"), Seat("Moon", "#456")],
        ground=Tinted("#cde", {"b2": "#246"}),
        pieces={"orb": Piece(SCRIPTED, "shining orb")},
        slides=False,
        thumbnail=SCRIPTED,
    )

    def cells(self, position):
        return {name: {**cell, "piece": "orb"} for name, cell in super().cells(position).items()}


class Written(TicTacToe):
    """Each square can be taken in forty ways."""

    title = "Written"
    parse_move, check = Game.parse_move, Game.check

    def legal(self, position):
        return [f"{square} way {way}" for square in super().legal(position) for way in range(40)]

    def apply(self, position, move, rng):
        return super().apply(position, move[:2], rng)

    def layout(self, position):
        return {"shape": "square", "cells": []}

    def cells(self, position):
        return {}

    def info(self, position):
        marks = {name: "XO"[cell["owner"]] for name, cell in super().cells(position).items()}
        return {"text": "\n".join(" ".join(marks.get(x + y, ".") for x in "abc") for y in "123")}


class Filler(TicTacToe):
    title = "One of many games"
