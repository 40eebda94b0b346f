"""Right answers pass the fixed cases and wrong ones fail. The benchmark tries every mutant."""

from dataclasses import replace
from random import Random

import pytest

from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.traps import blocked_by
from soundness.measure import FUNCTION_QUESTIONS, flaw_on_fixed_cases, refuting_world
from soundness.mutants import MENDS, mutants, styles

WRITTEN = [name for name in FUNCTION_QUESTIONS if name not in MENDS]


@pytest.mark.parametrize("name", WRITTEN)
def test_every_style_passes_and_networkx_agrees(name):
    assert len(styles(name)) >= 4
    first, *others = styles(name)  # The first is the bank's, which test_judge.py checks.
    assert [style.label for style in others if flaw_on_fixed_cases(name, style.source)] == []
    assert not refuting_world(name, first.source, 60)


@pytest.mark.parametrize("name", WRITTEN)
def test_every_plausible_mistake_fails_whatever_the_seed(name):
    for style in styles(name):
        for label, source in style.mistakes.items():
            assert flaw_on_fixed_cases(name, source), label


@pytest.mark.parametrize("name", FUNCTION_QUESTIONS)
def test_a_mutant_passes_only_if_networkx_finds_it_right(name):
    sample = Random(name).sample(mutants(Random(name).choice(styles(name)).source), 6)
    passing = [source for source in sample if not flaw_on_fixed_cases(name, source)]
    assert len(passing) < 4
    assert [source for source in passing if refuting_world(name, source, 60)] == []


def test_the_oracle_can_tell_a_wrong_answer():
    for name in WRITTEN:
        starter = QUESTIONS[name].starter()
        for result in ("None", "[]", "1", "True"):
            assert refuting_world(
                name, starter.replace("raise NotImplementedError", f"return {result}"), 60
            )


def test_every_word_that_can_be_banned_is_the_only_way_in_some_case():
    for banned in {QUESTIONS["mended_queue"].banned(str(number)) for number in range(2000)}:
        cases = blocked_by(banned)
        assert any(case.ladders and not replace(case, banned=(banned,)).ladders for case in cases)


def test_a_long_chain_still_gets_a_limit():
    chain = Case(("bag", "bog", "dog", "dot", "hot", "hut", "nut", "net"), "bag", "net")
    assert [case.limit for case in QUESTIONS["depth_limited"].contract.vary(chain, Random())] == [5]
