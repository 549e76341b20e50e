"""Debian's Firefox and WebKit, behind the few WebDriver commands that the tests need.

Playwright drives only its own builds of these, and Debian 12 has no geckodriver for Selenium.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

PATIENCE_SECONDS = 120
# Each command's name in Marionette, and its method and path in WebDriver.
COMMANDS = {
    "Navigate": "POST url",
    "Refresh": "POST refresh",
    "SetWindowRect": "POST window/rect",
    "ExecuteScript": "POST execute/sync",
    "PerformActions": "POST actions",
    "ElementSendKeys": "POST element/{id}/value",
    "TakeScreenshot": "GET screenshot",
}


def eventually(look):
    """What `look` gives, once that is true. A file or port that is not there yet is waited for."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError, ConnectionRefusedError):
            if found := look():
                return found
        time.sleep(0.1)
    raise TimeoutError("the browser never got there")


@contextmanager
def _running(command, home):
    """With a home of its own, so that it neither finds games nor leaves any."""
    (home / ".config").mkdir(parents=True)
    (home / ".config" / "user-dirs.dirs").write_text('XDG_DOWNLOAD_DIR="$HOME/Downloads"\n')
    (home / "Downloads").mkdir()
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    """Gives a function that sends a command and returns its value."""
    preferences = {"marionette.port": 0, "network.dns.disabled": True}  # it calls nobody else
    profile = home / "profile"
    profile.mkdir(parents=True)
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    with _running(["firefox-esr", "--headless", "--marionette", "--profile", profile], home):
        port = int(eventually((profile / "MarionetteActivePort").read_text))
        connection = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        with connection, connection.makefile("rb") as answers:

            def receive():
                length = b""
                while (byte := answers.read(1)).isdigit():
                    length += byte
                assert byte == b":", "Firefox has hung up"
                return json.loads(answers.read(int(length)))

            def send(command, **parameters):
                if command == "TakeScreenshot":
                    parameters["full"] = False
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                connection.sendall(b"%d:%b" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()  # its greeting
            send("NewSession")
            yield send


@contextmanager
def webkit(home):
    """As `firefox`."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]

    def request(method, path, parameters):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, json.dumps(parameters) if method == "POST" else None)
            answer = connection.getresponse()
            value = json.load(answer)["value"]
            assert answer.status == 200, value
            return value

    def send(command, **parameters):
        method, path = COMMANDS[command].format(**parameters).split()
        return request(method, f"/session/{session}/{path}", parameters)

    program = max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1200x24"]
    with _running([*screen, "WebKitWebDriver", f"--port={port}"], home):
        wanted = {"capabilities": {"alwaysMatch": options}}
        session = eventually(lambda: request("POST", "/session", wanted))["sessionId"]
        yield send
