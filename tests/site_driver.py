"""Serve a built site and use it in a browser, with every other host cut off."""

import csv
import json
import subprocess
import sys
import tarfile
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from ladder_teach.cli import main

PATIENCE = 180_000  # Milliseconds.
_CHROMIUMS_OWN = "content-autofill.googleapis.com"  # It asks this about any page with a text box.


class _Handler(SimpleHTTPRequestHandler):
    """It is also the browser's proxy, so it hears of all that is meant for another host."""

    def parse_request(self):
        if not super().parse_request():
            return False
        if not self.path.startswith("/"):
            if not self.path.startswith(_CHROMIUMS_OWN):
                self.server.refused.append(self.path)
            self.send_error(403)
            return False
        if self.server.withheld and self.server.withheld in self.path:
            self.send_error(404)
            return False
        return True

    def copyfile(self, source, outputfile):
        self.server.sent.append((self.path, outputfile.write(source.read())))

    def send_head(self):
        del self.headers["If-Modified-Since"]  # A test may republish within the same second.
        return super().send_head()

    def log_message(self, *arguments):
        pass


@contextmanager
def serve(folder):
    """The server's `sent` lists each path with its bytes, and `refused` the other hosts' URLs."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.sent, server.refused, server.withheld = [], [], ""
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def visitor(browser, server, **options):
    """A page in a browser that has never seen the site. Any script error in it fails the test."""
    options = {"viewport": {"width": 1366, "height": 768}} | options
    proxy, errors = {"server": server.url, "bypass": "127.0.0.1"}, []
    with browser.new_context(proxy=proxy, **options) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("dialog", lambda dialog: dialog.accept())
        yield context.new_page()
    # Firefox counts it as one when the sandbox refuses a request.
    assert not [error for error in errors if "default-src 'none'" not in error.message], errors


def run_old_release(code, *arguments):
    """Run Python with release 0.2.0, whose site was JupyterLite. It needs git, pip and npm."""
    home = Path(tempfile.gettempdir(), "ladder-teach-0.2.0")
    python = home / "venv/bin/python"
    if not (home / "installed").exists():
        home.mkdir(exist_ok=True)
        archive = ["git", "archive", "-o", home / "source.tar", "c997117"]
        subprocess.run(archive, cwd=Path(__file__).parents[1], check=True)
        with tarfile.open(home / "source.tar") as source:
            source.extractall(home, filter="data")
        subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
        install = [python, "-m", "pip", "install", "-q", "--no-compile", ".[site]", "playwright"]
        subprocess.run(install, cwd=home, check=True)
        (home / "installed").touch()
    subprocess.run([python, "-c", code, *arguments], cwd=home / "tests/benchmarks", check=True)


def open_old_notebook(page, home, path):
    """Open a notebook in JupyterLite, and return the JavaScript that names its panel."""
    page.goto(f"{home}lab/index.html?path={path}")
    page.wait_for_function("() => window.jupyterapp?.shell.currentWidget?.context?.isReady")
    return "jupyterapp.shell.currentWidget"


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def write(place, text, typed=""):
    """Replace an editor's text as a paste does, and then press the keys for `typed`."""
    place.locator(".cm-content").click()
    keyboard = place.page.keyboard
    keyboard.press("Control+a")
    keyboard.press("Backspace")
    place.locator(".cm-content").evaluate(
        """(box, text) => box.dispatchEvent(Object.assign(new Event("paste", {bubbles: true}),
            {clipboardData: {getData: (kind) => kind === "text/plain" ? text : ""}}))""",
        text,
    )
    keyboard.type(typed)


def run(place):
    """Press a cell's main button, wait for the end, and return its outputs."""
    place.locator(".run").click()
    expect(place.locator(".run")).not_to_have_text("Stop", timeout=PATIENCE)
    return place.locator(".outputs")


def download(button, folder):
    if watched := getattr(button.page.context.browser, "downloads", None):
        button.click()  # Firefox tells Playwright of no file that a page has made itself.
        for _ in range(PATIENCE // 100):
            for file in watched.glob("*.ipynb"):
                if file.read_bytes().endswith(b"\n}"):
                    return file.rename(folder / file.name)
            button.page.wait_for_timeout(100)
    with button.page.expect_download() as started:
        button.click()
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def marked(file, *options):
    """Grade one notebook, and return its row of marks."""
    assert main(list(map(str, ["grade", file, "-o", file.with_name("marks"), *options]))) == 0
    with file.with_name("marks").joinpath("grades.csv").open(encoding="utf-8-sig") as sheet:
        (row,) = csv.DictReader(sheet)
    return row


def sources(file):
    return {cell["id"]: "".join(cell["source"]) for cell in json.loads(file.read_bytes())["cells"]}
