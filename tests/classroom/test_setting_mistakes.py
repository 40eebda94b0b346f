"""`assign` names a mistake in the instructor's files, and then writes nothing."""

import pytest
from own_lab import ANSWERS, HELPERS, TOML, write_lab

from ladder_teach.cli import main

SOLVED = f"adapter = \"ask_plan\"\nsolution = '''\n{ANSWERS['plan']}'''"


@pytest.fixture
def assign(tmp_path, capsys):
    def assign(toml=TOML, helpers=HELPERS):
        out = tmp_path / "out"
        status = main(["assign", str(write_lab(tmp_path, toml, helpers)), "-o", str(out)])
        assert out.exists() == (status == 0)
        return status, "".join(capsys.readouterr())

    return assign


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 2", "", "helpers needs format = 2"),
        ('"course.py"', '"cours.py"', "cours.py, but there is no such file"),
        ('helpers = "course.py"', "", 'helpers = "course.py"'),
        ("partial = true", "partial = 0.5", "true or false"),
        ('"word_ladder"', '"word ladder"', "one that Python allows"),
        ('"word_ladder"', '"check"', "needs that name"),
        ('"word_ladder"', '"plan"', "listed twice"),
        ('"breadth_first"  ', '"breath_first"', "Did you mean breadth_first"),
        ('"breadth_first"  ', '"queue_after"', "is a trace question"),
        ('"breadth_first"  ', '"bottlenecks"', "order does not apply"),
        ('like = "breadth_first"  ', "", "must say how it is marked"),
        ('text = "Return the fewest actions."', "", "It needs text"),
        ('"goal", "word_file"', '"goal"', "need one of: neighbors, graph"),
        ('"goal", "word_file"', '"word_file"', "need goal"),
        ('"goal", "word_file"', '"end", "word_file"', "add receives"),
        ('"word_file"', '"word_file", "limit"', 'like = "depth_limited"'),
        ('"start", "goal", "word_file"', '"start, goal, word_file"', "its own quotes"),
        ('"start", "goal"', '"start", "start"', "Python does not allow"),
        ('"start-first"', '"start_first"', '"start-first" or "goal-first"'),
        ("no_path = []", "no_path = None", 'write "None"'),
        ("no_path = []", 'no_path = "[]"', "with no quotes"),
        ("no_path = []", "nopath = []", "Did you mean no_path"),
        ('"ask_plan"', '"ask_pan"', "Did you mean ask_plan"),
        ('["cat", "cot"]', '["cat"]', "Case 1 has 1 in args"),
        (", returns = true", "", "Number 1 is not"),
        ("returns = true", "return = true", "Did you mean returns"),
        ("returns = true", "returns = 2026-01-01", "put it in quotes"),
        ("returns = true", "returns = true, hidden = true", "All its cases are hidden"),
        ('["a", "b"]', '["a", "b"]\nlike = "neighbors"', "both like and cases"),
        (
            '["a", "b"]',
            '["a", "b"]\nsolution = "def adjacent(a, b): return a == b"',
            "Your own solution",
        ),
        ('["a", "b"]', '["a", "b"]\nsolution = "def adjacent(a, b)"', "SyntaxError"),
        ('"breadth_first"  ', '"bfs"', "Use only: neighbors, is_ladder, bridges, count_edges"),
        ("partial = true", 'questions = ["neighbors"]', "Remove the list"),
        ("fewest actions", r"fewest, in $\Theta(n)$", "single quotes"),
        ("fewest actions", r"fewest, in $b \times d$", r"spoils $b \times d$"),
        ("fewest actions", r"$n$ if $a \neq b$", r"spoils $a \neq b$"),
        (
            "no_path = []",
            f"solution = '''{ANSWERS['word_ladder']}'''",
            "such as order or no_path",
        ),
        ("partial = true", 'files = ["."]', "Name each file in it"),
        ("partial = true", 'files = ["../{folder}/course.py"]', "inside the TOML file's folder"),
        ("partial = true", 'files = ["lab.toml"]', "holds the seed"),
        ("partial = true", 'files = "course.py"', "must be a list"),
        ("points = 6", "shares = { path = 100 }", "each of: no_choice, choice, no_path, start_is"),
        ("points = 6", "graph_search = true", "needs that parameter"),
        ("points = 6", 'leave_out = ["paths"]', "It can have: choice, no_path, start_is_goal"),
        ("points = 6", 'hints = "Think."', "must be a list of text"),
        ('["a", "b"]', '["a", "b"]\nshares = { 1 = 90 }', "add up to 100"),
        ('"written"', '"essay"', 'must be "written"'),
        ("points = 2", "points = 2\nno_path = []", "no_path does not apply"),
    ],
)
def test_a_mistake_in_the_file(assign, tmp_path, old, new, message):
    assert old in TOML
    status, said = assign(TOML.replace(old, new.replace("{folder}", tmp_path.name), 1))
    assert status == 2 and message in said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("class Problem:", "class Problem", "syntax error at line 1"),
        ("class Problem:", "1 / 0\nclass Problem:", "ZeroDivisionError"),
        ("class Problem:", "while True: pass\nclass Problem:", "too long"),
        ("class Problem:", "open('lab.toml')\nclass Problem:", "only the files that you list"),
        ("class Problem:", "import mine\nclass Problem:", "only the files that you list"),
        ("class Problem:", "SEED = 'a secret'\nclass Problem:", "holds the seed"),
        (
            "answer, start, goal, neighbors",
            "answer, start, goal, neighbors, cost",
            "def ask_plan(answer, start, goal, neighbors)",
        ),
        ("Problem(start, goal, neighbors))", "Problem(start, goal))", "TypeError"),
        ("answer(Problem(start, goal, neighbors))", "answer(start, goal)", "2 arguments"),
        (
            "answer(Problem(start, goal, neighbors))",
            "neighbors(start)",
            "without calling the answer",
        ),
        ("    actions = answer", "    1 / (goal != 'owl')\n    actions = answer", "ZeroDivision"),
        (
            "    actions = answer",
            "    if start == goal: return []\n    actions = answer",
            "without calling",
        ),
        ("path[::-1]", "path", "Return path[::-1]"),
        (
            "    actions = answer",
            "    from ladder_teach import breadth_first\n"
            "    breadth_first(start, goal, neighbors)\n    actions = answer",
            "ladder_teach's breadth_first",
        ),
    ],
)
def test_a_mistake_in_the_helpers(assign, old, new, message):
    assert old in HELPERS
    status, said = assign(helpers=HELPERS.replace(old, new, 1))
    assert status == 2 and message in said


def test_a_solution_finds_what_made_up_answers_cannot(assign):
    broken = HELPERS.replace("self.neighbors(state)", "self.neighbours(state)")
    status, said = assign(TOML.replace('adapter = "ask_plan"', SOLVED), broken)
    assert status == 2 and "neighbours" in said and "line 6 of the helpers" in said
    assert "tried on a right answer" not in assign(TOML.replace('adapter = "ask_plan"', SOLVED))[1]


def test_latex_in_single_quotes_is_kept(assign):
    text = "'''In $b \\times d$ or $a +\nb$ steps.'''"
    assert assign(TOML.replace('"Return the fewest actions."', text))[0] == 0


def test_a_helper_that_needs_the_given_file_is_told_to_import_it(assign, tmp_path):
    given, def_, adapter = HELPERS.partition("def ask_plan")
    (tmp_path / "problems.py").write_text(given, encoding="utf-8")
    said = assign('given = "problems.py"\n' + TOML, def_ + adapter)[1]
    assert "'Problem' is not defined, at line 2" in said


def test_a_file_may_not_take_the_name_of_one_of_pythons(assign, tmp_path):
    (tmp_path / "queue.py").write_text("", encoding="utf-8")
    assert "Python has its own module" in assign('files = ["queue.py"]\n' + TOML)[1]


def test_the_text_promises_only_what_the_adapter_gives(assign):
    text = "Use `problem.actions(state)` and `problem.price(plan)`."
    said = assign(TOML.replace("Return the fewest actions.", text))[1]
    assert "has problem.price, but" in said and "problem.actions" not in said


def test_weak_spots_are_pointed_out(assign):
    status, said = assign(
        TOML.replace("a secret", "replace this with a secret"), HELPERS + ANSWERS["adjacent"]
    )
    assert status == 0 and "Lab 3, marked out of 13" in said
    for warning in (
        "tried on a right answer",
        "returns the same thing",
        "defines adjacent",
        "guess",
    ):
        assert warning in said
