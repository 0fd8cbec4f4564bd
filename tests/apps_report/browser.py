"""Headless Chromium, driven through its DevTools pipe. It opens no socket."""

import json
import os
import shutil
import subprocess
import tempfile
import time

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]

# Chromium takes its commands on descriptor 3, and answers on 4.
PIPES = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'

TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Browser:
    def __init__(self):
        program = shutil.which("chromium")
        if program is None:
            raise FileNotFoundError("chromium is not on PATH")

        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self._process = subprocess.Popen(
            ["sh", "-c", PIPES, "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

        self._unread = b""
        self._calls = 0
        self._session = {}
        self.events = []

        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        """Chromium ends when its pipe closes."""
        self._process.communicate()
        self._profile.cleanup()

    def _receive(self):
        while b"\0" not in self._unread:
            block = self._process.stdout.read1()
            if not block:
                raise EOFError("Chromium has ended")
            self._unread += block
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def call(self, method, **params):
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()

        while (message := self._receive()).get("id") != self._calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def _load(self, url):
        self.events = []
        self.call("Page.navigate", url=url)
        while not self.events_named("Page.loadEventFired"):
            self.events.append(self._receive())

    def open(self, path, fragment="", width=1280, height=900):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self._load("about:blank")
        self._load(path.as_uri() + fragment)
        self.settle()

    def set_theme(self, name):
        feature = {"name": "prefers-color-scheme", "value": name}
        self.call("Emulation.setEmulatedMedia", features=[feature])
        self.settle()

    def settle(self):
        self.evaluate(TWO_FRAMES)

    def evaluate(self, expression):
        reply = self.call(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def eventually(self, expression):
        """The first value that is true, or the last within 30 seconds."""
        deadline = time.monotonic() + 30
        while not (value := self.evaluate(expression)) and time.monotonic() < deadline:
            self.settle()
        return value

    def each(self, selector, expression="e.textContent"):
        """The expression's value for each element `e` that matches."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{elements}.map((e) => {expression})")

    def box(self, selector, index=0):
        """Scrolls the element into view, and gives its rectangle."""
        element = f"document.querySelectorAll({json.dumps(selector)})[{index}]"
        self.evaluate(f"{element}.scrollIntoView({{block: 'center', inline: 'nearest'}})")
        self.settle()
        return self.evaluate(f"{element}.getBoundingClientRect().toJSON()")

    def mouse(self, action, x, y):
        button = {} if action == "Moved" else {"button": "left", "clickCount": 1}
        self.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **button)

    def drag(self, start, end):
        self.mouse("Pressed", *start)
        self.mouse("Released", *end)
        self.settle()

    def click(self, selector, index=0):
        box = self.box(selector, index)
        point = (box["x"] + min(box["width"] / 2, 40), box["y"] + box["height"] / 2)
        self.drag(point, point)

    def type(self, selector, text):
        """Replaces the text of a field."""
        self.each(selector, "(e.focus(), e.select())")
        self.call("Input.insertText", text=text)

    def events_named(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def complaints(self):
        """Since the page was opened: exceptions, dialogs, and what its policy refused."""
        methods = ("Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening")
        return [params for method in methods for params in self.events_named(method)]

    def requests(self):
        """What the page has asked for, apart from itself and the data in it."""
        urls = [sent["request"]["url"] for sent in self.events_named("Network.requestWillBeSent")]
        return [url for url in urls[1:] if not url.startswith("data:")]
