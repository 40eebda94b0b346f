"""Make an instructor's question from its table, in the assignment's file or in a handout."""

import ast
import json
from dataclasses import fields
from math import inf
from typing import Any

from ladder_teach.errors import BadInput
from ladder_teach.grading.judge.adapters import Adapter, CourseCode
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.contracts import Contract
from ladder_teach.grading.questions.kinds import FunctionQuestion, WrittenQuestion
from ladder_teach.grading.questions.own.listed import ListedCase, ListedCases, ValueQuestion
from ladder_teach.grading.questions.own.settings import Settings, python_value, suggestion
from ladder_teach.grading.questions.parameters import DICTIONARIES
from ladder_teach.grading.questions.question import Question
from ladder_teach.grading.questions.terms import Signature, Terms

_NEEDED_BY = {"limit": "depth_limited", "cost": "cheapest_path", "is_goal": "path_to_any"}
_MOST_CASES = 500


def declare(table: dict[str, Any], code: CourseCode) -> Question:
    """Return the question, from a table that fits `Settings`. `code` holds any adapter."""
    own = Settings(**table)
    shared: dict[str, Any] = {
        "name": own.name,
        "title": own.name,
        "text": own.text or "",
        "hints": tuple(own.hints or ()),
        "points": 1,
        "table": table,
        "code": own.solution or "",
    }
    if own.kind:
        return WrittenQuestion(kind="written", **shared)
    if own.equals is not None:
        if (answer := python_value(own.equals)) is None:
            raise BadInput("equals cannot be None, which counts as no answer.")
        return ValueQuestion(kind="value", **shared, answer=answer, any_order=bool(own.any_order))
    if own.like is None:
        terms = _listed(own, code)
    else:
        model = _model(own.like.strip())
        terms, shared["points"] = _like(own, code, model.terms), model.points
    for each in fields(own):
        if each.name in table and each.metadata["effect"]:
            terms = each.metadata["effect"](terms, own)
    facts = " ".join([f"Write `{own.name}({terms.signature.text})`.", *terms.facts()])
    shared["text"] = f"{shared['text'].strip()}\n\n{facts}"
    return FunctionQuestion(kind="write", **shared, terms=terms)


def _model(like: str) -> FunctionQuestion:
    model = QUESTIONS.get(like)
    if isinstance(model, FunctionQuestion) and not model.drawn:
        return model
    choice = suggestion(like, (each.name for each in QUESTIONS.values() if each.kind == "write"))
    problem = f"{like} is a {model.kind} question" if model else f"The bank has no {like}"
    raise BadInput(f"{problem}. like needs a question that asks for a function. {choice}")


def _signature(own: Settings) -> Signature:
    if own.parameters is None:
        raise BadInput('It needs the function\'s parameters, as in parameters = ["a", "b"].')
    text = ", ".join(map(str.strip, own.parameters))
    try:
        compile(source := f"def f({text}): pass", "", "exec")
        (definition,) = ast.parse(source).body
    except (SyntaxError, ValueError) as error:
        raise BadInput(f"Python does not allow its parameters: {error.args[0]}.") from None
    assert isinstance(definition, ast.FunctionDef)
    names = tuple(parameter.arg for parameter in definition.args.args)
    if len(names) != len(own.parameters):
        raise BadInput("Give each parameter in its own quotes, and none with a star.")
    return Signature(text, names, len(names) - len(definition.args.defaults))


def _adapter(own: Settings, code: CourseCode) -> tuple[Adapter, list[str], float, float]:
    """Return it, its parameters after `answer`, and the fewest and most that it can be given."""
    if not code.helpers:
        raise BadInput('An adapter is in a Python file. Name it at the top: helpers = "course.py".')
    name, signature, body = str(own.adapter).strip(), _signature(own), ast.parse(code.helpers).body
    functions = {node.name: node.args for node in body if isinstance(node, ast.FunctionDef)}
    if name not in functions:
        raise BadInput(f"The helpers have no def {name}. {suggestion(name, functions)}")
    args = functions[name]
    names = [parameter.arg for parameter in args.posonlyargs + args.args][1:]
    adapter = Adapter(name, code.for_adapters(), signature.required, len(signature.names))
    return adapter, names, len(names) - len(args.defaults), inf if args.vararg else len(names)


def _like(own: Settings, code: CourseCode, banks: Terms) -> Terms:
    contract = banks.contract
    signature = _signature(own) if own.parameters or own.adapter else banks.signature
    adapter, receives = None, list(map(str.strip, own.receives or signature.names))
    if own.adapter:
        if own.receives:
            raise BadInput("The adapter chooses what the function receives. Remove receives.")
        adapter, receives, fewest, most = _adapter(own, code)
        # An adapter may ask for things by name. Otherwise it is given what the bank's answer is.
        by_name = most < inf and set(receives) <= set(_offered(contract))
        if not by_name and fewest <= len(banks.receives) <= most:
            receives = list(banks.receives)
        elif not by_name or _misfit(own, contract, receives):
            wanted = f"def {adapter.name}(answer, {banks.signature.text})"
            raise BadInput(f"Define its adapter as {wanted}.")
    elif len(receives) != len(signature.names):
        raise BadInput("receives must have one entry for each of the parameters.")
    if misfit := _misfit(own, contract, receives):
        raise BadInput(misfit)
    if contract.takes("cost") and "cost" not in receives:  # Then the graph must hold the costs.
        receives = ["roads" if kind == "graph" else kind for kind in receives]
    return Terms(
        contract,
        signature,
        tuple(receives),
        follows_lessons=False,
        adapter=adapter,
        states_order=not adapter,
        states_no_path=not adapter,
        proven=bool(own.solution),
    )


def _offered(contract: Contract) -> list[str]:
    needed = contract.parameters.split()
    return list(dict.fromkeys([*needed, *DICTIONARIES])) if {*DICTIONARIES} & {*needed} else needed


def _misfit(own: Settings, contract: Contract, receives: list[str]) -> str:
    """Say why these cannot stand for the parameters of the bank's question, if they cannot."""
    offered = _offered(contract)
    for name in receives:
        if name in _NEEDED_BY and name not in offered:
            return f'{own.like} has no {name}. For that, use like = "{_NEEDED_BY[name]}".'
        if name not in offered:
            return (
                f'{own.like} cannot give a function "{name}". It can give: {", ".join(offered)}. '
                "To keep your own names, add receives, which lists one of those for each "
                "parameter. For anything else, write an adapter."
            )
        if receives.count(name) > 1:
            return f"It receives {name} twice."
    for name in contract.parameters.split():
        if name in DICTIONARIES:
            if not set(DICTIONARIES) & set(receives):
                return f"Its parameters need one of: {', '.join(DICTIONARIES)}."
        elif name not in receives and not (name == "cost" and "graph" in receives):
            return f"Its parameters need {name}, as {own.like} has."
    return ""


def _listed(own: Settings, code: CourseCode) -> Terms:
    signature = _signature(own)
    if not own.cases or len(own.cases) > _MOST_CASES:
        raise BadInput(f"cases must list from 1 to {_MOST_CASES} cases.")
    if all(call.get("hidden") for call in own.cases):
        raise BadInput("All its cases are hidden. Leave at least one for the check to use.")
    adapter, _, fewest, most = (
        _adapter(own, code) if own.adapter else (None, [], signature.required, len(signature.names))
    )
    cases: dict[tuple[str, ...], ListedCase] = {}
    for number, call in enumerate(own.cases, 1):
        args = tuple(map(json.dumps, python_value(call["args"])))
        if not fewest <= len(args) <= most:
            taker = f"{adapter.name}, after answer," if adapter else "the function"
            raise BadInput(f"Case {number} has {len(args)} in args, but {taker} takes {most:g}.")
        if args in cases:
            raise BadInput(f"Cases {cases[args].number} and {number} have the same args.")
        returns = json.dumps(python_value(call["returns"]))
        cases[args] = ListedCase((), "", "", number=number, args=args, returns=returns)
    contract = ListedCases("", cases=tuple(cases.values()), any_order=bool(own.any_order))
    return Terms(contract, signature, (), follows_lessons=False, adapter=adapter)
