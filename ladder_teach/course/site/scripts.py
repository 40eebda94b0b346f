"""Gather what the pages load: scripts, styles, and Python with our package."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import ladder_teach
from ladder_teach.course.site.downloads import downloaded_assets, packages
from ladder_teach.support.bundled import bundled_folder
from ladder_teach.views.stepper import assets

_PACKAGE = Path(ladder_teach.__file__).parent
LIBRARIES = (
    "beautifulsoup4",
    "graphviz",
    "mistune",
    "pygments",
    "soupsieve",
    "tqdm",
    "typing_extensions",
)
_UNUSED = re.compile(
    r"__pycache__|^\.\.|/tests/|\.dist-info/(?!.*LICEN[CS]E)|^pygments/lexers/(?!__|_mapping|python)"
    r"|^ladder_teach/(cli|lessons|classroom|course/site/(browser|templates))/"
)
_IMPORT = re.compile(r"""(\bfrom |\bimport\()["']([\w@./-]+)["']""")


def site_assets() -> tuple[dict[str, bytes], str]:
    """Return the files by their paths in the site, and a version that changes when any does."""
    browser = Path(__file__).with_name("browser")
    files = {path.name: path.read_bytes() for path in sorted(browser.iterdir())}
    files["jupyterlite.js"] = (_PACKAGE / "migrations/jupyterlite.js").read_bytes()
    for kind in ("stepper", "game"):
        files[f"{kind}.js"] = assets.script(kind).encode()
        files[f"{kind}.css"] = assets.style(kind).encode()
    files |= downloaded_assets() | {"packages.zip": _zipped(_python_files())}
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]
    return {f"assets/{name}": _linked(name, files[name], version) for name in files}, version


def _linked(name: str, content: bytes, version: str) -> bytes:
    """Point each import at a file of this build, so that a browser never mixes in a cached one."""
    known = {package: next(iter(pin.files.values())) for package, pin in packages().items()}
    home = "../" * name.count("/") or "./"

    def link(match: re.Match[str]) -> str:
        if match[2] in known:
            return f'{match[1]}"{home}{known[match[2]]}?v={version}"'
        return f'{match[1]}"{match[2]}?v={version}"' if match[2][:2] == "./" else match[0]

    return _IMPORT.sub(link, content.decode()).encode() if name.endswith(".js") else content


def _python_files() -> Iterator[tuple[str, Path]]:
    for prefix, folder in [("", _PACKAGE), ("data/", bundled_folder("data"))]:
        for path in filter(Path.is_file, folder.rglob("*")):
            yield f"ladder_teach/{prefix}{path.relative_to(folder).as_posix()}", path
    for name in LIBRARIES:
        for file in distribution(name).files or []:
            yield file.as_posix(), Path(file.locate())


def _zipped(files: Iterator[tuple[str, Path]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for place, path in sorted(dict(files).items()):
            if not _UNUSED.search(place):
                archive.writestr(zipfile.ZipInfo(place), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
