from tests.rig.server import free_port, running


def running_club(tmp_path_factory, provider):
    """A server that takes members by invitation, and has a provider and two replicas of auth.

    Its public address has a sub-path, and works while a test runs a `ReverseProxy` there.
    """
    env = provider.settings(f"http://127.0.0.1:{free_port()}/games")
    env |= {"HEXZONES_REGISTRATION": "invitation", "HEXZONES_GUESTS": True, "HEXZONES_REPLICAS": 2}
    env |= {"HEXZONES_SERVICES": "auth,dispatcher,worker,league"}
    yield from running(tmp_path_factory, "--workers=1", env=env)


def code_of(link):
    return link["path"].partition("#link=")[2]
