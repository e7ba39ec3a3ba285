from hexzones.bot.player import Player


class Listener(Player):
    """A bot that keeps all that it is told of its game, and looks one move ahead."""

    follows_moves = True

    def __init__(self):
        self.heard, self.told_late, self.asked = [], [], []

    def played(self, seat, move):
        self.heard.append((seat, move))

    def revealed(self, ply, seat, move):
        self.told_late.append((ply, seat, move))

    async def move(self, position, state, until):
        until.close() if hasattr(until, "close") else until.cancel()
        self.asked.append((position, state()))
        return max(position.legal[:7], key=lambda move: position.after(move).scores[position.mover])
