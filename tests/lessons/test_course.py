"""The course as a whole: its order, its rhythm and its words."""

import re

import pytest

import ladder_teach
from lesson_reader import COURSE, LESSONS, Lesson

NUMBERS = [path.name.split("-")[0] for path in COURSE]


def links(lesson):
    return re.findall(r"\]\(([^)#]+)", lesson.prose)


def test_the_start_page_lists_the_lessons_in_the_order_of_their_files():
    rows = re.findall(r"^\| \[(.+?)\]\((.+?)\)", Lesson("00").prose, re.MULTILINE)
    rows = [row for row in rows if not row[1].startswith("demo")]
    assert [name for _, name in rows] == [path.name for path in COURSE]
    for number, (title, _) in zip(NUMBERS, rows, strict=True):
        assert Lesson(number).prose.startswith(f"# {title}\n")
        assert title.startswith(f"{number.lstrip('0')}. ")


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_has_every_part_and_leads_on(number):
    lesson = Lesson(number)
    assert lesson.says("**The question:**", "**Predict", "Change ", "## What to remember")
    assert all((LESSONS / link).is_file() for link in links(lesson))
    assert "the notes" not in lesson.prose.lower()
    mentioned = re.findall(r"[Ll]esson (\d+\w?)", lesson.prose)
    assert set(mentioned) <= {each.lstrip("0") for each in NUMBERS}
    if number != NUMBERS[-1]:
        assert links(lesson)[-1] == COURSE[NUMBERS.index(number) + 1].name
    if list(LESSONS.glob(f"exercises/{number}-*")):
        assert links(lesson)[-2].startswith(f"exercises/{number}-")
        assert links(lesson)[-2] in links(Lesson("00"))


@pytest.mark.parametrize(
    ("term", "number"),
    [
        ("vertex", "01b"),
        ("adjacency", "01b"),
        ("branching factor", "04"),
        ("parent", "05b"),
        ("base case", "05c"),
        ("CUTOFF", "06"),
        ("O(", "06c"),
        ("priority queue", "09b"),
        ("heuristic", "09c"),
        ("admissible", "09d"),
    ],
)
def test_a_term_is_not_used_before_its_lesson(term, number):
    unlinked = {each: re.sub(r"\[.+?\]\(.+?\)", "", Lesson(each).prose) for each in NUMBERS}
    assert next(each for each in NUMBERS if term in unlinked[each]) == number


def test_every_function_shown_runs_when_pasted():
    shown = 0
    for lesson in map(Lesson, NUMBERS):
        for call in [cell for cell in lesson.cells if cell.startswith("show_code(")]:
            pasted = {}
            exec(lesson.shows(call), pasted)
            for name in re.findall(r"\w+", call)[1:]:
                words = ["hot", "dot", "dog"]
                rest = {
                    "hamming": (),
                    "all_ladders": (words,),
                    "shortest_ladders": (words,),
                    "depth_limited": (ladder_teach.load_words(words).neighbors, 3),
                }.get(name, (ladder_teach.load_words(words).neighbors,))
                expected = getattr(ladder_teach, name)("hot", "dog", *rest)
                assert expected and pasted[name]("hot", "dog", *rest) == expected
                shown += 1
    assert shown >= 10


@pytest.mark.parametrize(
    ("number", "old", "new", "advice"),
    [
        ("01", 'word = "cat"', 'word = "zzqx"', "Try another word"),
        ("02", 'goal = "cab"', 'goal = "Vat"', "Choose a goal"),
        ("03", 'goal = "bad"', 'goal = "dog"', "Choose a goal"),
        ("04", '"warm", common.neighbors)\nlengths', '"x", dozen.neighbors)\nlengths', "no ladder"),
        ("05", 'goal = "cold", "warm"', 'goal = "cold", "ugly"', "found no ladder"),
    ],
)
def test_a_slip_in_a_cell_to_change_gets_advice(number, old, new, advice):
    assert advice in Lesson(number, (old, new)).shows(new)
