import pytest
from playwright.async_api import expect

from tests.gateways.outside.tictactoe import Room, TicTacToe

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_polling_clients_invitation_leads_a_person_to_its_board(crowd, server):
    ann, room = await TicTacToe(server.gateway_url).open(), Room()
    try:
        invitation = await ann.enter("/game/new/friend", "Ann", room, 1)
        await ann.mark((1, 1))

        friend = await crowd.tab(path=server.gateway_url + invitation)
        await friend.link("Join your friend's game on Hexzones").click()
        await friend.submit("Play as a guest", {"Your name": "Amber"})
        await friend.shows({"a1": {"owner": 0}})
        await friend.cell("b2").click()

        await expect(friend.announcer).to_have_attribute("data-ply", "2")
        room.names[2] = "Amber"
        room.mark((2, 2))
        await ann.check()
    finally:
        await ann.close()
