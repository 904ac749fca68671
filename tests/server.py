"""A real server in a process of its own, on a free loopback port."""

import re
import signal
import subprocess
import tempfile
from pathlib import Path

import requests

from tests.helpers import eventually, start_app


class Server:
    def __init__(self, data, *flags, port=0, env=None):
        self._log = Path(tempfile.mkstemp(dir=data.parent, suffix=".log")[1])
        with self._log.open("w") as log:
            arguments = ["serve", "--no-browser", "--port", port, "--data", data, *flags]
            self.process = start_app(*arguments, stderr=log, stdin=subprocess.DEVNULL, env=env)
        found = eventually(self._address)
        self.url, self.port = found[0], int(found[1])
        self.http = requests.Session()

    def _address(self):
        assert self.process.poll() is None, self.log
        return re.search(r"http://127.0.0.1:(\d+)", self.log)

    @property
    def log(self):
        return self._log.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def call(self, method, path, **options):
        return self.http.request(method, self.url + path, timeout=60, **options)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)
