"""Drive real JupyterLab in Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# With no graphics card, Chromium would imitate one, which is slower than drawing without it.
THRIFTY = ["--disable-gpu", "--disable-gpu-rasterization"]
UNUSED = [  # Parts of JupyterLab that slow its start, and never meet a cell's output.
    "@jupyter/nbgrader",
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlab/terminal-extension",
    "@jupyterlab/toc-extension",
]


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        flags = [*QUIET, *THRIFTY, *flags]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        browser.playwright = playwright  # There can be only one, and Firefox needs it too.
        yield browser
        browser.close()


class Lab:
    """A running server whose root is `folder`."""

    def __init__(self, browser, folder, port, token):
        self.browser, self.folder, self.port, self.token = browser, folder, port, token

    def run(self, *cells, **options):
        """Open a new notebook of these code cells, run them all, and return the page."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return self.open(name, **options)

    def open(self, name, *, run=True, dark=False, size=(1366, 768), app="lab"):
        """Open a notebook in the folder. `app="notebook"` opens it in Notebook 7."""
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.set_default_timeout(90_000)
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        page.goto(f"http://127.0.0.1:{self.port}/{route}/{name}?token={self.token}")
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === 'idle'""",
            polling=200,
        )
        self.set_theme(page, dark)
        if run:
            page.evaluate(
                "async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }"
            )
        return page

    def set_theme(self, page, dark):
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        page.wait_for_function("() => document.body.dataset.jpThemeName")
        if page.evaluate("document.body.dataset.jpThemeName") != theme:
            change = "theme => { jupyterapp.commands.execute('apputils:change-theme', {theme}) }"
            page.evaluate(change, theme)
            page.wait_for_function("name => document.body.dataset.jpThemeName === name", arg=theme)

    def close(self, page):
        """Close a page and its kernel."""
        page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.close()


@contextmanager
def jupyter_lab(browser, folder):
    folder = Path(folder)
    home = folder / ".jupyter"
    _write_settings(home / "settings")
    (home / "labconfig").mkdir(exist_ok=True)
    unused = {"disabledExtensions": dict.fromkeys(UNUSED, True)}
    (home / "labconfig" / "page_config.json").write_text(json.dumps(unused))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", f"--IdentityProvider.token={token}", "--expose-app-in-browser"),
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LanguageServerManager.autodetect=False",
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            _wait_for(port, home / "server.log")
            yield Lab(browser, folder, port, token)
        finally:
            server.terminate()
            server.wait(30)


def _write_settings(settings):
    for name, values in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "codemirror-extension/plugin": {"defaultConfig": {"cursorBlinkRate": 0}},
        "notebook-extension/tracker": {"windowingMode": "none"},  # So every cell is in the page.
    }.items():
        path = settings / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))


def _wait_for(port, log):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
