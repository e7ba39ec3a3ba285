"""Which addresses the server may post to. These tests only compare text, and connect to nothing."""

import pytest
from pydantic import ValidationError

from hexzones_dispatcher.push.hosts import BROWSERS, service_of
from hexzones_dispatcher.push.settings import PushSettings

NAMED = ("https://push.example.org", "https://*.example.net")


@pytest.mark.parametrize("service", [*BROWSERS, *NAMED])
def test_a_service_is_allowed_only_under_its_own_name_over_https(service):
    origin = service.replace("*", "a-1.b")
    host = origin.removeprefix("https://")
    assert service_of(f"{origin}/w/?token=a%2Bb:c_d-e", NAMED) == service
    for endpoint in (
        f"http://{host}/a",
        f"{origin}:8443/a",
        f"{origin}.other.example/a",
        f"{origin}@other.example/a",
        f"{origin}:443@other.example/a",
        f"https://other.example/{host}/a",
        f"https://other.example/a{service.removeprefix('https://*')}",
        f"https://other.example\\.{host}/a",
        f"https://other.example#.{host}/a",
        f"https://other.example?.{host}/a",
        f"https://other{service.removeprefix('https://').removeprefix('*.')}/a",
        f" {origin}/a",
        f"{origin}/a\n",
        f"{origin}/a b",
        origin,
    ):
        assert service_of(endpoint, NAMED) is None, endpoint


def test_without_the_setting_only_the_browsers_services_are_allowed():
    named = PushSettings().push_hosts
    assert not any(service_of(f"{origin}/a", named) for origin in (NAMED[0], "http://127.0.0.1:1"))


@pytest.mark.parametrize(
    "hosts", ["*", "https://*.example", "http://push.example.org", "http://127.0.0.1.example.org"]
)
def test_the_setting_refuses_what_is_not_https_or_names_no_host(hosts):
    with pytest.raises(ValidationError, match="must be an https site"):
        PushSettings(push_hosts=f"{NAMED[0]},{hosts}")
