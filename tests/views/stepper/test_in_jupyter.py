"""Click through the stepper, the game and a check in real JupyterLab, and in Notebook 7."""

import json
import re

import pytest
from playwright.sync_api import expect

from ladder_teach.grading.questions.bank import QUESTIONS
from stepper_driver import Driver

CELLS = {
    "bfs": """from ladder_teach import *
notes = load_words("notes")
step_through(record(breadth_first, "cat", "cab", notes.neighbors))""",
    "dfs": 'step_through(record(depth_first, "cat", "bad", notes.neighbors))',
    "inputs": 'step_through(record(depth_limited, "cat", "bad", notes.neighbors, 1))',
    "pair": """near = load_words().neighbors
compare(*(record(f, "cold", "warm", near) for f in (breadth_first, depth_first)), large=True)""",
    "own": """def mine(a, b, near):
    todo = [[a]]
    while todo:
        route = todo.pop()
        if route[-1] == b:
            return route
        todo += [route + [w] for w in near(route[-1])[::-1] if w not in route]
compare(record(mine, "cat", "bad", notes.neighbors),
        record(breadth_first, "cat", "bad", notes.neighbors))""",
    "graph": 'step_through(record(a_star, "S", "G", load_graph("exam")))',
}
GAME, TYPO = "play('cold', 'warm')", "play('cold', 'wram')"
WATCH_MOODS = """() => {
  const game = document.querySelector(".lt-play");
  window.moods = [];
  new MutationObserver(() => moods.push(game.dataset.mood)).observe(game, { attributes: true });
}"""
RUN_NEW_CELLS = """(sources) => {
    const {content, model} = jupyterapp.shell.currentWidget;
    for (const source of sources) model.sharedModel.addCell({cell_type: "code", source});
    content.activeCellIndex = content.widgets.length - sources.length;
    jupyterapp.commands.execute("notebook:run-all-below");
}"""
CLOSE_AND_REOPEN = """async () => {
    const {path} = jupyterapp.shell.currentWidget.context;
    jupyterapp.shell.currentWidget.dispose();
    await new Promise(requestAnimationFrame);
    await jupyterapp.commands.execute("docmanager:open", {path});
}"""
OPEN_WITH_NO_KERNEL = """(path) => { jupyterapp.commands.execute(
    "docmanager:open", {path, kernelPreference: {shouldStart: false, canStart: false}}
) }"""
# anywidget gives a widget two seconds to start. This makes each too slow, as a busy laptop does.
SLOW_LAPTOP = """() => {
    const real = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (time) => time === 2000 ? {addEventListener: (_, f) => f()} : real(time);
}"""


def command(page, name):
    page.evaluate("async (name) => { await jupyterapp.commands.execute(name) }", name)


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run(*CELLS.values(), run=False)
    page.set_default_timeout(45_000)
    page.evaluate(SLOW_LAPTOP)
    command(page, "notebook:run-all-cells")
    expect(page.locator(".lt-stepper")).to_have_count(len(CELLS))
    yield page
    lab.close(page)


def stepper(page, name):
    view = Driver(page, list(CELLS).index(name))
    view.widget = page.locator(".lt-widget").nth(list(CELLS).index(name))
    view.root = view.widget.locator(".lt-stepper")
    return view


def fits_the_notebook(view):
    room = view.page.locator(".jp-NotebookPanel-notebook").bounding_box()["height"]
    return view.widget.bounding_box()["height"] <= room and not view.inspect()["faults"]


@pytest.mark.parametrize("name", ["bfs", "dfs"])
def test_the_notes_examples_fit_whole_and_show_the_notes_lists(page, name, worked_examples):
    view = stepper(page, name)
    view.click("Start")
    for frontier in worked_examples[name]["frontiers"]:
        assert view.waiting == [json.dumps(path) for path in frontier]
        assert fits_the_notebook(view) and not view.find(".lt-fold").count()
        view.click("Next step")
    assert view.find(".lt-tree .lt-node").count() == 37 and view.find(".lt-code").is_visible()


def test_keys_walk_the_phases_even_after_a_click_outside_and_never_reach_jupyter(page):
    view = stepper(page, "bfs")
    view.press("Home", "a", "b")
    page.locator(".jp-InputPrompt").first.click()
    view.root.scroll_into_view_if_needed()
    seen = []
    for _ in range(4):
        page.keyboard.press("ArrowRight")
        seen.append(tuple(view.texts("[aria-current]")))
    assert seen == [
        ("remove", "path = frontier.popleft()"),
        ("test", "if path[0] == goal:"),
        ("extend", "longer = longer_paths(path, neighbors(path[0]))"),
        ("add", "frontier.extend(longer)"),
    ]
    page.locator(".cm-content").first.click()
    page.keyboard.press("ArrowLeft")
    assert view.texts(".lt-phases [aria-current]") == ["add"]
    assert page.locator(".jp-Notebook .jp-Cell").count() == len(CELLS)


def test_the_boxes_wait_for_enter_cover_the_old_picture_and_keep_settings(page):
    view = stepper(page, "inputs")
    box, cover = view.widget.get_by_label, view.find(".lt-cover")
    view.click("Plot")
    view.root.get_by_label("speed").select_option("slow")
    box("start", exact=True).fill("cot")
    box("start", exact=True).press("Tab")
    expect(cover).to_contain_text("Press Enter or Search")
    for text, message in [("", "empty"), ("cabs", "same length"), ("cax", "cab"), ("<i>", "<i>")]:
        box("goal", exact=True).fill(text)
        page.keyboard.press("Enter")
        expect(view.widget.get_by_role("alert")).to_contain_text(message)
        expect(cover).to_contain_text("not run.This picture is the earlier search")
        assert "cat → bad" in cover.text_content()
    box("limit", exact=True).fill("3")
    box("goal", exact=True).fill("  BAD ")
    page.keyboard.press("Enter")
    expect(view.find(".lt-title")).to_have_text("Depth limited, limit 3: cot → bad")
    expect(cover).to_have_count(0)
    expect(box("goal", exact=True)).to_be_focused()
    assert "Plot" in view.views and view.root.get_by_label("speed").input_value() == "slow"


def test_large_type_fits_and_a_pair_with_no_ladder_is_offered_searches_that_finish(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    view = stepper(page, "pair")
    for key in ("ArrowDown", "End"):
        view.press(key)
        seen = view.inspect()
        assert fits_the_notebook(view) and seen["smallest"] >= 16 and seen["shareLarge"] >= 0.75
    view.widget.get_by_label("goal", exact=True).fill("ugly")
    view.widget.get_by_role("button", name="Search", exact=True).click()
    expect(view.widget.get_by_role("alert")).to_contain_text("no ladder from cold to ugly")
    view.widget.get_by_role("button", name="Run breadth first, visited").click()
    expect(view.find(".lt-title")).to_have_text("cold → ugly")
    expect(view.root).to_be_focused()
    page.keyboard.press("End")
    assert view.texts(".lt-headline") == ["no ladderon both sides"]


def test_a_graphs_text_is_changed_beside_its_map(page):
    view = stepper(page, "graph")
    view.widget.get_by_role("button", name="Graph and conventions").click()
    text = view.widget.locator("textarea")
    text.fill(text.input_value() + "\nS -> G 55")
    view.widget.get_by_label("ties").select_option("newest")
    text.press("Shift+Enter")
    expect(view.find(".lt-map text").get_by_text("55")).to_be_visible()
    assert "Ties go to the newest" in view.texts(".lt-conventions")[0] and fits_the_notebook(view)


def test_own_code_opens_at_its_first_difference(page):
    view = stepper(page, "own")
    assert "mine adds its 18 new paths at the front" in view.texts(".lt-notice")[0]
    assert view.position == "step 2" and view.waiting[0] == '["cat", "bat", "bad"]'
    assert view.texts(".lt-code [aria-current]")[0].startswith("todo +=")


def test_the_still_picture_hides_and_nothing_shows_red(page):
    expect(page.locator(".lt-still")).to_have_count(len(CELLS))
    assert not page.locator(".lt-still:visible").count()
    assert not page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count()


def test_after_a_restart_the_boxes_say_why_and_a_reopened_notebook_shows_pictures(page):
    command(page, "docmanager:save")
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    view = stepper(page, "inputs")
    view.widget.get_by_label("limit", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(view.find(".lt-cover")).to_contain_text("run every cell from the top")
    page.evaluate(CLOSE_AND_REOPEN)
    lost = page.get_by_text("model not found")
    expect(lost).to_have_count(len(CELLS))
    assert not any(message.is_visible() for message in lost.all())
    picture = page.locator(".lt-still").first
    assert "Run → Run All Cells" in picture.inner_text() and picture.locator("img").is_visible()
    command(page, "notebook:run-all-cells")
    expect(page.locator(".lt-stepper")).to_have_count(len(CELLS))


def test_shift_enter_leaves_the_stepper_in_view_in_notebook_7(lab):
    page = lab.run("\n" * 14 + CELLS["bfs"], "1\n" * 20, app="notebook", run=False)
    page.locator(".cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    view = Driver(page)
    expect(view.root).to_be_in_viewport(ratio=0.98)
    view.press("End")
    assert "cat → cab" in view.sentence
    lab.close(page)


def test_at_768_pixels_in_the_dark_the_sides_stack(lab, page):
    page.set_viewport_size({"width": 768, "height": 720})
    assert not stepper(page, "bfs").violations()
    lab.set_theme(page, dark=True)
    view = stepper(page, "own")
    first, second = (side.bounding_box() for side in view.find(".lt-side").all())
    assert second["y"] >= first["y"] + first["height"] and not view.inspect()["faults"]
    assert view.find(".lt-code").first.is_visible() and not view.violations()
    ink = view.root.evaluate("root => getComputedStyle(root).color")
    assert int(ink.split("(")[1].split(",")[0]) > 200


def test_the_game_is_played_by_keyboard_in_the_dark(lab, page):
    lab.set_theme(page, dark=True)
    page.evaluate(RUN_NEW_CELLS, ["from ladder_teach import play\n" + GAME, TYPO])
    message, played = page.locator(".lt-play .lt-message"), page.locator(".lt-played")
    page.locator(".lt-play input").click()
    expect(page.locator(".lt-still").last).to_be_hidden()
    ink = page.evaluate("getComputedStyle(document.querySelector('.lt-played b')).color")
    assert ink == "rgb(255, 255, 255)"

    def press(keys, said):
        for key in keys:
            page.keyboard.press(key)
        expect(message).to_contain_text(said, timeout=60_000)

    press([*"bald", "Enter"], "changes 2 letters")
    press([*"bold", "Enter"], 'of "bold"')
    press(["ArrowUp"], 'of "cold"')
    press([*"bald", "Enter"], "changes 2 letters")
    press(["?", "Enter"], "Change letter 3.")
    expect(page.locator(".lt-play input")).to_have_value("")
    press(["Tab", "Tab", "Enter"], 'Try "cord"')
    press(
        [*"cord card ward warm", "Enter"], "Solved in 4 steps, with 2 hints. No ladder is shorter."
    )
    expect(played).to_have_count(5)
    expect(page.locator(".jp-Cell")).to_have_count(len(CELLS) + 2)  # No key made a cell.
    page.get_by_role("button", name="Start again").click()
    expect(played).to_have_count(1, timeout=60_000)

    page.keyboard.type("cord")
    page.evaluate(WATCH_MOODS)
    page.get_by_role("button", name="Add", exact=True).dblclick()
    press(["?"], "The goal is 3 steps away.")  # Moves are answered in order, so none is pending.
    assert "fault" not in page.evaluate("moods")
    expect(played).to_have_count(2)
    expect(page.locator(".jp-Cell").last.locator(".jp-OutputArea-output")).to_have_text(
        re.compile(r"""^BadInput: "wram" is not in .*warm.*\sLine 1: play\('cold', 'wram'\)\s*$""")
    )


def test_run_all_goes_past_a_failed_check_that_opens_a_click_at_a_time(page):
    wrong = QUESTIONS["breadth_first"].solution().replace("pop(0)", "pop()")
    check = 'from ladder_teach.grading import check\ncheck("breadth_first", breadth_first)'
    page.evaluate(RUN_NEW_CELLS, [wrong, check, "print('went', 'on')"])
    page.get_by_text("went on", exact=True).wait_for()
    verdict, cells = page.locator(".lt-verdict"), page.locator(".jp-Cell")
    assert "wrong end" in verdict.inner_text() and "line 4" not in verdict.inner_text()
    number = cells.nth(-3).locator(".jp-InputPrompt").inner_text().rstrip(":")
    assert f"the code that you ran as {number}" in verdict.inner_text()
    verdict.get_by_text("Show me where").click()
    assert "line 4" in verdict.inner_text() and "Hint 2" not in verdict.inner_text()
    verdict.get_by_text("Hint 1").click()
    assert "Hint 2" in verdict.inner_text() and "Hint 3" not in verdict.inner_text()
    cells.nth(-2).get_by_role("button", name="Next step").wait_for()
    assert "Traceback" not in cells.nth(-2).inner_text()


def test_an_unrun_untrusted_lesson_shows_pictures(lab, page, request):
    lesson = request.config.rootpath / "lessons" / "02-the-queue.ipynb"
    (lab.folder / lesson.name).write_bytes(lesson.read_bytes())
    page.evaluate(OPEN_WITH_NO_KERNEL, lesson.name)
    notebook = page.locator(".jp-Notebook", has_text="The question:")
    picture = notebook.locator('.jp-OutputArea img[src^="data:image/svg"]').first
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("image => image.naturalWidth") > 300
    assert "model not found" not in notebook.inner_text()
    command(page, "application:activate-previous-tab")
