"""Write the moments of a search that loops over a frontier."""

from collections import Counter, deque
from collections.abc import Hashable
from typing import Any

from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.reading.parts import parts_of
from ladder_teach.trace.reading.scores import Births, find_scores
from ladder_teach.trace.reading.walks import Take
from ladder_teach.trace.reading.writer import Findings, Writer
from ladder_teach.trace.snapshots import Shot, is_number, key_of, original
from ladder_teach.trace.tape import Act, Event, Site, Splice, splice


def _pieces(entry: Any) -> list[Any]:
    """Return an entry's parts, and those of any tuple or object among them."""
    parts = parts_of(entry).values()
    return [*parts, *(p for part in parts if type(part) in (tuple, Shot) for p in _pieces(part))]


def _is_discarding(event: Event) -> bool:
    """Tell whether entries were lost because their variable was given another value."""
    return event[1].act is Act.ASSIGN and bool(event[3][0]) and not event[3][1]


class LoopWriter(Writer):
    """Changes are gathered through a turn, and then told as one EXTEND and one ADD."""

    def __init__(self, findings: Findings, listing: Listing) -> None:
        super().__init__(findings, listing)
        assert self.walk.place
        self.births: Births = {}
        self.waiting: deque[int] = deque()  # The items, as the log has them so far.
        self._revises = self.walk.place.revises
        self._taken: set[int] = set()  # Nodes.
        self._turns: Counter[int] = Counter()  # By state, in this round.
        self._takers: set[Site] = set()
        self._joined: set[Hashable] = set()
        self._pending: list[Event] = []
        self._rerouted: dict[Hashable, Site] = {}  # States given a route through the one in hand.
        self._opening: Site | None = None  # Where the entry was taken up, until that is told.
        self._answer: tuple[int, int] | None = None  # The row that asked, and the state.
        self._setting_up: Site | None = None
        self._is_cut = self._has_grown = self._has_asked = self._is_resumed = False
        self._now = 0.0

    def write(self, ran_out: bool) -> None:
        found, walk = self.findings, self.walk
        takes, changes = (self._on_take, walk.takes), (self._on_change, walk.changes)
        self.play(takes, changes, (self._on_route, found.route_writes))
        self._now, self._is_cut, self.last = float("inf"), not ran_out, self.hand
        self._close(NOTHING)
        if found.holder[:2] == ("frontier", ""):
            self.log.scores = find_scores(self.account, self.log, self.births)
            found.holder = found.holder._replace(rule="lowest" if self.log.scores else "")

    def _on_take(self, take: Take) -> None:
        self._now, item, site = take
        if item != NOTHING and self.meeting == self.hand != NOTHING and site not in self._takers:
            return  # The goal has been met, and some other line is emptying what is left.
        self._takers.add(site)
        if item != NOTHING or self.item != NOTHING:
            self._close(item)
        if item == NOTHING:
            self.item = self.hand = NOTHING
            self._setting_up = site
            self._turns.clear()
            return
        self._opening, self._answer, self._has_grown, self._has_asked = site, None, False, False
        if self.nodes[item] == NOTHING:  # A start that never waited.
            self.nodes[item], self._opening = self.add_node(item, NOTHING), None
            self.log.add_moment(Kind.LOOK, self.nodes[item], self.row(site))
        self.item, self.hand = item, self.nodes[item]
        self._is_resumed = self.hand in self._taken and self.walk.style != "looks"
        self.tested = self.hand if self._is_resumed else NOTHING
        self._turns[self.log.words[self.hand]] += self.hand not in self._taken
        self._taken.add(self.hand)

    def before_moment(self) -> None:
        """Something is done with the entry before it is removed, so the step begins with a look."""
        if site := self._opening:
            self._opening = None
            kind = Kind.RESUME if self._is_resumed else Kind.LOOK
            self.log.add_moment(kind, self.hand, self.row(site), 0)

    def before_test(self, is_goal_seen: bool) -> None:
        """What has joined so far is told first. More may yet join in this turn."""
        self.before_moment()
        if is_goal_seen or any(event[3][1] for event in self._pending):
            self._is_cut = True
            self._tell_changes()
            self._is_cut = False

    def on_neighbors(self, site: Site, word: int, count: int) -> None:
        if not self._is_resumed:
            self.before_moment()
            if not self._answer and not self._has_grown and count == len(self.log.neighbors[word]):
                self._answer = self.row(site), word

    def _on_route(self, event: Event) -> None:
        self._rerouted[self.shape.key(event[2][1])] = event[1]

    def _on_change(self, event: Event) -> None:
        time, site, _, (gone, fresh, splices) = event
        self._now = time
        is_removal = len(gone) == 1 and not fresh and self.hand != NOTHING
        if not is_removal or self.nodes[self._first_form(gone[0])] not in self._taken:
            if fresh and self._pending and all(map(_is_discarding, self._pending)):
                self._tell_changes()  # What joins now does not join those.
            self._pending.append(event)
            return
        if self._pending or (self._rerouted and not self._opening):
            self._tell_changes()
        node = self.nodes[gone[0]]
        if self._answer and node == self.hand:  # Its neighbours came first.
            (row, word), self._answer, self._has_asked = self._answer, None, True
            self.log.add_moment(Kind.NEIGHBORS, node, row, word, len(self.log.neighbors[word]))
        is_first = self._opening and node == self.hand and not self._is_resumed
        self._opening = None
        self._apply(splices)
        self.log.add_moment(Kind.REMOVE if is_first else Kind.LEAVE, node, self.row(site))

    def _first_form(self, item: int) -> int:
        """Go back over the changes that an entry has had since the log last showed it."""
        while self.nodes[item] == NOTHING and item in self._revises:
            item = self._revises[item]
        return item

    def _apply(self, splices: list[Splice]) -> None:
        log, nodes = self.log, self.nodes
        for position, dropped, items in splices:
            splice(self.waiting, position, dropped, items)
            first = nodes[items[0]] if items else 0
            if all(nodes[item] == first + at for at, item in enumerate(items)):
                log.add_edit(position, dropped, first, len(items))
            else:
                for at, item in enumerate(items):
                    log.add_edit(position + at, 0 if at else dropped, nodes[item], 1)
            self.most_waiting = max(self.most_waiting, len(self.waiting))

    def _add(self, item: int, parent: int) -> int:
        is_hidden = self.findings.hides_routes
        node = self.nodes[item] = self.add_node(item, NOTHING if is_hidden else parent)
        self.log.strays.update([node] if is_hidden else ())
        self.births[node] = item, self._now
        return node

    def _tell_changes(self) -> None:
        """An entry that joined and was then filled in is shown as it was at the end."""
        events, self._pending = self._pending, []
        log, hand, first = self.log, self.hand, len(self.log.parents)
        forms: dict[int, list[int]] = {}
        for item in (item for event in events for item in event[3][1]):
            forms.setdefault(self._first_form(item), []).append(item)
        gone = [item for event in events if not event[3][1] for item in event[3][0]]
        gone += [i for e in events if e[3][1] and e[3][1][0] not in self._revises for i in e[3][0]]
        new = [items for old, items in forms.items() if self.nodes[old] == NOTHING]
        altered = {old: items for old, items in forms.items() if self.nodes[old] != NOTHING}
        if new or gone:
            self.before_moment()
        for items in new:
            node = self._add(items[-1], hand)
            for item in items:
                self.nodes[item] = node
        row = self.row(next((e for e in events if e[3][1]), events[-1])[1]) if events else NOTHING
        if new and hand != NOTHING:
            self._tell_extension(first, len(new), row)
        for old, items in altered.items():
            for item in items:
                self.nodes[item] = self.nodes[old]
        for event in events:
            self._apply(event[3][2])
        log.dropped |= {self.nodes[item]: log.moment_count for item in gone}
        if hand != NOTHING:
            if new:
                log.add_moment(Kind.ADD, hand, row, NOTHING, len(new))
            if gone:
                log.add_moment(Kind.CHANGE, hand, self.row(events[-1][1]))
            elif events and not new:  # Only the order changed.
                log.update_last_moment()
        self._revise(altered, row, {self.account.key(items[-1]) for items in new}, first)

    def _tell_extension(self, first: int, added: int, row: int) -> None:
        """Count the neighbours only if each either made an entry or was refused."""
        log, made = self.log, self.log.words[first:]
        is_regular = len(made) == added and log.strays.isdisjoint(range(first, first + added))
        row, word = self._answer or (row, NOTHING)
        if word != NOTHING:
            found = log.neighbors[word]
            is_cut = (self._is_cut or self.walk.goes_back) and added < len(found)
            if is_cut or not is_regular or len(set(made) & set(found)) != added:
                log.add_moment(Kind.NEIGHBORS, self.hand, row, word, len(found))
                word = NOTHING
        self._has_grown, self._answer = True, None
        if is_regular:
            log.add_moment(Kind.EXTEND, self.hand, row, word, added)

    def _revise(
        self, altered: dict[int, list[int]], row: int, added: set[Hashable], first: int
    ) -> None:
        """An entry whose route or numbers change as it waits gets a new node in its place."""
        log, changes = self.log, dict[int, int]()
        rerouted, self._rerouted = self._rerouted, {}
        is_bare = not self.shape.route
        for old, items in altered.items():
            parent = self._new_parent(old, items[-1])
            if parent is not None and self.nodes[old] not in self._taken:
                is_stale = not is_bare and self.account.key(old) in added  # It has a successor.
                changes[items[-1]] = log.parents[self.nodes[old]] if is_stale else parent
        is_any_old = not self._joined.isdisjoint(rerouted)
        self._joined |= added
        if is_any_old:
            for item in self.waiting:
                key, node = self.account.key(item), self.nodes[item]
                is_old = node < first and node not in self._taken and log.parents[node] != self.hand
                if key in rerouted and is_old and (is_bare or key not in added):
                    changes[item], row = self.hand, self.row(rerouted[key])
        if not changes or self.findings.hides_routes and not altered:
            return
        moved, positions = 0, {item: at for at, item in enumerate(self.waiting) if item in changes}
        for item, position in positions.items():
            self.before_moment()
            old = self.nodes[item]
            node = self._add(item, changes[item])
            moved += log.parents[node] == self.hand != log.parents[old]
            log.dropped[old] = log.moment_count
            log.add_edit(position, 1, node, 1)
        if positions and self.hand != NOTHING:
            self._has_grown |= bool(moved)
            if moved:
                log.add_moment(Kind.REVISE, self.hand, row, NOTHING, moved)
            if moved < len(positions):
                log.add_moment(Kind.CHANGE, self.hand, row)

    def _new_parent(self, old: int, new: int) -> int | None:
        """Say where an entry hangs once it is altered, or None if only a flag has changed."""
        log, parent = self.log, self.log.parents[self.nodes[old]]
        entries = self.walk.entries[old], self.walk.entries[new]
        before, after = ([*map(original, _pieces(entry))] for entry in entries)
        held = {self.shape.key(part) for part in after}
        changed = [b for a, b in zip(before, after, strict=False) if key_of(a) != key_of(b)]
        if self.hand != NOTHING and self.account.key(self.item) in map(self.shape.key, changed):
            return self.hand
        if not any(is_number(part) or type(part) is list for part in changed):
            return None
        has_parent = parent != NOTHING and key_of(log.state(parent)) in held
        return parent if has_parent or self.findings.names_parents else self.hand

    def _close(self, next_item: int) -> None:
        log, hand = self.log, self.hand
        if self._pending or self._rerouted:
            self._tell_changes()
        if hand == NOTHING:
            row = self.row(self._setting_up) if self._setting_up else NOTHING
            is_first = not log.moment_count
            if is_first:
                log.add_moment(Kind.START, NOTHING, row if self.waiting else NOTHING)
            if next_item != NOTHING:
                self.begin_round(next_item, row, is_first)
        elif not self._is_resumed:
            self.before_moment()
            if not self._has_grown and self.meeting != hand:
                self._tell_nothing_added()

    def _tell_nothing_added(self) -> None:
        log, hand = self.log, self.hand
        row, word = self._answer or (NOTHING, NOTHING)
        kind = Kind.CUT_OFF if self.item in self.findings.limit.stopped else None
        if self._is_cut or self.walk.goes_back:
            if word != NOTHING:
                log.add_moment(Kind.NEIGHBORS, hand, row, word, len(log.neighbors[word]))
            return
        if word != NOTHING:
            log.add_moment(Kind.EXTEND, hand, row, word, 0)
            # If states wait from the outset, a route needs no new entry.
            may_lead_on = log.moment(0).nodes > 1 and log.neighbors[word]
            if not (kind or may_lead_on) and self.is_dead_end(word):
                kind = Kind.DEAD_END
        elif self.findings.supply and not self._has_asked:
            kind = kind or Kind.SKIP
        is_repeat = word == NOTHING and self._turns[log.words[hand]] > 1 and log.repeats != "path"
        log.add_moment(kind or Kind.ADD_NONE, hand, NOTHING, 0 if is_repeat else NOTHING)
