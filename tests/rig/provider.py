"""An OpenID Connect provider on loopback, as strict with its client as a real one."""

import base64
import hashlib
import html
import json
import secrets
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID, CLIENT_SECRET = "hexzones", "between-school-and-club"

_LOGIN_PAGE = """<!doctype html><title>School</title><form action="consent">
<input type="hidden" name="request" value="%s"><label>Pupil <input name="name"></label>
<button>Allow</button><button name="refuse" value="1">Refuse</button></form>"""


def new_key():
    return ECKey.generate_key("P-256", {"kid": "only"})


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


class Provider:
    """It runs in threads, so that tests on any event loop can share it."""

    def __enter__(self):
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                status, headers, text = provider._answer(self, dict(parse_qsl(body)))
                with suppress(OSError):
                    self.send_response(status)
                    for header in headers.items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(text.encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/school"
        self._key, self._redirects, self._grants, self._people = new_key(), set(), {}, {}
        self._awake = threading.Event()
        self._awake.set()
        self.requests = 0
        self._is_broken = False
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def settings(self, public_url):
        """Registers a server as a client, and gives its environment."""
        self._redirects.add(f"{public_url}/login/callback")
        return {
            "HEXZONES_PUBLIC_URL": public_url,
            "HEXZONES_OIDC_ISSUER": self.url,
            "HEXZONES_OIDC_CLIENT_ID": CLIENT_ID,
            "HEXZONES_OIDC_CLIENT_SECRET": CLIENT_SECRET,
            "HEXZONES_OIDC_NAME": "your school",
        }

    def consent(self, url, sub, *, key=None, userinfo=None, **claims):
        """What the browser brings back from `url`. `claims` go into the ID token, over its own."""
        asked, code, now = query_of(url), secrets.token_hex(8), int(time.time())
        assert asked["redirect_uri"] in self._redirects and asked["client_id"] == CLIENT_ID
        assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
        assert "openid" in asked["scope"].split()
        own = {"iss": self.url, "aud": CLIENT_ID, "iat": now, "exp": now + 600}
        claims = own | {"sub": sub, "nonce": asked["nonce"]} | claims
        self._grants[code] = (
            asked,
            jwt.encode({"alg": "ES256", "kid": "only"}, claims, key or self._key),
        )
        self._people[f"Bearer access-{code}"] = {"sub": sub, **(userinfo or {})}
        return {"code": code, "state": asked["state"]}

    @contextmanager
    def stalled(self):
        self._awake.clear()
        try:
            yield
        finally:
            self._awake.set()

    @contextmanager
    def broken(self):
        self._is_broken = True
        try:
            yield
        finally:
            self._is_broken = False

    def _answer(self, request, form):
        self.requests += 1
        self._awake.wait(60)
        page, query = urlsplit(request.path).path.removeprefix("/school/"), query_of(request.path)
        if self._is_broken:
            return 502, {}, "Bad Gateway"
        if page == "authorize":
            return 200, {"Content-Type": "text/html"}, _LOGIN_PAGE % html.escape(request.path)
        if page == "consent":
            asked, name = query_of(query["request"]), query.get("name")
            back = {"error": "access_denied", "state": asked["state"]}
            if "refuse" not in query:
                back = self.consent(query["request"], name, name=name)
            return 303, {"Location": f"{asked['redirect_uri']}?{urlencode(back)}"}, ""
        answer = self._api(page, form, request.headers.get("Authorization"))
        status = 400 if "error" in answer else 200
        return status, {"Content-Type": "application/json"}, json.dumps(answer)

    def _api(self, page, form, authorization):
        if page == ".well-known/openid-configuration":
            return {
                "issuer": self.url,
                "authorization_endpoint": f"{self.url}/authorize",
                "token_endpoint": f"{self.url}/token",
                "userinfo_endpoint": f"{self.url}/userinfo",
                "jwks_uri": f"{self.url}/keys",
                "id_token_signing_alg_values_supported": ["ES256"],
            }
        if page == "keys":
            return {"keys": [self._key.as_dict(private=False)]}
        if page == "userinfo":
            return self._people[authorization]
        if page != "token":
            return {"error": "not_found"}
        client = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if authorization != f"Basic {client}":
            return {"error": "invalid_client"}
        asked, id_token = self._grants.pop(form["code"], ({}, None))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        proof = base64.urlsafe_b64encode(digest).decode().rstrip("="), form["redirect_uri"]
        if proof != (asked.get("code_challenge"), asked.get("redirect_uri")):
            return {"error": "invalid_grant"}
        access = f"access-{form['code']}"
        return {"access_token": access, "token_type": "Bearer", "id_token": id_token}
