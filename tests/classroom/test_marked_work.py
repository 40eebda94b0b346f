"""What a handout carries and keeps back, and the settings that real assignments need."""

import re
import sys
from itertools import permutations
from pathlib import Path

import nbformat
import pytest
from own_lab import lab, mark, write_lab
from sample_class import RIGHT, cell_for, read_grades

from ladder_teach.classroom.assign.student_notebook import student_notebook
from ladder_teach.classroom.platforms.nbgrader_source import source_notebook
from ladder_teach.cli import main
from ladder_teach.grading import assess
from ladder_teach.grading.feedback.written_calls import inputs
from ladder_teach.grading.judge.subject import Subject
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.contracts import cases_of
from ladder_teach.grading.questions.kinds import PaperQuestion

TOP = 'format = 2\nseed = "heron kettle 4471"\n'
ON_PAPER = [name for name, question in QUESTIONS.items() if isinstance(question, PaperQuestion)]
SEARCH = """
[[questions]]
name = "breadth_first"
like = "breadth_first"
text = "Search."
points = 10
"""
VISITED = """\
def breadth_first(start, goal, neighbors):
    waiting, seen = [[start]], {start}
    for path in waiting:
        if path[0] == goal:
            return path
        fresh = [word for word in neighbors(path[0]) if word not in seen]
        seen.update(fresh)
        waiting += [[word] + path for word in fresh]
"""
WITH_FILES = """\
files = ["frontier.py", "data/alphabet.txt"]
helpers = "course.py"

[[questions]]
name = "first"
text = "Return the letter that comes first in our alphabet."
parameters = ["letters"]
adapter = "ask"
cases = [{ args = ["ab"], returns = "b" }, { args = ["ac"], returns = "a" }]
"""
ASK = "import frontier\ndef ask(answer, letters): return answer(frontier.Bag(letters))"
USES_FILES = """\
import frontier
def first(letters):
    assert isinstance(letters, frontier.Bag)
    return min(letters, key=open("data/alphabet.txt").read().index)
"""


def set_up(notebook):
    names = {"STUDENT_ID": "s1"}
    exec(cell_for(notebook, "setup").source, names)
    return names


@pytest.fixture
def with_files(tmp_path, monkeypatch):
    """Hand out an assignment that has files, and go to the folder that has only its handout."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "data").mkdir()
    (tmp_path / "data/alphabet.txt").write_text("bac", encoding="utf-8")
    (tmp_path / "frontier.py").write_text("class Bag(list): pass\n", encoding="utf-8")
    toml = write_lab(tmp_path, TOP + WITH_FILES, ASK)
    assert main(["assign", str(toml), "-o", str(tmp_path / "home")]) == 0
    monkeypatch.chdir(tmp_path / "home")
    yield toml
    sys.modules.pop("frontier", None)


def test_a_handout_brings_its_files_and_keeps_a_students_edit(with_files, capsys):
    handout = nbformat.read("lab.ipynb", 4)
    exec(USES_FILES + cell_for(handout, "check", "first").source, set_up(handout))
    assert "first: Passed" in capsys.readouterr().out
    Path("data/alphabet.txt").write_text("mine", encoding="utf-8")
    set_up(handout)
    assert Path("data/alphabet.txt").read_text(encoding="utf-8") == "mine"
    assert "was kept, but marking uses the course's" in capsys.readouterr().out


def test_marking_gives_a_script_the_courses_files_and_not_its_own_copies(with_files):
    Path("class/ann").mkdir(parents=True)
    Path("class/ann/lab.py").write_text(USES_FILES, encoding="utf-8")
    Path("class/ann/frontier.py").write_text("raise SystemExit\n", encoding="utf-8")
    assert main(["grade", "class", "-o", "marks", "--assignment", str(with_files)]) == 0
    assert "1" in [row["first"] for row in read_grades(Path("marks"))]


@pytest.mark.parametrize("name", ON_PAPER)
def test_a_paper_check_says_the_same_of_right_and_wrong(tmp_path, name, capsys):
    assignment = lab(tmp_path, f'{TOP}questions = ["{name}"]')
    question, handout = assignment.tasks[0].question, student_notebook(assignment)
    names = set_up(handout)
    exec(cell_for(handout, "show", name).source, names)
    printed, parts = capsys.readouterr().out, question.own_part("s1").split("\n\n")
    assert all(part in printed for part in parts if "data:" not in part)  # Text has no picture.

    right = question.for_student("s1").answer
    wrong = {
        "misleading_estimate": lambda: [right[0], 0],
        "long_way_round": lambda: re.findall(r"\*\*(\w+)\*\*", question.own_part("s1")),
        "wasted_work": lambda: re.findall(r"\*\*(\w+)\*\*", question.own_part("s1")),
        "parent_map": lambda: dict.fromkeys(right),
    }.get(name, lambda: list(right)[:-1])()
    said = []
    for answer in (right, wrong):
        exec(cell_for(handout, "check", name).source, names | {name: answer})
        said.append(capsys.readouterr().out)
        assert mark(assignment, name, f"{name} = {answer!r}", "s1")[1].passed == (answer is right)
    assert said[0] == said[1] and "right form" in said[0] and "Passed" not in said[0]
    with pytest.raises(AssertionError):
        exec(cell_for(handout, "check", name).source, names | {name: 7.5})


def test_no_edit_of_a_check_by_deleting_gives_feedback_on_the_same_draw(tmp_path):
    assignment = lab(tmp_path, TOP + 'questions = ["dijkstra_order"]')
    question = assignment.tasks[0].question
    right = question.for_student("s1").answer
    for notebook in (student_notebook(assignment), source_notebook(assignment)):
        visible = cell_for(notebook, "check", question.name).source.partition("### BEGIN")[0]
        (salt,) = re.findall(r'salt="(.*?)"', visible)
        for shorter in ("", salt.partition("-")[2]):
            assert not assess(question.name, right, student_id="s1", salt=shorter).passed
    orders = list(permutations(right))[::37]
    assert len({str(assess(question.name, o, student_id="s1", salt=salt)) for o in orders}) == 1
    practice = QUESTIONS["dijkstra_order"].for_student("s1").answer
    assert "wrong at item 1" in assess(question.name, practice[::-1], student_id="s1").message


def test_an_older_release_stops_before_it_can_show_another_draw(tmp_path):
    """0.2.0 has no Handout by this path, and would read the salt as plain text."""
    setup = cell_for(student_notebook(lab(tmp_path, TOP + 'questions = ["ring_two"]')), "setup")
    assert setup.source.splitlines()[1].startswith("from ladder_teach.grading import Handout")


def test_a_file_with_no_format_line_is_marked_but_not_handed_out(tmp_path, capsys):
    toml = 'seed = "heron kettle"\nquestions = ["queue_after"]'
    assert main(["assign", str(write_lab(tmp_path, toml)), "-o", str(tmp_path / "out")]) == 2
    assert "Add this line at the top: format = 2" in capsys.readouterr().err
    answer = QUESTIONS["queue_after"].solution("s1")
    assert mark(lab(tmp_path, toml), "queue_after", answer, "s1")[1].passed


def test_graph_search_and_shares(tmp_path):
    shares = "no_choice = 30, choice = 30, no_path = 0, start_is_goal = 0, order = 15"
    settings = f"graph_search = true\nshares = {{ {shares}, graph_search = 25 }}"
    assignment = lab(tmp_path, TOP + SEARCH + settings)
    assert mark(assignment, "breadth_first", VISITED)[0] == 10
    points, verdict = mark(assignment, "breadth_first", RIGHT)
    assert points == 7.5 and "2 times" in verdict.message
    prompt = cell_for(student_notebook(assignment), "prompt", "breadth_first").source
    assert "| 25% | expands no state twice |" in prompt and "Expand no state twice" in prompt


def test_graph_search_sees_a_state_that_a_shorter_way_reopens(tmp_path):
    settings = 'graph_search = true\nleave_out = ["no_path"]'
    toml = TOP + SEARCH.replace("breadth", "depth") + settings
    code = """\
def depth_first(start, goal, neighbors):
    waiting, fewest = [[start]], {start: 0}
    while waiting:
        waiting.remove(path := max(waiting, key=len))
        if path[0] == goal:
            return path
        for word in neighbors(path[0]):
            if len(path) < fewest.get(word, 99):
                fewest[word] = len(path)
                waiting.append([word] + path)
"""
    assert "2 times" in mark(lab(tmp_path, toml), "depth_first", code)[1].message


def test_a_case_that_is_left_out_is_never_tried(tmp_path):
    assignment = lab(tmp_path, TOP + SEARCH + 'leave_out = ["no_path"]')
    gives_up = VISITED + "    raise ValueError\n"
    assert mark(assignment, "breadth_first", gives_up)[0] == 10
    assert mark(lab(tmp_path, TOP + SEARCH), "breadth_first", gives_up)[0] == 0


def test_an_instructors_hints_reach_the_check(tmp_path):
    handout = student_notebook(lab(tmp_path, TOP + SEARCH + 'hints = ["Use a queue."]'))
    assert set_up(handout)["check"].__self__.question("breadth_first").hints == ("Use a queue.",)


def test_a_method_may_call_itself_through_the_adapters_object(tmp_path):
    settings = 'parameters = ["self", "here", "there"]\nadapter = "ask"\nlike = "depth_first"'
    toml = f'{TOP}helpers = "course.py"\n[[questions]]\nname = "trail"\ntext = "Go."\n{settings}'
    helpers = """\
from types import SimpleNamespace
def ask(answer, start, goal, neighbors):
    world = SimpleNamespace(next_to=neighbors, trail=lambda *args: answer(world, *args))
    return answer(world, start, goal)
"""
    code = """\
def trail(self, here, there, behind=()):
    route = [here, *behind]
    if here == there:
        return route
    for word in self.next_to(here):
        if word not in route and (found := self.trail(word, there, route)):
            return found
"""
    assert mark(lab(tmp_path, toml, helpers), "trail", code)[0] == 4
    too_narrow = helpers.replace("*args: answer(world, *args)", "a, b: answer(world, a, b)")
    assert mark(lab(tmp_path, toml, too_narrow), "trail", code)[0] is None


def test_a_counterexample_can_show_every_input_that_its_call_only_names():
    labels = {"parent": "Parents", "cost": "Costs", "estimate": "Estimates", "is_goal": "Goals"}
    for question in QUESTIONS.values():
        if question.kind == "write":
            case = cases_of(question.contract)[0]
            subject = Subject(question.name, question.terms, None)
            arguments = zip(question.terms.receives, subject.calls([case])[0], strict=True)
            named = {labels.get(kind, "Words") for kind, plain in arguments if type(plain) is dict}
            assert inputs(subject, case).keys() == named, question.name
