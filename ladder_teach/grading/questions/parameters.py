"""What an answer is given for each kind of parameter, as JSON and in words.

A small value is its own JSON, and is written out in the call. Any other is a dict with one key,
which tells `calling.build_argument` what to make.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from hashlib import md5
from itertools import product
from math import isinf
from typing import Any

from ladder_teach.grading.questions.cases import Case

Measure = Callable[[str, str], float]

# The forms in which an answer may be given the dictionary, whichever the bank's question uses.
DICTIONARIES = ("neighbors", "graph", "words", "word_set", "word_file")
DESCRIPTIONS = {
    "neighbors": "a function: `{0}(word)` gives the list of words one step from `word`",
    "graph": "a dict from each word to the list of its neighbours",
    "roads": "a dict of dicts: `{0}[word][neighbor]` is the cost of that step",
    "words": "a list of words",
    "word_set": "a set of words",
    "word_file": "the name of a text file that has one word on each line",
    "limit": "the most steps that a path may have",
    "cost": "a function: `{0}(word, next_word)` gives the cost of that step",
    "estimate": "a function: `{0}(word, goal)` never exceeds the cost of getting there",
    "is_goal": "a function: `{0}(word)` tells whether `word` is a goal",
}

FAR = 999  # The estimate between words that no path joins.
_FIELDS = {
    "word": "start",
    "code": "start",
    "other": "goal",
    "jammed": "words",
    "ladder": "proposed",
}


def toll(word: str, other: str) -> int:
    """Charge the square of how far the changed letter moves, so that a detour can be cheaper."""
    return sum((ord(new) - ord(old)) ** 2 for old, new in zip(word, other, strict=False))


@lru_cache(maxsize=8192)
def fare(word: str, other: str) -> int:
    """Charge from 1 to 9, by no pattern that an answer could lean on, and not alike both ways."""
    return 1 + _scrambled(f"{word} {other}") % 9


def _scrambled(text: str) -> int:
    return md5(text.encode(), usedforsecurity=False).digest()[0]


@lru_cache(maxsize=512)  # It must hold all of one question's cases, or it is no use.
def estimates(case: Case) -> dict[str, dict[str, int]]:
    """Return the cheapest costs when some fares are cut, which never overestimate the real ones."""
    guess = {word: dict.fromkeys(case.links, FAR) | {word: 0} for word in case.links}
    for word, others in case.links.items():
        for other in others:
            guess[word][other] = max(fare(word, other) - _scrambled(word + other) % 3, 0)
    for middle, word in product(guess, repeat=2):
        if guess[word][middle] < FAR:
            for other, rest in guess[middle].items():
                guess[word][other] = min(guess[word][other], guess[word][middle] + rest)
    return guess


def argument(kind: str, case: Case, cost: Measure, with_ends: bool) -> Any:
    """Return one argument. `with_ends` adds the start and the goal to the words."""
    match kind:
        case "neighbors" | "graph":
            return {kind: case.links}
        case "roads":
            return {"graph": {a: {b: cost(a, b) for b in case.links[a]} for a in case.links}}
        case "words" | "word_set" | "word_file":
            return {kind: [*dict.fromkeys([*case.words, *case.links])] if with_ends else case.words}
        case "is_goal":
            return {kind: list(case.goals)}
        case "cost":
            return {kind: {a: {b: cost(a, b) for b in case.links} for a in case.links}}
        case "estimate":
            return {kind: estimates(case)}
        case "parent":
            return {kind: case.parents(case.via)}
    value = getattr(case, _FIELDS.get(kind, kind))
    return list(value) if isinstance(value, tuple) else value


def as_python(value: Any) -> str:
    """Write a value in full, as code that gives it."""
    if type(value) in (list, tuple):
        return f"[{', '.join(map(as_python, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_python(k)}: {as_python(v)}" for k, v in value.items()) + "}"
    if isinstance(value, float) and isinf(value):
        return f'float("{value}")'
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
