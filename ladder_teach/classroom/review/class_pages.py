"""Fill in the templates."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

import jinja2

from ladder_teach.classroom.marks.class_marks import ClassMarks
from ladder_teach.classroom.marks.mark import Mark
from ladder_teach.classroom.marks.store import TOTAL
from ladder_teach.classroom.review.class_summary import summaries
from ladder_teach.classroom.review.written_text import as_html
from ladder_teach.classroom.spreadsheets import number
from ladder_teach.support.phrases import plural
from ladder_teach.views.stepper import assets

TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **given: object) -> str:
    return _environment().get_template(template).render(**given)


def feedback_page(marks: ClassMarks, mark: Mark) -> str:
    """Return one file that needs no other."""
    details = marks.store.details(mark.id)
    script = _script() if any(answer.replay for answer in details.answers.values()) else ""
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return render("feedback.html", mark=mark, details=details, script=script, script_hash=allowed)


def feedback_text(marks: ClassMarks, mark: Mark) -> str:
    """Return the same feedback in Markdown, without the stepper."""
    return render("feedback.md", mark=mark, details=marks.store.details(mark.id))


def class_page(marks: ClassMarks) -> str:
    return render("class.html", summaries=summaries(marks))


def _fenced(text: str, language: str = "text") -> str:
    """No run of backticks in the text can end the block."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _as_plain_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$#|~]", r"\\\g<0>", text)


@cache
def _script() -> str:
    opener = (TEMPLATES / "open_steppers.js").read_text(encoding="utf-8").replace("export ", "")
    stepper = assets.script().replace("export default", "void")
    style = base64.b64encode(assets.style().encode()).decode()
    lines = ['"use strict";', stepper, opener, f'openSteppers(Stepper, "{style}");']
    return "\n".join(["(() => {", *lines, "})();\n"])


@cache
def _environment() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=lambda name: not (name or "").endswith(".md"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.filters.update(number=number, markdown=as_html, plural=plural)
    pages.filters.update(fenced=_fenced, plain=_as_plain_markdown)
    pages.globals.update(TOTAL=TOTAL)
    return pages
