"""No image is built here: the file is read by Compose itself, and its commands run as processes."""

import os
from types import SimpleNamespace

import aiohttp

from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.mongod import find_mongod
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.service.settings import SERVICES
from tests.rig.compose import IMAGE_ENVIRONMENTS, Container, create_root_user
from tests.rig.players import Players, eventually, play_out
from tests.rig.server import free_port

SECRETS = ("HEXZONES_SECRET", "HEXZONES_METRICS_TOKEN", "MONGO_PASSWORD")


def test_secrets_are_made_once_for_their_owner_alone_and_have_no_defaults(project):
    project.dotenv.write_text("HEXZONES_GUESTS=false")
    made = project.make_secrets()
    assert made["HEXZONES_GUESTS"] == "false"
    assert len({made[name] for name in SECRETS if len(made[name]) == 48}) == 3
    assert project.dotenv.stat().st_mode & 0o077 == 0
    assert project.make_secrets() == made
    assert project.services()["auth"]["environment"]["HEXZONES_GUESTS"] == "false"
    for missing in SECRETS:
        project.dotenv.write_text("".join(f"{k}={v}\n" for k, v in made.items() if k != missing))
        refusal = project.config()
        assert refusal.returncode != 0 and missing in refusal.stderr


def test_every_service_is_checked_restarted_and_unprivileged_and_two_ports_are_open(project):
    project.make_secrets()
    services = project.services()
    assert set(services) == {"mongo", "router", *SERVICES}
    for service in services.values():
        assert service["healthcheck"]["test"] and service["restart"] == "unless-stopped"
        assert service["user"] not in ("0", "root") and service["cap_drop"] == ["ALL"]
        assert "container_name" not in service, "--scale needs Compose to name containers"
    published = {
        (name, port["host_ip"], port["published"])
        for name, service in services.items()
        for port in service.get("ports", ())
    }
    assert published == {("router", "127.0.0.1", "8080"), ("gateway", "127.0.0.1", "3000")}
    assert services["mongo"]["image"] in IMAGE_ENVIRONMENTS
    assert services["mongo"]["environment"]["GLIBC_TUNABLES"] == "glibc.pthread.rseq=1"
    (volume,) = services["mongo"]["volumes"]
    assert volume["type"] == "volume" and volume["target"] in services["mongo"]["command"]


async def test_the_files_own_commands_make_a_server_with_four_workers(project, tmp_path):
    port, ports = free_port(), {"27017": str(free_port()), "8081": str(free_port())}
    project.dotenv.write_text(
        f"HEXZONES_PORT={port}\nHEXZONES_GATEWAY_PORT={free_port()}\nHEXZONES_WORKERS=4\n"
    )
    secrets, folder = project.make_secrets(), DataFolder(tmp_path / "data")
    containers = {
        f"{name}-{number}": Container(service, tmp_path / f"{name}-{number}", ports)
        for name, service in project.services().items()
        for number in range(1, service.get("deploy", {}).get("replicas", 1) + 1)
    }
    mongo, auth = containers["mongo-1"], containers["auth-1"]
    mongo.command = [str(await find_mongod()), *mongo.command[1:], "--nounixsocket"]
    assert not any([await container.is_healthy() for container in containers.values()])

    lock, url = folder.claim(), f"http://127.0.0.1:{port}"
    supervisor, players = (
        Supervisor(lock, scratch_folder(), lambda: None),
        Players(SimpleNamespace(url=url)),
    )
    try:
        for name in sorted(containers, key=lambda name: containers[name] is not mongo):
            container = containers[name]
            supervisor.add(
                Child(name, container.command, container.environment, folder.logs / name)
            )
            if container is mongo:
                await supervisor.unless_failure(create_root_user(mongo, ports["27017"]))
        for container in containers.values():
            await supervisor.unless_failure(eventually(container.is_healthy, 180))

        assert (await play_out(await players.game("othello")))["result"]["reason"] == "rules"
        async with aiohttp.request("GET", f"{url}/socket.io/?EIO=4&transport=polling") as relayed:
            assert '"sid"' in await relayed.text()
        async with aiohttp.request("GET", f"{url}/metrics") as refused:
            assert refused.status == 401
        bearer = {"Authorization": f"Bearer {secrets['HEXZONES_METRICS_TOKEN']}"}
        async with aiohttp.request("GET", f"{url}/metrics", headers=bearer) as metrics:
            assert (await metrics.text()).count("\nhexzones_games{") == 4

        assert b"No game" in (await auth.run("hexzones", "admin", "games", check=True)).stdout
        saved = await auth.run("hexzones", "admin", "backup", "-", check=True)
        restore = "hexzones", "admin", "restore", "-", "--replace"
        assert b"Stop the services" in (await auth.run(*restore, input=saved.stdout)).stderr
    finally:
        await players.close()
        await supervisor.stop()
        os.close(lock)
    logged = "".join(log.read_text() for log in folder.logs.iterdir())
    assert "Joined the router" in logged
    assert not [name for name in SECRETS if secrets[name] in logged]
