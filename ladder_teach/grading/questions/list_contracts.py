"""The contracts of the questions that return something other than one path."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase
from typing import Any

from ladder_teach.grading.judge.protocol import Run, Unordered, is_words
from ladder_teach.grading.questions import traps
from ladder_teach.grading.questions.cases import Case, Group, one_apart
from ladder_teach.grading.questions.contracts import Contract, Flaw, ladder_fault
from ladder_teach.grading.questions.pool import POOL, pool_links
from ladder_teach.trace.notation import written


@dataclass(frozen=True)
class ListEach(Contract):
    """Return each of several things once, in any order."""

    def wrong_item(self, case: Case, item: object) -> Flaw:
        """Say why something that is not wanted does not belong."""
        raise NotImplementedError

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        wanted = self.wanted(case)
        if not isinstance(run.value, list):
            empty = "" if wanted else ", even if it is empty"
            return Flaw("shape", f"The result should be a collection, such as a list{empty}.")
        for item in run.value:
            if item not in wanted or isinstance(item, Unordered):
                return self.wrong_item(case, item)
        for item in wanted:
            if item not in run.value:
                return Flaw("missed", f"The result leaves out {written(item)}.")
        for item in wanted:
            if run.value.count(item) > 1:
                return Flaw("twice", f"The result has {written(item)} more than once.")
        return None

    def leeway(self, case: Case) -> str:
        return ", in any order" if len(self.wanted(case)) > 1 else ""


@dataclass(frozen=True)
class ListLadders(ListEach):
    def vary(self, case: Case, random: Random) -> Iterator[Case]:
        yield from super().vary(case, random)
        if len(case.words) < 6:  # Only the middle words need be listed.
            yield self.plain(case.without(case.start))
            middle = case.without(case.start, case.goal)
            yield self.plain(middle)
            if self.takes("via"):
                yield replace(middle, via=case.goal)

    def further_cases(self, seed: str) -> list[Case]:
        return [case for case in super().further_cases(seed) if len(case.words) < 30]

    def wanted(self, case: Case) -> list[Any]:
        return case.ladders

    def wrong_item(self, case: Case, item: object) -> Flaw:
        shape = Flaw("shape", "The result should be a list of ladders, each a list of words.")
        flaw = ladder_fault(case, item) if item and is_words(item) else None
        if not flaw:
            return shape
        return flaw._replace(message=flaw.message.replace("The result", written(item)))


def _around(word: str, words: str) -> Case:
    return Case(tuple(words.split()), word, word)


@dataclass(frozen=True)
class ListNeighbors(ListEach):
    def fixed_cases(self) -> list[Case]:
        links = pool_links()
        changes = {
            new: _around(word, other)
            for word in links
            for other in links[word]
            for new in set(other) - set(word)
            if len(set(word)) == len(word)
        }
        return [
            _around("cat", "bat cab cot dog"),
            _around("cat", "dog pig bat sun hen fox cot"),
            _around("cat", "bat cat cot"),
            _around("cat", "dog"),
            _around("cat", ""),
            _around("cat", "bad bit cob cup hat mat rat"),
            _around("cat", "act tab tan tar arc"),
            _around("pot", "top opt toy hot"),
            _around("cat", "cot bats cart cats coat cute"),
            _around("cart", "card car cat art cab at"),
            _around("cold", "bold colt cord clod could gold old"),
            _around("stone", "atone shone stoke stony store notes"),
            _around("planet", "planes placed plane planed"),
            _around("pop", "hop pot tot pup top"),
            _around("look", "book lock leek loop took"),
            _around("see", "sea she bee set"),
            _around("tot", "dot top too toe"),
            _around("sea", "see tea"),
            _around("a", "a i at"),
            _around("suit", "quit"),
            *(changes[letter] for letter in ascii_lowercase if letter in changes),
        ]

    def further_cases(self, seed: str) -> list[Case]:
        random = Random(seed)
        everything = Case(POOL, "bat", "bat", large=True)
        drawn = traps.random_cases(random, 12)
        return [*(replace(case, goal=case.start) for case in drawn), everything]

    def group(self, case: Case) -> Group:
        return Group.NEIGHBORS if self.wanted(case) else Group.NO_NEIGHBORS

    def wanted(self, case: Case) -> list[Any]:
        return sorted(word for word in case.words if one_apart(case.start, word))

    def wrong_item(self, case: Case, item: object) -> Flaw:
        if item not in case.words:
            return Flaw("stranger", f"{written(item)} is not one of the words.")
        return Flaw("extra", f'{written(item)} is not one letter away from "{case.start}".')


@dataclass(frozen=True)
class IsLadder(Contract):
    def fixed_cases(self) -> list[Case]:
        words = ("act", "cat", "cats", "cog", "cot", "dog", "dot", "dots")
        proposals = (
            "cat cot,cat cot dot dog,cat,,cat dog,cat dot,cat dot dog,cat cot dog,cot cat dot dog,"
            "dog dot cat cot,cat cat,cat cot cat,cat cot cog dog dot cot,cot cog cot dot,cut,"
            "cat cut cot,cut cat cot,cot cat cut,cat cats,cats cat,cat dots,cot dots,dots cot,"
            "cat act,cot act,dog dot cot cat,cot cat cats,cats cat cot,cot dot dots,do,og"
        )
        return [
            Case(words, "cat", "cat", proposed=tuple(proposal.split()))
            for proposal in proposals.split(",")
        ] + [Case(("cold", "colt", "cord"), "cold", "cold", proposed=("colt", "cold", "cord"))]

    def further_cases(self, seed: str) -> list[Case]:
        random = Random(seed)
        further = []
        chain = max(traps.large_cases(), key=lambda case: max(case.distances.values()))
        for case in [*traps.random_cases(random, 12), chain]:
            route = max(case.routes, key=len)
            for proposed in (route, random.sample(route, len(route))):
                further.append(replace(case, proposed=tuple(proposed)))
        return further

    def group(self, case: Case) -> Group:
        return Group.NOT_LADDER if self.why_not(case) else Group.LADDER

    def why_not(self, case: Case) -> str:
        """Say why the proposed list is not a ladder, if it is not."""
        if not case.proposed:
            return "A ladder has at least one word."
        if strangers := [word for word in case.proposed if word not in case.words]:
            return f'"{strangers[0]}" is not one of the words.'
        fault = ladder_fault(
            Case(case.words, case.proposed[0], case.proposed[-1]), list(case.proposed)
        )
        return fault.message.replace("The result", "The list") if fault else ""

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        if not isinstance(run.value, bool):
            return Flaw("shape", "The result should be True or False.")
        reason = self.why_not(case)
        if run.value == bool(reason):
            return Flaw(
                reason or "refused", reason or "This is a ladder, but it says that it is not."
            )
        return None

    def wanted(self, case: Case) -> bool:
        return not self.why_not(case)
