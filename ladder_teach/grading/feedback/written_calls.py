"""Write a case's call as the student would make it, with its inputs and the lines to paste."""

import json
from typing import Any

from ladder_teach.grading.judge.subject import Subject
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.parameters import (
    DICTIONARIES,
    FAR,
    Measure,
    as_python,
    estimates,
)

# It must do what the judge's does, even with what is no word.
_NEIGHBORS_BODY = (
    "    if not isinstance(word, str):",
    '        raise TypeError(f"neighbors takes one word, not a {type(word).__name__}")',
    "    return list(links.get(word, []))",
)


def call_text(subject: Subject, case: Case) -> str:
    """Write the call. `inputs` has whatever this gives only by name."""
    terms, values = subject.terms, list(map(_in_call, subject.calls([case])[0]))
    if not terms.adapter:
        shown = [value or own for own, value in zip(terms.signature.names, values, strict=False)]
        return f"{subject.name}({', '.join(shown)})"
    given = [f"{kind} is {v}" for kind, v in zip(terms.receives, values, strict=False) if v]
    source = ", ".join(given) if terms.receives else "made from " + ", ".join(values)
    return f"{subject.name}({', '.join(terms.signature.names)})  # {source}".removesuffix("  # ")


def inputs(subject: Subject, case: Case) -> dict[str, str]:
    """Return a label and a text for each input that `call_text` does not write out."""
    rows = (_shown(kind, case, subject.contract.step_cost) for kind in subject.terms.receives)
    return {label: text for row in rows for label, text in row.items()}


def setup(subject: Subject, case: Case) -> tuple[str, ...]:
    """Return the lines that must be run before `call_text` can be."""
    if subject.terms.adapter:
        return ()
    pairs = zip(subject.terms.signature.names, subject.calls([case])[0], strict=False)
    return tuple(line for name, plain in pairs for line in _definition_of(name, plain))


def _in_call(plain: Any) -> str:
    """Write an argument as it stands in a call, or "" if the call gives only its name."""
    if not isinstance(plain, dict):
        return as_python(plain)
    return as_python(json.loads(plain["json"])) if "json" in plain else ""


def _shown(kind: str, case: Case, cost: Measure) -> dict[str, str]:
    """Return the rows of a counterexample that show an argument which the call only names."""
    links = case.links
    match kind:
        case "roads":
            return _shown("graph", case, cost) | _shown("cost", case, cost)
        case "cost":
            steps = (f"{a} → {b} {cost(a, b)}" for a in links for b in links[a])
            return {"Costs": ", ".join(steps) or "(no step is possible)"}
        case "estimate":
            guess = estimates(case)
            each = (f"{word} → {goal} {guess[word][goal]}" for goal in case.goals for word in links)
            is_far = any(guess[word][goal] == FAR for goal in case.goals for word in links)
            note = f" ({FAR} is used where there is no path)" if is_far else ""
            return {"Estimates": ", ".join(each) + note}
        case "is_goal":
            return {"Goals": ", ".join(case.goals)}
        case "parent":
            return {"Parents": as_python(case.parents(case.via))}
    return {"Words": ", ".join(case.words) or "(none)"} if kind in DICTIONARIES else {}


def _definition_of(name: str, plain: Any) -> list[str]:
    """Return lines that give `name` the value of an argument, unless the call writes it out."""
    if _in_call(plain):
        return []
    ((kind, table),) = plain.items()
    code = as_python(table)
    match kind:
        case "neighbors":
            return [f"links = {code}", f"def {name}(word):", *_NEIGHBORS_BODY]
        case "is_goal":
            return [f"def {name}(word): return word in {code}"]
        case "cost" | "estimate":
            return [f"{name}s = {code}", f"def {name}(word, other): return {name}s[word][other]"]
        case "word_file":
            text = as_python("".join(word + "\n" for word in table))
            write = f'with open({name}, "w") as file: file.write({text})'
            return [f'{name} = "counterexample.txt"', write]
    return [f"{name} = set({code})" if kind == "word_set" else f"{name} = {code}"]
