"""One Python in WebAssembly, and all that it can reach.

It is given no WASI, so it has no disk, network, environment or way to wait. It can only call the
functions here, and any other call ends it. Its clock counts its instructions, which wasmtime calls
fuel, so it does the same on any machine under any load.
"""

import base64
import json
import random
import site
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import wasmtime
from wasmtime.component import Component, Linker

from ladder_teach.classroom.sandbox.compiling import engine, sources
from ladder_teach.classroom.sandbox.limits import Limits
from ladder_teach.errors import BadInput
from ladder_teach.grading.judge.protocol import ProcessDied
from ladder_teach.support.bundled import bundled_folder

_FUEL_A_SECOND = 10**10
_FUEL_A_CALL, _FUEL_A_BYTE = 700_000, 1000  # For work that is done out here on its behalf.
_NEW_YEAR = 1_767_225_600  # Its calendar starts on the first of January 2026.
_OURS, _INSTALLED = "/0/ladder_teach", "/python/site-packages"
# Our own package holds solutions. A widget is slow to import, and nobody is there to see it.
_HIDDEN = ("ladder_teach", "__editable__", "__pycache__", "direct_url", "ipywidgets", "anywidget")
_UNUSABLE = (".so", ".pyd", ".dll", ".dylib", ".pth")
_TRAPS = {
    "call stack exhausted": "its calls went too deep",
    "pthread_cond": "it waited for something that never came",
    "#subscribe-": "it waited for something that never came",
    "#exit": "it ended the Python process",
    "unknown import": "it reached for a part of the system that marking does not have",
}


class Confined:
    """Use it in a thread that has room for `compiling.WASM_STACK`, twice over."""

    def __init__(self, built: Path, limits: Limits) -> None:
        self._built, self._limits = built, limits
        self._burnt = self._given = self._end = self._stretch = 0
        self._slept, self._luck = 0.0, random.Random(0)
        component, linker = _linked(built)
        self._store = wasmtime.Store(engine())
        self._store.set_limits(memory_size=limits.megabytes * 1_000_000)
        self._refuel(_FUEL_A_SECOND)
        try:
            instance = linker.instantiate(self._store, component)
        except wasmtime.WasmtimeError as error:
            reason = str(error).strip().splitlines()[-1].strip()
            raise BadInput(f"The sandbox could not start: {reason}. Raise --megabytes.") from None
        self._run = instance.get_func(self._store, "exchange")

    @property
    def seconds_used(self) -> float:
        return (self._burnt + self._given - self._store.get_fuel()) / _FUEL_A_SECOND

    def exchange(self, request: str, seconds: float, stall: float) -> str:
        """Allow `seconds` in all, and `stall` between two calls out, such as to read the clock."""
        self._refuel(0)
        self._end = self._burnt + int(seconds * _FUEL_A_SECOND)
        self._stretch = int(stall * _FUEL_A_SECOND)
        self._charge(0)
        assert self._run
        outer = _caller.set(self)
        try:
            return str(self._run(self._store, request))
        except wasmtime.WasmtimeError as trap:
            if "all fuel consumed" in str(trap):
                limit = seconds if self._burnt + self._given >= self._end else stall
                raise ProcessDied(f"it was still running after {limit:g} s") from None
            reasons = (reason for sign, reason in _TRAPS.items() if sign in str(trap))
            raise ProcessDied(next(reasons, "it made Python crash")) from None
        finally:
            _caller.reset(outer)

    def close(self) -> None:
        self._store.close()

    def _refuel(self, fuel: int) -> None:
        self._burnt += self._given - self._store.get_fuel()
        self._given = fuel
        self._store.set_fuel(fuel)

    def _charge(self, fuel: int) -> None:
        self._burnt += fuel
        spent = self._burnt + self._given - self._store.get_fuel()
        self._refuel(max(0, min(self._stretch, self._end - spent)))

    def _nanoseconds(self) -> int:
        return int((self.seconds_used + self._slept) * 1e9)

    def _date(self) -> SimpleNamespace:
        seconds, rest = divmod(self._nanoseconds(), 10**9)
        return SimpleNamespace(seconds=_NEW_YEAR + seconds, nanoseconds=rest)

    def _random_bytes(self, count: int) -> bytes:
        self._charge(count * 20 * _FUEL_A_BYTE)
        return self._luck.randbytes(min(count, 4096))

    def _outside(self, request: str) -> str:
        reply: object = None
        match json.loads(request[:10_000]):
            case ["sleep", float(seconds)] if seconds >= 0:
                self._slept = min(self._slept + seconds, 1e9)
            case ["read", str(path)]:
                reply = _read(path)
            case ["code", str(path)] if path.startswith(_INSTALLED) and path.endswith(".py"):
                reply = _bytecode(self._built, path)
        text = json.dumps(reply)
        self._charge((len(request) + len(text)) * _FUEL_A_BYTE)
        return text


_caller: ContextVar[Confined] = ContextVar("caller")
_DOORS: dict[str, dict[str, Callable[..., object]]] = {
    "wasi:clocks/monotonic-clock": {"now": Confined._nanoseconds, "resolution": lambda _: 1},
    "wasi:clocks/wall-clock": {"now": Confined._date},
    "wasi:random/random": {"get-random-bytes": Confined._random_bytes},
    "wasi:cli/environment": {"get-environment": lambda _: [], "get-arguments": lambda _: []},
    "wasi:filesystem/preopens": {"get-directories": lambda _: []},
}


@cache
def _linked(built: Path) -> tuple[Component, Linker]:
    component, linker = Component.deserialize_file(engine(), str(built)), Linker(engine())
    with linker.root() as root:
        root.add_func("outside", partial(_answer, Confined._outside))
        for name in component.type.imports(engine()):
            if functions := _DOORS.get(name.partition("@")[0]):
                with root.add_instance(name) as interface:
                    for function, door in functions.items():
                        interface.add_func(function, partial(_answer, door))
    linker.allow_shadowing = True
    linker.define_unknown_imports_as_traps(component)
    return component, linker


def _answer(door: Callable[..., object], context: Any, *arguments: object) -> object:
    """Answer a call from inside. One that makes no sense ends the caller, and nothing else."""
    caller = _caller.get()
    caller._charge(_FUEL_A_CALL)
    try:
        return door(caller, *arguments)
    except (ValueError, RecursionError, OSError):
        raise wasmtime.WasmtimeError("a bad call") from None


def _read(path: str) -> list[str] | str:
    """Return a folder's names, or a file in base 64."""
    found = _shared(path)
    if isinstance(found, dict):
        return list(found)
    return base64.b64encode(found if isinstance(found, bytes) else found.read_bytes()).decode()


def _shared(path: str) -> Any:
    """Walk down by listings, so that no spelling of a path reaches what a listing leaves out."""
    root = _OURS if path.startswith(_OURS) else _INSTALLED
    found: Any = _our_files() if root == _OURS else _installed()
    for name in path.removeprefix(root).split("/")[1:]:
        if not isinstance(found, dict) or name not in found:
            raise FileNotFoundError(path)
        found = found[name]
        if isinstance(found, Path) and found.is_dir():
            found = _listing(found)
    return found


@lru_cache(maxsize=500)
def _listing(folder: Path) -> dict[str, Path]:
    paths = [path for path in sorted(folder.iterdir()) if path.is_file() or path.is_dir()]
    return {p.name: p for p in paths if not (p.name.startswith(_HIDDEN) or p.suffix in _UNUSABLE)}


@cache
def _installed() -> dict[str, Path]:
    """Only where pip installs. The rest of sys.path may hold the grader's own files."""
    homes = {*site.getsitepackages(), site.getusersitepackages()} - {sys.prefix}
    folders = [Path(entry) for entry in sys.path if entry in homes and Path(entry).is_dir()]
    return {name: path for folder in folders[::-1] for name, path in _listing(folder).items()}


@cache
def _our_files() -> dict[str, Any]:
    """The word lists, and the source of what is inside already, which the recorder shows."""
    tree: dict[str, Any] = {"data": bundled_folder("data")}
    for path, content in sources().items():
        folder, (_, *parents, name) = tree, path.split("/")
        for parent in parents:
            folder = folder.setdefault(parent, {})
        folder[name] = content
    return tree


@lru_cache(maxsize=2000)
def _bytecode(built: Path, path: str) -> str | None:
    """Compiling networkx takes seconds, so do it once, in a sandbox that no student has touched."""
    with closing(Confined(built, Limits())) as compiler, suppress(ProcessDied):
        match json.loads(compiler.exchange(json.dumps(["compile", path]), 30, 30)):
            case [str(code), _]:
                return code
    return None
