"""Every lesson and solved exercise in both browsers, and a real old site. Too slow for CI."""

import json
import os
import re
from pathlib import Path

import pytest

from ladder_teach.classroom.assign.exercises import exercise_notebook
from ladder_teach.course.editions import notebook_names
from ladder_teach.course.site.build import build_site
from ladder_teach.grading import assess
from ladder_teach.grading.questions.bank import EXERCISES
from ladder_teach.support.bundled import bundled_folder
from samples import define, samples
from site_driver import (
    download,
    marked,
    open_old_notebook,
    run,
    run_old_release,
    serve,
    shows,
    visitor,
    write,
)
from stepper_driver import AXE

pytestmark = pytest.mark.skipif(not os.environ.get("WHOLE_SITE"), reason="set WHOLE_SITE=1 to run")
LESSONS = [name for name in notebook_names(bundled_folder("lessons")) if "/" not in name]
BUTTONS = {"playground": "#run", "practice": "#solve"}
RUNAWAYS = Path(__file__).with_name("runaways.txt").read_text(encoding="utf-8").split("---\n")


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    assert not build_site(folder := tmp_path_factory.mktemp("whole"))
    with serve(folder) as server:
        yield server
    assert not server.refused


@pytest.fixture
def page(each_browser, whole):
    with visitor(each_browser, whole) as page:
        yield page


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_shows_what_it_shows_in_an_install(name, page, whole):
    page.goto(f"{whole.url}/course/{name.replace('.ipynb', '.html')}")
    page.locator(".cm-content").first.wait_for()
    recorded = json.loads(page.locator("#data").text_content())["outputs"]
    for cell in page.locator(".cell").all():
        own = [output for output in recorded if output["cell"] == cell.get_attribute("id")]
        outputs = run(cell)
        printed = "".join(outputs.locator("> .printed").all_text_contents())
        assert printed == "".join(output["text"] for output in own if output["kind"] == "text")
        assert not outputs.locator(".notice").all_text_contents()
        for kind in ("rich", "widget"):
            assert outputs.locator(f"> .{kind}").count() == sum(one["kind"] == kind for one in own)
        for widget in outputs.locator(".widget").all():
            widget.locator(".lt-stepper, .lt-play").wait_for()


@pytest.mark.parametrize("stem", EXERCISES)
def test_a_solved_exercise_passes_and_earns_full_marks(stem, page, whole, tmp_path):
    name = EXERCISES[stem].file_stem
    page.goto(f"{whole.url}/course/exercises/{name}.html")
    page.get_by_label("Your id").press_sequentially("s001")
    answers = [c for c in exercise_notebook(stem, solved_for="s001").cells if "answer-" in c.id]
    for cell in answers:
        write(answer := page.locator(f"#{cell.id}"), cell.source[:-1], cell.source[-1])
        assert ": Passed" in run(answer).inner_text(), cell.source
    shows(page.locator("#score"), f"{len(answers)} of {len(answers)} ")
    assert not page.locator("[id^=show-] .notice").count()
    row = marked(download(page.locator("#download"), tmp_path))
    assert (row["student"], row["total"], row["flags"]) == ("s001", row["possible"], "")
    page.goto(whole.url)
    shows(page.locator(f"[data-notebook$='/{name}.ipynb']"), f"{len(answers)}/{len(answers)}")


def test_answers_pass_or_fail_as_in_an_install(page, whole):
    answers = [(sample.question, sample.source) for sample in samples()]
    page.goto(f"{whole.url}/course/00-start.html")
    for batch in (answers[at : at + 20] for at in range(0, len(answers), 20)):
        code = f"""from ladder_teach.grading import assess
for question, source in {batch!r}:
    exec(source, names := {{"__name__": "answer"}})
    print(assess(question, names[question]).passed)"""
        write(cell := page.locator(".cell").first, code)
        installed = [str(assess(name, define(source, name)).passed) for name, source in batch]
        assert run(cell).inner_text().split() == installed


def test_a_runaway_answer_fails_and_python_lives(page, whole):
    page.goto(f"{whole.url}/course/exercises/02-exercises.html")
    for source in RUNAWAYS:
        write(answer := page.locator("#answer-breadth_first"), source)
        assert run(answer).locator(".lt-verdict").count(), source
        assert answer.get_attribute("data-result") == "failed"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [1366, 360])
def test_each_kind_of_page_is_accessible_and_fits(scheme, width, browser, whole):
    size = {"width": width, "height": 740}
    with visitor(browser, whole, viewport=size, color_scheme=scheme) as page:
        notebooks = ["course/00-start", "course/02-the-queue", "course/exercises/02-exercises"]
        for name in ("index", "playground", "practice", *notebooks):
            page.goto(f"{whole.url}/{name}.html", wait_until="networkidle")
            if name in BUTTONS:
                page.locator("#python[data-state=ready]").wait_for(state="attached")
                page.locator(BUTTONS[name]).click()
                page.locator("#result .lt-stepper").wait_for()
            page.evaluate(AXE.read_text(encoding="utf-8") + "; 0")
            found = page.evaluate("async () => (await axe.run()).violations")
            assert not [(name, one["id"], one["nodes"][0]["html"]) for one in found]
            assert page.evaluate("document.documentElement.scrollWidth") <= width, name


def test_work_on_a_real_old_site_appears_in_the_new_one(each_browser, tmp_path):
    lab, site = Path(__file__).parents[1] / "release/stored-0.2.0/lab.toml", tmp_path / "a site"
    command = "import sys, ladder_teach.cli as cli; sys.exit(cli.main(sys.argv[1:]))"
    run_old_release(command, "site", "-o", site, "--handout", lab)
    typed = {
        "handouts/lab": "answer-dfs_is_optimal",
        "exercises/02-exercises": "answer-queue_after",
    }
    with serve(tmp_path) as server, visitor(each_browser, server) as page:
        home = f"{server.url}/a%20site/"
        for name, cell in typed.items():
            panel = open_old_notebook(page, home, f"{name}.ipynb")
            place = f"[...{panel}.model.cells].findIndex((cell) => cell.id === '{cell}')"
            page.evaluate(
                f"{panel}.content.scrollToItem({panel}.content.activeCellIndex = {place})"
            )
            page.locator(".jp-mod-active .cm-content").click()
            page.keyboard.press("Control+a")
            page.keyboard.type("typed_before = 7")
            page.wait_for_timeout(3000)
            page.wait_for_function(f"() => !{panel}.model.dirty")
        page.goto("about:blank")
        site.rename(tmp_path / "old")
        build_site(site, [lab])
        for name, cell in typed.items():
            page.goto(f"{home}lab/index.html?path={name}.ipynb")
            shows(page.locator(f"#{cell}"), re.compile("typed_before = 7"))
            # The old site's service worker still handles the first page's downloads.
            page.locator("#python[data-state=ready]").wait_for(state="attached")
