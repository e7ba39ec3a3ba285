"""The Python client and the commands, behind a reverse proxy."""

import shutil
import ssl
import subprocess

import pytest

from hexzones.client import Client
from hexzones.client.session import Identity, Session
from hexzones.client.urls import site_url, websocket_url
from hexzones.protocol.errors import Unavailable
from tests.rig.reverse_proxy import ReverseProxy


def redirect(url):
    return f"301 Moved Permanently\r\nLocation: {url}/ws"


async def refusal(proxy):
    with pytest.raises(Unavailable) as raised:
        await Session.open(websocket_url(proxy.url), "hexzones", Identity())
    return str(raised.value)


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, whose certificate this process trusts."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed.")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), "subjectAltName=IP:127.0.0.1", *files], check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.mark.parametrize("root", ["", "/games", "/a/b"])
@pytest.mark.parametrize("page", ["", "/", "/league/7#secret=a", "/login?next=/x", "/leagues/"])
def test_any_pages_address_leads_to_the_sites_root(root, page):
    assert site_url(f"https://host{root}{page}") == f"https://host{root}"
    assert websocket_url(f"https://host{root}{page}") == f"wss://host{root}/ws"
    assert site_url(f"wss://host{root}/ws") == f"https://host{root}"


async def test_without_a_proxy_a_path_in_the_address_does_no_harm(server):
    async with await Client.guest(f"{server.url}/any/path", "Blue") as client:
        assert await client.call("ping") == {}


async def test_a_command_works_under_a_sub_path_and_prints_it(server):
    async with ReverseProxy(server, "/games") as proxy:
        printed = (
            await server.run("league", "create", "--kind=othello", "--url", proxy.url)
        ).stdout
    assert f"{proxy.url}/league/" in printed
    assert f"--url {proxy.url} " in printed
    assert f"{proxy.origin} with the path /games/socket.io" in printed


async def test_a_redirect_to_https_is_followed(server, tls):
    async with (
        ReverseProxy(server, "/games", tls=tls) as secure,
        ReverseProxy(server, "/games", answer=redirect(secure.url)) as plain,
        await Client.guest(plain.url, "Blue") as client,
    ):
        assert await client.call("ping") == {}


async def test_a_redirect_from_https_to_http_is_not_followed(server, tls):
    async with (
        ReverseProxy(server) as plain,
        ReverseProxy(server, tls=tls, answer=redirect(plain.url)) as secure,
    ):
        assert "not encrypted" in await refusal(secure)
        assert plain.asked == []


@pytest.mark.parametrize(
    ("answer", "cause", "requests"),
    [
        ("502 Bad Gateway", "502 Bad Gateway: it cannot reach the server", 1),
        ("503 Service Unavailable", "answers 503", 1),
        ("404 Not Found", "not a Hexzones server (404 Not Found)", 1),
        ("200 OK", "not a Hexzones server", 1),
        (redirect("ftp://127.0.0.1"), "not a Hexzones server", 1),
        (redirect(""), "redirects more than 5 times", 6),
    ],
)
async def test_a_proxys_refusal_is_named(server, answer, cause, requests):
    async with ReverseProxy(server, answer=answer) as proxy:
        assert cause in await refusal(proxy)
        assert len(proxy.asked) == requests
