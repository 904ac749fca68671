"""The real thing: gunicorn, signals and websockets."""

import json
import re
import signal
import socket
import subprocess
import sys

import pytest
import requests
import websocket

from tests.helpers import ROOT, SMALL, eventually, start_app
from tests.server import Server
from web.sockets import MAX_MESSAGE_BYTES


def connect(url, **options):
    address = url.replace("http", "ws", 1) + "/socket.io/?EIO=4&transport=websocket"
    viewer = websocket.create_connection(address, timeout=60, **options)
    viewer.recv()
    viewer.send("40")
    return viewer


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_saves_and_exits_cleanly_with_a_run_going_and_a_viewer_connected(data, store, stop):
    with Server(data) as server:
        wanted = {"game": "snake", "settings": SMALL, "generations": 10**6}
        run_id = server.call("POST", "/api/runs", json=wanted).json()["id"]
        viewer = connect(server.url)
        viewer.send("42" + json.dumps(["watch", {"run": run_id}]))
        eventually(lambda: "progress" in viewer.recv())
        seen = eventually(lambda: store.run(run_id).generations)
        assert server.stop(stop) == 0
    assert server.log.count("\n") == 1  # the address, and no word of a killed worker
    assert store.run(run_id).state == "paused"
    assert store.run(run_id).generations >= seen


def test_an_oversized_message_ends_its_connection_and_compression_is_off(data):
    with Server(data) as server:
        viewer = connect(server.url, header=["Sec-WebSocket-Extensions: permessage-deflate"])
        assert "sec-websocket-extensions" not in viewer.getheaders()
        viewer.send("42" + json.dumps(["replay", {"genome": "x" * MAX_MESSAGE_BYTES}]))
        with pytest.raises((websocket.WebSocketConnectionClosedException, ConnectionError)):
            for _ in range(5):
                viewer.recv()
        assert server.call("GET", "/healthz").ok


def test_gunicorn_serves_the_app_with_the_committed_settings(tmp_path):
    command = [sys.executable, "-m", "gunicorn", "app:app", "--bind", "127.0.0.1:0"]
    with (tmp_path / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=ROOT, stderr=log)
    try:
        url = eventually(lambda: re.search(r"http://[\d.:]+", (tmp_path / "log").read_text()))[0]
        viewer = connect(url)
        assert viewer.recv().startswith("4")
        assert "learn Snake" in requests.get(url, timeout=60).text
    finally:
        process.terminate()
    assert process.wait(timeout=60) == 0


def test_with_no_arguments_it_opens_the_page_in_the_browser(tmp_path, monkeypatch):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    process = start_app()
    try:
        url = eventually(lambda: opened.exists() and opened.read_text().strip())
        assert "Evolve from scratch" in requests.get(url, timeout=60).text
    finally:
        process.terminate()
        process.wait(timeout=60)


def test_a_port_in_use_is_one_line_of_explanation():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = start_app("serve", "--port", taken.getsockname()[1], stderr=subprocess.PIPE)
        err = process.communicate(timeout=60)[1]
    assert (process.returncode, err.count("\n")) == (2, 1)
    assert "is in use" in err
