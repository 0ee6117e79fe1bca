"""Runs an example server as its own process on loopback."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

EXAMPLES = Path(__file__).parents[2] / "examples"


@contextmanager
def running(script, database):
    """A client of a new server, which is then killed with no chance to tidy up."""
    command = [sys.executable, EXAMPLES / script, database, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            # On a busy machine, the server could drop an idle connection just as it is reused.
            once = {"Connection": "close"}
            with httpx.Client(
                base_url=address, headers=once, trust_env=False, timeout=60
            ) as client:
                yield client
        finally:
            server.kill()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def post(client, token, path, **body):
    return client.post(path, json=body, headers=bearer(token))
