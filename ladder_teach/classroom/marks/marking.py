"""Have each submission run, unless its result is known, and write the reports."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.classroom.intake.recognition import SHIPPED_TITLES, assignment_of
from ladder_teach.classroom.intake.submissions import Files, Submission
from ladder_teach.classroom.marks.reports import (
    Details,
    Edition,
    Report,
    digest,
    edition_of,
    report_on,
)
from ladder_teach.classroom.marks.store import Settings, Store
from ladder_teach.classroom.sandbox.batch import Work, result_key, run_all
from ladder_teach.classroom.sandbox.limits import Limits
from ladder_teach.classroom.sandbox.results import Result
from ladder_teach.errors import BadInput
from ladder_teach.support.phrases import plural


class Marking:
    """`run` is slow and changes no mark, so the class stays open to the grader meanwhile."""

    def __init__(
        self,
        store: Store,
        named: Assignment | None,
        limits: Limits,
        jobs: int | None,
        no_sandbox: bool,
    ) -> None:
        self._store, self.named, self._limits, self._jobs = store, named, limits, jobs
        self._no_sandbox = no_sandbox
        self._editions: dict[str, Edition] = {}
        self._reports: dict[tuple[str, str], tuple[Report, Details]] = {}

    def run(self, known: Files, arrived: Files, titles: Sequence[str]) -> None:
        """Mark the class's files and the new ones. `titles` say what the class has marks for."""
        self._refuse_other_work(known, arrived, titles)
        unconfined = {one.work for one, _ in arrived or known} if self._no_sandbox else set()
        works: dict[tuple[str, str], tuple[Work, Limits]] = {}
        outside = replace(self._limits, sandboxed=False)
        for one, contents in [*known, *arrived]:
            if not one.work or _name(one) in self._reports:
                continue
            assignment, problem = self.named, one.problem and f"the file is {one.problem}"
            if contents.notebook:
                assignment, problem = assignment_of(contents.notebook, self.named)
            if assignment and contents.notebook and not problem:
                work = Work(contents.notebook, contents.modules, assignment, contents.files)
                # A result that the grader once got outside the sandbox is not to be lost.
                is_outside = one.work in unconfined or self._store.result(result_key(work, outside))
                works[_name(one)] = work, outside if is_outside else self._limits
            else:
                report = Report(self.edition(assignment), problem, one.typed_id)
                self._reports[_name(one)] = report, Details()
        unsettled: dict[str, Result] = {}  # These are run again next time.
        for limits in dict.fromkeys(limits for _, limits in works.values()):
            keyed = {result_key(work, own): work for work, own in works.values() if own == limits}
            waiting = {key: work for key, work in keyed.items() if not self._store.result(key)}
            if len(waiting) < len(keyed):
                done = len(keyed) - len(waiting)
                print(f"Resuming: the same code was marked earlier for {done} of {len(keyed)}.")
            for key, result in run_all(waiting.items(), len(waiting), limits, self._jobs):
                if result.is_settled:
                    self._store.save_result(key, result.to_json())
                else:
                    unsettled[key] = result
        for name, (work, limits) in works.items():
            key, edition = result_key(work, limits), self.edition(work.assignment)
            result = unsettled.get(key) or Result.from_json(self._store.result(key))
            self._reports[name] = report_on(work.notebook, work.assignment, result, edition)

    def _refuse_other_work(self, known: Files, arrived: Files, titles: Sequence[str]) -> None:
        """An assignment may get a new title, but not in a run that also brings new work."""
        works = {sign for one, _ in known for sign in (one.checksum, one.work)}
        is_new = any(one.checksum not in works and one.work not in works for one, _ in arrived)
        named = self.named
        is_same = (named.title in titles or not is_new) if named else {*titles} <= {*SHIPPED_TITLES}
        if titles and not is_same:
            raise BadInput(
                f'{self._store.folder} holds the marks for "{titles[0]}". To add to them, give '
                "that assignment's --assignment. For other work, give another folder to -o."
            )

    def edition(self, assignment: Assignment | None) -> str:
        """Return the key by which a report names what it is marked out of."""
        if not assignment:
            return ""
        edition = edition_of(assignment)
        self._editions[key := digest(edition)] = edition
        return key

    def save_reports(self, settings: Settings) -> list[str]:
        """Call this within a transaction. Return what the grader should be told."""
        before, changed = self._store.reports(), []
        for one in self._store.submissions():
            if _name(one) in self._reports:
                report, details = self._reports[_name(one)]
                self._store.save_report(one.id, report, details)
                if _points(before.get(one.id, report)) != _points(report):
                    changed.append(one.label)
        editions = settings.editions | self._editions
        used = Counter(report.edition for report in self._store.reports().values())
        settings.editions = {key: editions[key] for key, _ in used.most_common() if key}
        files = ", ".join(changed[:5]) + (" and others" if changed[5:] else "")
        told = f"Automatic marks have changed in {plural(len(changed), 'submission')}: {files}."
        return [told] if changed else []


def _points(report: Report) -> dict[str, float]:
    return {name: one.points for name, one in report.outcomes.items() if one.points is not None}


def _name(one: Submission) -> tuple[str, str]:
    """Submissions that have the same name here get the same report."""
    return one.work, one.checksum
