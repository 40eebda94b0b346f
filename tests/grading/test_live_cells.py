"""The check in a running notebook: cells that failed, names that slipped, and Run All."""

import json

import pytest
from jupyter_client.manager import start_new_kernel

from ladder_teach.course.lab import JUPYTER_CONFIG
from ladder_teach.grading import show_progress
from ladder_teach.grading.questions.bank import QUESTIONS

RIGHT = QUESTIONS["breadth_first"].solution()
WRONG = RIGHT.replace("pop(0)", "pop()")
CHECK = 'check("breadth_first", breadth_first)'
FLOOD = json.loads((JUPYTER_CONFIG / "kernels/python3/kernel.json").read_text())["argv"][-2:]


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(extra_arguments=FLOOD, startup_timeout=120)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel):
    def run(code, cell=None, attended=True):
        """Return the cell's status and all that it showed, as JupyterLab would ask for them."""
        content = {"code": code, "silent": False, "allow_stdin": attended, "stop_on_error": False}
        request = kernel.session.msg("execute_request", content, metadata={"cellId": cell})
        kernel.shell_channel.send(request)
        shown = []
        while True:
            message = kernel.get_iopub_msg(timeout=120)
            content = message["content"]
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            if content.get("execution_state") == "idle":
                replies = iter(lambda: kernel.get_shell_msg(timeout=120), None)
                reply = next(r for r in replies if r["parent_header"] == message["parent_header"])
                return reply["content"]["status"], "\n".join(shown)
            shown += [content.get("data", {}).get("text/plain", ""), content.get("text", "")]
            shown += content.get("traceback", [])

    run("%reset -f\nfrom ladder_teach.grading import check, check_all")
    return run


@pytest.mark.parametrize("cell", ["answer", None])
@pytest.mark.parametrize(
    "spoilt, said",
    [
        (RIGHT.replace("while queue:", "while queue"), "stopped with a syntax error"),
        ("import nothing_like_it\n" + RIGHT, "stopped with a ModuleNotFoundError"),
        (RIGHT.replace("breadth_first", "bredth_first"), "Your cell defines bredth_first"),
    ],
)
def test_old_code_is_not_judged(run, cell, spoilt, said):
    run(RIGHT, cell)
    assert "Passed" in run(CHECK)[1]
    run(spoilt, cell)
    shown = run(CHECK)[1]
    assert said in shown and "Passed" not in shown
    run(RIGHT, cell)
    assert "Passed" in run(CHECK)[1]


def test_an_error_after_the_definition_or_in_another_cell_is_no_reason(run):
    run(RIGHT + "\n1 / 0", "answer")
    run("def breadth_first_again(:", "scratch")
    assert "Passed" in run(CHECK)[1]


def test_a_value_whose_cell_failed_is_not_judged(run):
    run(QUESTIONS["queue_after"].solution("s1"), "paper")
    run("queue_after = [[bat, cat]]", "paper")
    assert "did not run" in run('check("queue_after", queue_after, student_id="s1")')[1]


def test_a_name_that_was_never_defined_is_explained(run):
    run("def depth_first(start, goal, neighbors)\n    pass", "first try")
    assert "did not run" in run('check("depth_first", depth_first)')[1]
    run("def reachible(start, neighbors):\n    return [start]", "second try")
    assert "defines reachible" in run('check("reachable", reachable)')[1]


def test_lines_are_numbered_as_the_cell_shows_them(run):
    run("\n\n" + WRONG, "answer")
    assert "line 6 or line 11" in run(CHECK)[1]


def test_a_failed_check_raises_but_stops_only_an_unattended_run(run):
    run(WRONG, "answer")
    status, shown = run(CHECK + "\nprint('went on')")
    assert status == "ok" and "Not passed yet" in shown and "went on" not in shown
    assert run(CHECK, attended=False)[0] == "error"
    assert run("1 / 0")[0] == "error"


def test_logging_and_display_in_an_answer_show_nothing(run):
    noise = "logging.warning(path); display(path)\n        if path[0]"
    run("import logging\nlogging.basicConfig()\n" + RIGHT.replace("if path[0]", noise), "answer")
    assert run(CHECK)[1].strip() == "breadth_first: Passed"


def test_a_result_turns_grey_when_other_code_is_run_for_it_or_its_helper(run):
    helped = RIGHT.replace("queue.pop(0)", "take(queue)")
    run("def take(queue):\n    return queue.pop(0)", "helper")
    run(helped, "answer")
    assert "Passed" in run(CHECK)[1]
    assert not (run(helped, "answer")[1] + run("path = 1")[1]).strip()
    shown = run("def take(queue):\n    return queue.pop()", "helper")[1]
    assert "breadth_first: Not checked since your last change" in shown


def test_a_second_failure_of_the_same_code_asks_whether_the_cell_was_run(run):
    run(WRONG + "\n# first", "answer")
    assert "did you run" not in run(CHECK)[1]
    assert "did you run" in run(CHECK)[1]
    run(WRONG + "\n# second", "answer")
    assert "did you run" not in run(CHECK)[1]


def test_the_total_checks_afresh_and_the_start_page_reads_it(run, tmp_path, capsys):
    run('STUDENT_ID = "s1"', "id")
    run(QUESTIONS["queue_after"].solution("s1"), "paper")
    run(QUESTIONS["queue_order"].starter(), "blank")
    run(RIGHT, "answer")
    total = 'check_all("02-exercises", globals())'
    status, shown = run(total)
    assert status == "ok" and "Your total: 6 of 11 points" in shown
    assert "Still to do: questions 2, 4." in shown and "02-exercises.ipynb" in shown
    assert "queue_order: Not answered yet" in shown and "mended_queue: Its cell has not" in shown
    assert "Your total: Not checked" in run(RIGHT + "\n  oops", "answer")[1]
    assert "2 of 11 points" in run(total)[1]

    cells = [{"outputs": [{"data": {"text/plain": shown.splitlines(keepends=True)}}]}]
    (tmp_path / "02-exercises.ipynb").write_text(json.dumps({"cells": cells}))
    (tmp_path / "03-exercises.ipynb").write_text("<html>")
    show_progress(tmp_path)
    page = capsys.readouterr().out
    assert page.startswith("**2 of ") and "| 2 of 4 | `mended_queue`, `queue_order` |" in page
    assert "03-exercises.ipynb) | | Its file cannot be read." in page


@pytest.mark.parametrize("line", ["print('x' * 999)", "display('x')"])
def test_a_cell_that_prints_for_ever_is_capped_and_stopped(run, line):
    status, shown = run(
        f"while True:\n    {line}" if "print" in line else f"for _ in range(900): {line}"
    )
    assert len(shown) < 210_000 and shown.count("the rest is hidden") == 1
    assert ("never ends" in shown) == (status == "error") == ("print" in line)
    assert run("print('again')")[1].strip() == "again"
