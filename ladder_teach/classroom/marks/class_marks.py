"""The whole class as it stands. It is worked out afresh from the store, and never saved."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from ladder_teach.classroom.intake.roster import Person, Roster, folded
from ladder_teach.classroom.intake.submissions import Submission
from ladder_teach.classroom.marks.flags import add_flags
from ladder_teach.classroom.marks.mark import Flag, Mark, Student
from ladder_teach.classroom.marks.owners import AND, Owner, Told, find_owners, listed
from ladder_teach.classroom.marks.reports import Asked, Edition, Report
from ladder_teach.classroom.marks.store import Decision, Store
from ladder_teach.classroom.marks.which_counts import choose

ABOUT_THE_STUDENT = ("penalty", "note", "private")  # Other kinds are about one submission.
NO_FILE = "no file was handed in"


class ClassMarks:
    def __init__(self, store: Store, earlier: "ClassMarks | None" = None) -> None:
        """Most decisions change nobody's owner, and `earlier` saves working that out again."""
        self.store, self.settings = store, store.settings()
        self.decisions = store.decisions()
        earlier = earlier if earlier and earlier.settings.runs == self.settings.runs else None
        self.roster: Roster = earlier.roster if earlier else Roster(self.settings.people)
        self.usual = next(iter(self.settings.editions.values()), Edition(""))
        self.marks: dict[int, Mark] = {}
        self._students: dict[tuple[str, str], Student] = {}
        self._add_marks(earlier)
        present = {person for s in self._students.values() for person in s.owner.people}
        for person in self.roster.people.values():
            if person not in present:
                self._student(listed([person]), self.usual.title)
        for decision in self.decisions:
            if decision.kind in ABOUT_THE_STUDENT:
                self._add_to_student(decision)
        self.students = sorted(self._students.values(), key=lambda s: folded(s.owner.name))

        id_users: dict[str, dict[str, str]] = defaultdict(dict)
        for mark in self.marks.values():
            id_users[mark.report.student_id][mark.owner.key] = mark.owner.name
        for student in self.students:
            usual = choose(student.marks, self.settings.rule)
            for mark in student.marks:
                add_flags(mark, usual, id_users[mark.report.student_id])

    def _add_marks(self, earlier: "ClassMarks | None") -> None:
        decided: dict[int, dict[tuple[str, str], Decision]] = defaultdict(dict)
        for decision in self.decisions:
            decided[decision.submission][decision.kind, decision.topic] = decision
        said = (each["owner", ""] for each in decided.values() if ("owner", "") in each)
        self._told: Told = {one.submission: (one.value, one.comment) for one in said if one.value}
        if earlier and earlier._told == self._told:  # Adding a student with no file is told too.
            submissions = [mark.submission for mark in earlier.marks.values()]
            reports = {mark.id: mark.report for mark in earlier.marks.values()}
            owners = {mark.id: mark.owner for mark in earlier.marks.values()}
        else:
            submissions, reports = self.store.submissions(), self.store.reports()
            owners = find_owners(submissions, self.roster, self._told)
        for one in submissions:
            report, owner = reports.get(one.id) or Report("", NO_FILE), owners[one.id]
            edition = self.settings.editions.get(report.edition, self.usual)
            student, told = self._student(owner, edition.title), decided[one.id].get(("late", ""))
            late = told.value == "yes" if told and told.value else self._is_late(one, owner)
            self.marks[one.id] = Mark(one, report, edition, owner, student, late, decided[one.id])
            student.marks.append(self.marks[one.id])

    def _add_to_student(self, new: Decision) -> None:
        student, slot = self.student_of(new), (new.kind, new.topic)
        given = [m.decided["owner", ""].id for m in student.marks if ("owner", "") in m.decided]
        old = student.decided.get(slot)
        if new.student == student.owner.key and new.id > max(given, default=0):
            student.displaced = [one for one in student.displaced if (one.kind, one.topic) != slot]
        elif old and old.student != new.student and old.value not in ("", new.value):
            student.displaced.append(old)
        student.decided[slot] = new

    def _student(self, owner: Owner, title: str) -> Student:
        return self._students.setdefault((owner.key, title), Student(owner, title))

    def _is_late(self, one: Submission, owner: Owner) -> bool:
        """A date with no offset is taken to be on the same clock as the deadline."""
        if one.late or (one.sender and any(person.late for person in owner.people)):
            return True
        if not (one.sent and self.settings.due):
            return False
        sent, due = map(datetime.fromisoformat, (one.sent, self.settings.due))
        return sent.replace(tzinfo=sent.tzinfo or due.tzinfo) > due

    def student_of(self, decision: Decision) -> Student:
        """A note or a penalty stays with its student when their file is given to another."""
        mark = self.marks[decision.submission]
        given = mark.decided.get(("owner", ""))
        if decision.kind in ABOUT_THE_STUDENT and given and given.id > decision.id:
            return self._students.get((decision.student, mark.student.title), mark.student)
        return mark.student

    def standing(self, decision: Decision) -> Decision | None:
        """Return the entry that now stands in this one's place, which may be itself."""
        holder = self.student_of(decision) if decision.kind in ABOUT_THE_STUDENT else None
        return (holder or self.marks[decision.submission]).decided.get(decision.slot[::2])

    def called(self, text: str) -> list[Owner]:
        """Return everyone whom the grader may mean by this name or id."""
        if people := self.roster.called(text):
            return [self._alone_or_in_a_group(person) for person in people]
        return [*self._known_as.get(folded(text), {}).values()]

    @cached_property
    def _known_as(self) -> dict[str, dict[str, Owner]]:
        """The name that is shown outranks an id or a name that only a file has."""
        shown: dict[str, dict[str, Owner]] = defaultdict(dict)
        others: dict[str, dict[str, Owner]] = defaultdict(dict)
        for mark in self.marks.values():
            owner, one = mark.owner, mark.submission
            shown[folded(owner.name)][owner.key] = owner
            for name in {one.typed_id, one.short_name, one.sender.key if one.sender else ""} - {""}:
                others[folded(name)][owner.key] = owner
        return others | shown

    def _alone_or_in_a_group(self, person: Person) -> Owner:
        owners = (student.owner for student in self.students if person in student.owner.people)
        return min(owners, key=lambda owner: len(owner.people))

    def with_key(self, key: str) -> Student | None:
        """A member's key also finds their group."""
        own = (s for s in self.students if key == s.owner.key)
        return next(own, None) or next(
            (s for s in self.students if key in s.owner.key.split(AND)), None
        )

    def unmarked(self, student: Student) -> Mark:
        """Stand in for the submission of a student who has none."""
        nothing, report = Submission("", student.owner.name), Report("", NO_FILE)
        return Mark(nothing, report, self.usual, student.owner, student, False, {})

    def rows(self) -> Iterator[Mark]:
        """Yield the marks in order of student."""
        return (m for s in self.students for m in s.marks if m.label or m.typed or s.decided)

    @cached_property
    def flags(self) -> list[tuple[Mark, Flag]]:
        return [(mark, flag) for mark in self.rows() for flag in mark.flags]

    def history(self, student: Student) -> list[Decision]:
        return [one for one in self.decisions if self.student_of(one) is student]

    def waiting(self, question: str) -> list[Mark]:
        return [mark for mark in self.written[question][1] if question in mark.awaited]

    @cached_property
    def written(self) -> dict[str, tuple[Asked, list[Mark]]]:
        """Return each written question, with the counted submissions that have or need its mark."""
        found: dict[str, tuple[Asked, list[Mark]]] = {}
        for mark in self.rows():
            for name, question in mark.questions.items() if mark.counts else ():
                if question.is_written and (name in mark.awaited or name in mark.typed):
                    found.setdefault(name, (question, []))[1].append(mark)
        return found
