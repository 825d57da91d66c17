"""Drives headless Chromium through its debugging pipe, which takes JSON messages that end in a zero byte."""

import base64
import json
import os
import select
import subprocess
import tempfile
from pathlib import Path
from typing import Any

A4 = (8.27, 11.69)
LETTER = (8.5, 11.0)
PATIENCE_SECONDS = 120


class Browser:
    """One tab. Whatever its pages log as an error or a warning, throw or try to fetch is kept in `complaints`."""

    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(prefix="ramrod-browser-", ignore_cleanup_errors=True)
        its_input, commands = os.pipe()
        self.replies, its_output = os.pipe()
        self.commands = open(commands, "wb")
        # The pipe must be on descriptors 3 and 4, and Chromium has no sandbox as root or in most containers.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", "chromium", "--headless", "--no-sandbox",
             "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking", "--disable-extensions",
             "--disable-component-update", "--no-first-run", "--hide-scrollbars", "--disable-lcd-text",
             "--remote-debugging-pipe",
             f"--user-data-dir={self.profile.name}", "about:blank"],
            stdin=its_input, stdout=its_output, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.unread = b""
        self.calls = 0
        self.is_loaded = False
        self.complaints: list[str] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.commands.close()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            os.close(self.replies)
            self.profile.cleanup()

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            is_ready = select.select([self.replies], [], [], PATIENCE_SECONDS)[0]
            more = os.read(self.replies, 1 << 20) if is_ready else b""
            if not more:
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event = message.get("method")
        self.is_loaded |= event == "Page.loadEventFired"
        if event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded",
                     "Page.javascriptDialogOpening"):
            self.complaints.append(json.dumps(message["params"]))
        return message

    def call(self, method: str, **params: object) -> Any:
        self.calls += 1
        self.commands.write(json.dumps({"id": self.calls, "method": method, "params": params, **self.session}).encode())
        self.commands.write(b"\0")
        self.commands.flush()
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def resize(self, width: int, height: int = 900) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def open(self, path: Path, width: int = 1280) -> None:
        self.resize(width)
        self.is_loaded = False
        self.call("Page.navigate", url=path.resolve(strict=True).as_uri())
        while not self.is_loaded:
            self.receive()

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(json.dumps(reply["exceptionDetails"]))
        return reply["result"].get("value")

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def screenshot(self, left: float, top: float, width: float, height: float) -> bytes:
        clip = {"x": left, "y": top, "width": width, "height": height, "scale": 1}
        return base64.b64decode(self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)["data"])

    def pdf(self, paper: tuple[float, float]) -> bytes:
        return base64.b64decode(self.call("Page.printToPDF", paperWidth=paper[0], paperHeight=paper[1])["data"])
