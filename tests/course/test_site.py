"""A built site, used as a student would. See also test_whole_site.py."""

import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladder_teach.cli import main
from ladder_teach.grading.questions.bank import QUESTIONS
from site_driver import PATIENCE, download, marked, run, shows, sources, visitor, write
from stepper_driver import Driver

HANDOUT = "course/handouts/lab.html"
RIGHT = QUESTIONS["breadth_first"].solution()
REACHING = """import js
for reach in "localStorage.clear()", "indexedDB.open('x')", "caches.keys()", '''
    r = new XMLHttpRequest(); r.open('GET', '%sfrom-the-link', false); r.send()''':
    try:
        js.eval(reach)
        print("reached", reach)
    except Exception:
        print("refused")
"""
LINKED = """from IPython.display import HTML, display
print("<img src=x id=printed>")
display(HTML("<b id=shown>bold</b>"))
def search(start, goal, neighbors):
    waiting = ["<i id=state>"]
    while waiting:
        return [waiting.pop()]
"""
DEEP = """import functools
class Node:
    def __init__(self, *, depth):
        Node(depth=depth + 1)
deeper = functools.cache(lambda depth: deeper(depth=depth + 1))
for endless in Node, deeper:
    try:
        endless(depth=0)
    except RecursionError:
        print("too deep")
"""


@pytest.fixture
def page(each_browser, site):
    with visitor(each_browser, site) as page:
        yield page


@pytest.fixture
def no_python(site, monkeypatch):
    monkeypatch.setattr(site, "withheld", "pyodide")


def test_it_holds_no_secret(site):
    for path in filter(Path.is_file, site.folder.rglob("*")):
        held = [path.read_bytes()]
        if path.name == "packages.zip":
            with zipfile.ZipFile(path) as archive:
                held = [archive.read(name) for name in archive.namelist()]
        for secret in (
            b"heron-gravel",
            b"Never published",
            bytes(Path(__file__).parents[2]) + b"/",
        ):
            assert not any(secret in content for content in held), path


def test_the_front_page_and_a_lesson_work_with_no_python(page, site, no_python):
    page.goto(site.home)
    race = page.locator("#race")
    race.get_by_role("button", name="Pause").wait_for()
    expect(race).not_to_have_text(race.text_content(), timeout=PATIENCE)
    page.get_by_role("link", name="Start the course").click()
    stepper = Driver(page)
    opening = stepper.sentence
    stepper.click("Next")
    assert stepper.sentence != opening
    expect(page.locator("article")).not_to_contain_text(re.compile("Kernel|The queue"))
    shows(run(page.locator(".cell").first), "Python could not be loaded")


def test_a_lesson_runs_in_any_order_and_survives_an_endless_loop(page, site):
    page.goto(site.home + "course/week.html")
    page.locator(".prose math msup").wait_for(state="attached")
    first, game, last = (page.locator(".cell").nth(at) for at in range(3))
    shows(first.locator(".outputs"), "4")
    given = last.locator(".cm-content").inner_text()
    write(last, "", "while True:\nprint(len(words))")
    page.keyboard.press("Shift+Enter")
    shows(last.locator(".outputs"), "the rest is hidden")
    last.get_by_role("button", name="Stop").click()
    shows(last, "Stopped")
    shows(last.locator(".cm-content"), "    print(len(words))")
    last.get_by_role("button", name="Reset").click()
    expect(last.locator(".cm-content")).to_have_text(given)
    expect(run(last).locator("img")).to_be_visible()
    game.locator(".lt-play input").press_sequentially("cot\n")
    shows(game.locator(".lt-play"), re.compile("2 (more )?(steps|to go)|c ?o ?t", re.IGNORECASE))
    write(game, "step_through(record(breadth_first, 'cat', 'dog', words.neighbors))")
    goal = run(game).get_by_label("goal", exact=True)
    goal.fill("dot")
    goal.press("Enter")
    shows(game.locator(".lt-stepper"), "cat → dot")
    write(last, REACHING % site.home + DEEP)
    assert run(last).inner_text().splitlines() == ["refused"] * 4 + ["too deep"] * 2


def test_a_handout_is_checked_in_two_tabs_and_marked_alike(page, site, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "withheld", "pyodide")
    (other := page.context.new_page()).goto(site.home + HANDOUT)
    other.locator("#python[data-state=off]").wait_for(state="attached")
    page.bring_to_front()
    page.goto(site.home + HANDOUT)
    site.withheld = ""
    search, paper, count = (page.locator(".cell[id^=answer-]").nth(at) for at in range(3))
    page.get_by_label("Your id").press_sequentially("s001")
    write(search, RIGHT.replace("pop(0)", "pop()"))
    expect(run(search).locator(".lt-stepper")).to_be_visible(timeout=PATIENCE)
    assert search.get_attribute("data-result") == "failed"
    shows(page.locator("#show-queue_after"), "steps")
    write(search, RIGHT)
    write(count, "from sizes import size\n", 'def word_count(extra):\nreturn size("data/ours.txt")')
    page.keyboard.type(" + extra")
    write(paper, "", "queue_after = []")
    page.get_by_role("button", name="Check all").click()
    for tab in (page, other):
        shows(tab.locator("#score"), "2 of 3 checks passed")

    other.bring_to_front()
    other.locator("#answer-breadth_first .cm-content").press_sequentially(" ")
    shows(page.locator("#score"), "1 of 3")
    expect(search.locator(".outputs")).to_be_empty()
    other.keyboard.press("Backspace")
    page.bring_to_front()
    file = download(page.get_by_role("button", name="Download"), tmp_path)
    assert sources(file)["answer-breadth_first"] == RIGHT
    row = marked(file, "--assignment", site.lab)
    assert [row[name] for name in ("breadth_first", "queue_after", "word_count")] == ["4", "0", "1"]


def test_work_outlives_a_correction_and_a_withdrawal(page, site, no_python, tmp_path):
    def publish(*handouts):
        options = ["--from", site.lab.parent / "none", *handouts]
        assert main(["site", "-o", str(site.folder.with_name("3")), *map(str, options)]) == 0

    (site.lab.parent / "none").mkdir(exist_ok=True)
    (site.lab.parent / "none/a.ipynb").write_text(
        '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}', encoding="utf-8"
    )
    home, lab = site.home.replace("/2/", "/3/"), site.lab.with_name("later.toml")
    lab.write_bytes(site.lab.read_bytes())
    publish("--handout", lab)
    page.goto(home + "course/handouts/later.html")
    write(page.locator("#answer-word_count"), "", "mine = 1")
    lab.write_bytes(site.lab.read_bytes().replace(b"How many words", b"How many lines"))
    publish("--handout", lab)
    page.reload()
    shows(page.locator("#notices"), "word_count (1 point) has changed")
    assert page.locator("del, ins").all_inner_texts() == ["words ", "lines "]
    shows(page.locator("#answer-word_count"), "mine = 1")
    publish()
    page.goto(home)
    file = download(page.get_by_role("button", name="Download Our lab"), tmp_path)
    assert sources(file)["answer-word_count"] == "mine = 1"

    page.goto(site.home + HANDOUT)  # Another address, and so as good as another computer.
    page.locator(".cm-content").first.wait_for()
    expect(page.locator("article")).not_to_contain_text("mine = 1")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(file)
    shows(page.locator("#answer-word_count"), "mine = 1")


def test_a_full_store_is_said_at_once_on_a_phone(each_browser, site, no_python, tmp_path):
    touch = {"has_touch": True} if each_browser.browser_type.name == "chromium" else {}
    with visitor(each_browser, site, viewport={"width": 360, "height": 740}, **touch) as page:
        page.goto(site.home + HANDOUT)
        answer = page.locator("#answer-word_count")
        assert answer.locator(".run").bounding_box()["height"] >= (44 if touch else 36)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.evaluate(
            """() => { for (let size = 1e6, n = 0; size >= 1; n++)
                try { localStorage[n] = "x".repeat(size) } catch { size >>= 1 } }"""
        )
        write(answer, "", "kept = 1")
        shows(alerts := page.locator("#alerts"), "not saved")
        file = download(alerts.get_by_role("button", name="Download"), tmp_path)
        assert sources(file)["answer-word_count"] == "kept = 1"
        page.evaluate("delete localStorage[0]")
        answer.locator(".cm-content").press("2")
        expect(alerts).to_be_empty()


def test_work_saved_by_the_earlier_site_appears(page, site, no_python):
    """The records are from a real build of 0.2.0. test_whole_site.py can also drive one."""
    page.goto(site.home + "recordings/")
    page.evaluate(
        """(files) => new Promise((done) => {
            const opening = indexedDB.open("JupyterLite Storage - /my%20course/2/");
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("files");
                for (const [path, file] of Object.entries(JSON.parse(files))) store.put(file, path);
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        Path(__file__).with_name("saved-by-0.2.0.json").read_text(encoding="utf-8"),
    )
    page.goto(site.home + "lab/index.html?path=exercises/02-exercises.ipynb")
    shows(answer := page.locator("#answer-queue_after"), '[["old", "site"]]')
    assert not page.locator(".cell.own").count()
    write(answer, "", "newer")
    page.reload()
    shows(answer, "newer")
    page.goto(site.home + "course/00-start.html")
    shows(page.locator(".cell.own"), "from the old site")


@pytest.mark.smoke
def test_code_from_a_link_waits_and_reaches_nothing(page, site, monkeypatch):
    monkeypatch.setattr(site, "withheld", "pyodide")
    page.goto(site.home + "playground.html")
    write(page.locator("#code"), LINKED + REACHING % site.home)
    page.get_by_label("Maze", exact=True).check()
    page.get_by_role("button", name="Share").click()
    link = page.get_by_label("The link").input_value()
    for copied in ("  def f():\n\xa0 \xa0 \xa0 return 1", ">>> def f():\n...     return 1\n1"):
        write(page.locator("#code"), copied)  # A draft of their own, tidied as it is pasted.
        assert page.locator(".cm-line").all_text_contents() == ["def f():", "    return 1"]
    saved, site.withheld = page.evaluate("JSON.stringify(localStorage)"), ""
    page.goto(site.home + "recordings/")
    page.goto(link)
    page.locator("#python[data-state=ready]").wait_for(state="attached")
    expect(page.locator(".printed")).to_have_count(0)
    page.get_by_role("button", name="Run", exact=True).click()
    shows(page.locator("#result .lt-stepper"), "search")
    printed = "".join(page.locator(".printed").all_inner_texts()).split("\n")
    assert printed[0] == "<img src=x id=printed>" and printed.count("refused") == 4, printed
    assert not page.locator("#printed, #shown, #state").count()
    page.locator("#starter").select_option("astar")
    page.get_by_role("button", name="Check").click()
    shows(page.locator(".verdict"), "a_star: Passed")
    assert json.loads(page.evaluate("JSON.stringify(localStorage)")) == json.loads(saved)


@pytest.mark.skipif(not os.environ.get("WHOLE_SITE"), reason="set WHOLE_SITE=1 to run")
def test_practice_marks_an_answer_and_works_it(page, site):
    page.goto(site.home + "practice.html")
    page.locator("#states button").first.click()
    page.get_by_role("button", name="Check").click()
    shows(page.locator("#tally"), "0 of 1")
    page.get_by_role("button", name="Worked answer").click()
    page.locator("#result .lt-stepper").wait_for()
    page.locator("#answer").fill(page.locator("#result h2").inner_text().split(": ")[1])
    page.keyboard.press("Enter")
    shows(page.locator("#marked"), "Right")
