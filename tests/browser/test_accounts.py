"""Getting an account, and getting back into it, on a phone."""

import re

import pytest
from playwright.async_api import expect

from hexzones.protocol.errors import Forbidden
from tests.browser.audit import audit_phone
from tests.browser.crowd import Crowd, unique
from tests.browser.tab import PHONE
from tests.rig.club import code_of
from tests.rig.players import PASSWORD, eventually
from tests.rig.reverse_proxy import ReverseProxy
from tests.rig.server import CORE, Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEW = "battery staple"
SCHOOL = "Continue with your school"


def registering(name):
    return {"Username": name, "Password": PASSWORD, "Password again": PASSWORD}


async def offers(tab, *ways):
    await tab.field("Username").wait_for()
    await expect(tab.page.locator(".segments label")).to_have_text(list(ways))


async def test_a_guest_makes_an_account_changes_its_password_and_resets_it(crowd, server):
    guest, name = await crowd.guest("Blue"), unique("Blue")
    tab = await crowd.tab(guest, "/account", **PHONE)
    second = await crowd.another_tab(tab.page.context, "/")
    await second.heading("Hello, Blue").wait_for()
    await audit_phone(tab, "account-guest")
    await tab.field("Stay signed in").check()
    await tab.submit("Create account", registering(name))
    await second.heading(f"Hello, {name}").wait_for()
    await second.page.close()

    elsewhere = await crowd.script(await crowd.login(name))
    assert elsewhere.id == guest["user"]["id"]
    await tab.page.reload()
    change = {"Current password": "forgotten", "New password": NEW, "New password again": NEW}
    await tab.submit("Change password", change)
    await expect(tab.field("Current password")).to_have_accessible_description(
        re.compile("not your")
    )
    await audit_phone(tab, "account-password")
    await tab.submit("Change password", {"Current password": PASSWORD})
    await tab.page.get_by_text("Your password is changed").wait_for()
    await expect(tab.field("New password")).to_have_value("")
    await elsewhere.ended()

    async with server.as_service() as service:
        path = (await service.call("admin.reset", elsewhere.id))["path"]
    await tab.page.goto(f"{path}.")
    await tab.page.get_by_text(f"For {name},").wait_for()
    await audit_phone(tab, "reset")
    await tab.submit("Set password", {"New password": PASSWORD, "New password again": PASSWORD})
    await tab.has_lobby()
    await crowd.login(name)
    await tab.page.goto(path)
    await expect(tab.page.get_by_role("alert")).to_contain_text("used already")
    await audit_phone(tab, "reset-used")
    await tab.link("Back to Hexzones").click()
    await tab.heading(f"Hello, {name}").wait_for()


async def test_a_club_under_a_sub_path_lets_in_whoever_is_invited(chromium, club):
    async with club.as_service() as service:
        path = "/games" + (await service.call("admin.invite", uses=2))["path"]
    port, name = int(re.findall(r"\d+", club.settings.public_url)[-1]), unique("Amber")
    async with ReverseProxy(club, "/games", port=port) as proxy, Crowd(chromium, club.url) as crowd:
        tab = await crowd.tab(None, "/games/", url=proxy.origin, **PHONE)
        await offers(tab, "Log in", "Guest")
        await audit_phone(tab, "login-invitation-needed")
        await tab.page.goto(path)
        await offers(tab, "Log in", "Register", "Guest")
        await audit_phone(tab, "login-invited")
        await tab.submit("Create account", registering(unique("Blue")))
        await tab.heading("Hello, Blue").wait_for()
        await tab.button("Log out").click()

        await tab.choose("Guest")
        await tab.submit("Play as a guest", {"Your name": "Visitor"})
        await tab.page.get_by_title("Your profile").click()
        await tab.link("Your account").wait_for()
        profile = tab.page.url
        await tab.link("Your account").click()
        await expect(tab.region("Make an account")).to_contain_text("needs an invitation")
        await tab.page.goto(path)
        await tab.button(SCHOOL).click()
        await tab.submit("Allow", {"Pupil": name})
        await expect(tab.region("Password")).to_contain_text("You sign in with your school")
        await tab.page.get_by_title("Your profile").click()
        await tab.heading(name).wait_for()
        assert tab.page.url == profile

        await tab.button("Log out").click()
        await offers(tab, "Log in", "Guest")
        await tab.page.goto(path)
        await tab.page.get_by_text("used all 2 times").wait_for()
        await offers(tab, "Log in", "Guest")


@pytest.fixture
def school(tmp_path, provider):
    """Closed to all but the provider's users."""
    server = Server(tmp_path, "--small", env=CORE)
    server.env |= provider.settings(server.url)
    server.env |= {"HEXZONES_REGISTRATION": "closed", "HEXZONES_OIDC_REGISTRATION": "open"}
    try:
        yield server.start()
    finally:
        server.stop()


async def test_a_school_lets_in_only_its_pupils_and_its_first_admin(chromium, school, provider):
    async with Crowd(chromium, school.url) as crowd, school.as_service() as service:
        invitation = code_of(await service.call("admin.invite"))
        with pytest.raises(Forbidden, match="no new accounts"):
            await service.call("auth.register", "Stranger", PASSWORD, invitation)
        with pytest.raises(Forbidden, match="no guests"):
            await crowd.guest("Stranger")

        tab = await crowd.tab(None, "/account", **PHONE)
        await offers(tab)
        await audit_phone(tab, "login-school")
        with provider.broken():
            await tab.button(SCHOOL).click()
            await tab.page.get_by_text("The answer from your school was not accepted").wait_for()
        await tab.button(SCHOOL).click()
        await tab.button("Refuse").click()
        await expect(tab.page.get_by_role("alert")).to_contain_text("cancelled")
        await audit_phone(tab, "sign-in-failed")
        await tab.link("Back to Hexzones").click()
        await tab.button(SCHOOL).click()
        await tab.submit("Allow", {"Pupil": "Green"})
        await expect(tab.region("Password")).to_contain_text("no password here")
        await audit_phone(tab, "account-provider")
        await tab.button("Log out").click()
        await offers(tab)

        printed = await eventually(lambda: re.search(r"/admin#link=\w+", school.output.read_text()))
        await tab.page.goto(printed[0])
        await offers(tab, "Log in", "Register")
        await tab.submit("Create account", registering("Teacher"))
        await tab.page.get_by_title("Your profile").wait_for()
        await crowd.login("Teacher")
        await tab.button("Become the admin").wait_for()
        await audit_phone(tab, "admin-first")
        await tab.button("Become the admin").click()
        await tab.region("Services").wait_for()
        await expect(tab.page).to_have_url(f"{school.url}/admin")
