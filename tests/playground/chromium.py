"""Drives headless Chromium through its DevTools pipe, with no package beyond Python's own."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

FLAGS = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe")
Message = dict[str, Any]


class Chromium:
    """One browser with one page. `problems` collects the page's exceptions, errors and warnings."""

    def __init__(self, profile: Path) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
        if not program:
            sys.exit("no chromium on PATH: install it, or set CHROMIUM")
        its_input, our_output = os.pipe()
        our_input, its_output = os.pipe()

        def connect_pipes() -> None:
            """Chromium reads descriptor 3 and writes 4."""
            copies = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (its_input, its_output)]
            os.dup2(copies[0], 3)
            os.dup2(copies[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._process = subprocess.Popen([program, *FLAGS, *as_root, f"--user-data-dir={profile}"],
                                         preexec_fn=connect_pipes, close_fds=False,  # noqa: PLW1509
                                         stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self._input, self._output = our_input, our_output
        self._unread = b""
        self._last_id = 0
        self._session: Message = {}
        self.problems: list[str] = []
        self.page_id: str = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.call("Target.attachToTarget", targetId=self.page_id, flatten=True)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def call(self, method: str, **params: object) -> Message:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        os.write(self._output, json.dumps(request).encode() + b"\0")
        while (message := self._read()).get("id") != self._last_id:
            self._note(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        result: Message = message["result"]
        return result

    def evaluate(self, expression: str) -> object:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def close(self) -> None:
        os.close(self._output)  # it quits when its pipe closes
        try:
            self._process.wait(30)
        finally:
            self._process.kill()

    def _read(self) -> Message:
        while b"\0" not in self._unread:
            if not (chunk := os.read(self._input, 1 << 20)):
                raise RuntimeError("Chromium quit")
            self._unread += chunk
        text, self._unread = self._unread.split(b"\0", 1)
        message: Message = json.loads(text)
        return message

    def _note(self, event: Message) -> None:
        params = event.get("params", {})
        level = params.get("type") or params.get("entry", {}).get("level")
        if event.get("method") == "Runtime.exceptionThrown" or level in ("error", "warning", "assert"):
            self.problems.append(json.dumps(params))
