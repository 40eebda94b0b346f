"""A class of 10, from a Canvas download to both uploads, with the real command and Chromium."""

import csv
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from marked_class import (
    BLANK,
    COLUMN,
    MARKS,
    MISNAMED,
    RIGHT,
    WRONG,
    canvas_export,
    grade,
    notebook,
    reviewing,
    unzipped,
    write,
    zipped,
)

PEOPLE = {str(5001 + n): f"Student, S{n:02}" for n in range(10)}
WHY = "It tries every path of length $k$ first, so it takes $O(b^{d})$ steps."


def download():
    """S00 to S03 are right, and S04 is wrong. S08 sent a file by email, and S09 sent none."""
    works = [notebook(code, why=WHY) for code in [RIGHT] * 4 + [WRONG]]
    works += [notebook(MISNAMED, why=WHY), notebook(BLANK), "%PDF"]
    names = [f"students{n:02}_{key}_88{key}_lab.ipynb" for n, key in enumerate(PEOPLE)]
    write({"submissions.zip": zipped(dict(zip(names, works, strict=False)))})
    write({"export.csv": canvas_export(12, PEOPLE), "email/untitled.ipynb": works[0]})


@pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and file modes")
def test_the_token_reaches_the_browser_but_not_its_command_line(browser):
    write({"class/ann.py": RIGHT})
    grade("class")
    code = (
        "import webbrowser; webbrowser.open = lambda address: print(address, flush=True);"
        "from ladder_teach.cli import main; main(['review', 'marks'])"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as run:
        try:
            printed, _, opened = (run.stdout.readline().strip() for _ in range(3))
            assert printed.partition("token=")[2] not in opened
            (private,) = MARKS.glob("opening-*")
            assert private.stat().st_mode & 0o077 == 0
            with browser.new_page() as page:
                page.goto(opened, wait_until="commit")
                page.get_by_role("link", name="Students").click(timeout=60_000)
                expect(page.get_by_label("Find a student")).to_be_visible(timeout=60_000)
        finally:
            run.send_signal(signal.SIGINT)
    assert not private.exists()


def test_from_the_download_to_both_uploads(browser):
    download()
    grade("submissions.zip", "email", "--gradebook", "export.csv")
    with reviewing() as address, browser.new_page() as page:
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: message.type == "error" and problems.append(message))
        page.on("request", lambda sent: sent.url[:17] == address[:17] or problems.append(sent))
        page.set_default_timeout(60_000)
        page.goto(address)

        def decide(text, button, **typed):
            card = page.locator("article", has_text=text)
            for name, value in typed.items():
                card.locator(f"input[name={name}]:visible").fill(value)
            card.get_by_role("button", name=button).click()
            expect(card).to_have_count(0, timeout=60_000)

        decide("untitled", "Give it to them", value="s08")
        decide("must be called", "Give 4")
        decide("is blank", "Leave it")
        decide("a PDF", "Save", value="1", comment="Send a notebook")

        page.get_by_role("link", name="Mark them").click()
        expect(page.locator(".theirs math msup")).to_be_visible()
        for keys in ["1\tSay why.\n", "a\n", *["2\n"] * 4, "0\n", "2\n"]:
            expect(page.locator("#mark")).to_be_focused()
            with page.expect_navigation():
                for key in keys:
                    page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
        page.get_by_role("link", name="See what else").click()
        expect(page.get_by_text("Nothing needs you")).to_be_visible()

        page.get_by_role("link", name="Students").click()
        page.get_by_label("Find a student").fill("s02")
        page.keyboard.press("Enter")
        page.get_by_label("Penalty", exact=True).fill("half")
        page.once("dialog", lambda asked: asked.dismiss())  # Leaving would lose what was typed.
        page.get_by_role("link", name="History").click(no_wait_after=True)
        expect(page.locator("#toast")).to_contain_text("is not a penalty", timeout=60_000)
        page.get_by_label("Penalty", exact=True).fill("50%")
        page.get_by_label("To the student").fill("Two days late.")
        page.keyboard.press("Tab")
        expect(page.locator("#history")).to_contain_text("Two days late.", timeout=60_000)
        expect(page.locator("#total")).to_contain_text("3 / 6")

        page.get_by_role("link", name="Hand back").click()
        expect(page.locator("#gradebook")).to_contain_text("out of 12 but marks are out of 6")
        page.get_by_role("button", name="Convert the marks").click()
        for name in ("gradebook.csv", "feedback.zip"):
            with page.expect_download() as saved:
                page.get_by_role("link", name=f"Download {name}").click()
            saved.value.save_as(name)
        assert len(problems) == 1 and "400" in problems[0].text  # The penalty that was refused.

    with Path("gradebook.csv").open(encoding="utf-8", newline="") as file:
        marks = [row[COLUMN] for row in csv.DictReader(file) if row["ID"]]
    assert marks == ["10", "10", "6", "12", "4", "12", "0", "2", "12"]
    feedback = [
        json.loads(text)["cells"][0]["source"] for text in unzipped("feedback.zip").values()
    ]
    assert len(feedback) == 8 and "Say why." in feedback[1] and "Two days late." in feedback[2]
