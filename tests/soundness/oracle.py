"""Say whether a function answers a question rightly, using networkx and nothing of the judge's."""

from collections import Counter
from functools import cache, cached_property
from itertools import pairwise
from math import inf
from random import Random

import networkx as nx

from ladder_teach import CUTOFF, load_words

SEEDS = ["cat", "pin", "bet", "mud", "cold", "sale", "look", "tree", "stare"]


def apart(word, other):
    return sum(a != b for a, b in zip(word, other, strict=True))


def squared(word, other):
    """The cost that `cheapest_path` states."""
    return sum((ord(a) - ord(b)) ** 2 for a, b in zip(word, other, strict=True))


@cache
def turns(code):
    """Return a lock's next codes, by trying every digit on every wheel."""
    codes = {
        code[:at] + digit + code[at + 1 :] for at in range(len(code)) for digit in "0123456789"
    }
    return sorted(other for other in codes if squared(code, other) in (1, 81))


class World:
    """A few real words, and every argument that some question takes."""

    def __init__(self, random, around):
        common, words = load_words("common"), [around or random.choice(SEEDS)]
        size, reach = random.randint(1, 11), random.choice([1, 2, 20])
        for _ in range(3 * size):
            word = random.choice(common.neighbors(random.choice(words[-reach:])))
            words += [word] * (word not in words and len(words) < size)
        for _ in range(min(random.choice([0, 0, 1, 2]), len(words) - 1)):
            words.remove(random.choice(words[1:] if around else words))
        random.shuffle(words)
        self.words, self.around = words, around
        self.graph = nx.Graph({word: [w for w in words if apart(word, w) == 1] for word in words})
        ends = [word for word in words if word != around] or words
        self.start, self.goal, self.via = random.choices(ends, k=3)
        self.some = random.sample(words, min(len(words), random.randint(1, 3)))
        self.limit, self.budget = random.randrange(7), random.randrange(25)
        self.proposed = random.choices([*words, "owl", words[0] + "s"], k=random.randrange(2))
        self.proposed[random.randrange(2) : 0] = random.choice(
            [[], self.walk(random), self.walk(random)]
        )
        self.code = "".join(random.choices("0011458899", k=random.randint(1, 4)))
        self.jammed = random.sample(turns(self.code), random.randrange(3))
        self.roads = nx.DiGraph(self.graph)
        for _, _, road in self.roads.edges(data=True):
            road["weight"] = random.randint(1, 9)
        self.share = random.choice([0.5, 0.75, 1])  # Of the true cost, that an estimate gives.

    def __str__(self):
        return f"{sorted(self.words)} from {self.start} to {self.goal}"

    def walk(self, random):
        """Return a ladder, but for any word that it happens to repeat."""
        walk = [self.start]
        for _ in range(random.randrange(5)):
            walk.append(random.choice(sorted(self.graph[walk[-1]]) or walk))
        return walk

    def cost(self, word, other):
        return self.roads.get_edge_data(word, other, {"weight": 5})["weight"]

    def estimate(self, word, goal):
        return self.cheapest[word].get(goal, 1000) * self.share

    @cached_property
    def cheapest(self):
        return dict(nx.all_pairs_dijkstra_path_length(self.roads))

    @cached_property
    def steps(self):
        return nx.single_source_shortest_path_length(self.graph, self.start)

    @cached_property
    def routes(self):
        """Every path from the start, start first. Sorted, they are in depth-first order."""
        others = set(self.graph) - {self.start}
        return sorted([[self.start], *nx.all_simple_paths(self.graph, self.start, others)])

    @cached_property
    def ladders(self):
        return [route for route in self.routes if route[-1] == self.goal]

    @cached_property
    def log(self):
        ends = [route[-1] for route in sorted(self.routes, key=len)]
        return ends[: ends.index(self.goal) + 1] if self.ladders else ends


@cache
def worlds(count, around=""):
    """Return worlds in which even a search with no visited set is quick."""
    random, found = Random(1), []
    while len(found) < count:
        world = World(random, around)
        if world.graph.number_of_edges() <= len(world.graph) + 5 and world.start != around:
            found.append(world)
    return found


def agrees(name, function, world):
    """Whether the function is right on one world."""
    asked = []

    def neighbors(word):
        asked.append(word)
        return sorted(world.graph[word]) if word in world.graph else []

    if name in VALUES:
        got, wanted = VALUES[name](function, world, neighbors)
        if isinstance(wanted, set):
            got, wanted = Counter(map(_frozen, got)), Counter(wanted)
        once = name not in ("ring_sizes", "visit_order") or len(asked) == len(set(asked))
        return once and got == wanted
    return _is_right_path(name, function, world, neighbors, asked)


def _frozen(item):
    return tuple(item) if isinstance(item, list) else item


def _is_right_path(name, function, world, neighbors, asked):
    start, goal, price = world.start, world.goal, len
    ladders = [ladder for ladder in world.ladders if world.around not in ladder]
    to_any = [route for route in world.routes if route[-1] in world.some]
    match name:
        case "depth_limited" | "mended_limit":
            path = function(start, goal, neighbors, world.limit)
            if not any(len(ladder) <= world.limit + 1 for ladder in ladders):
                return path is None or path is CUTOFF
            ends = (path[-1], path[0]) == (start, goal) and world.around not in path
            return ends and len(path) <= world.limit + 1 and nx.is_path(world.graph, path)
        case "path_avoiding":
            banned = [word for word in world.some if word not in (start, goal)]
            ladders = [ladder for ladder in ladders if not set(banned) & set(ladder)]
            path = function(start, goal, neighbors, banned)
        case "path_through":
            ladders = [ladder for ladder in ladders if world.via in ladder]
            path = function(start, goal, neighbors, world.via)
        case "path_to_any":
            ladders, path = to_any, function(start, world.some.__contains__, neighbors)
        case "cheapest_path":
            path = function(start, goal, neighbors, squared)
            price = _total(squared)
        case "a_star":
            path = function(start, goal, neighbors, world.cost, world.estimate)
        case "a_star_to_any":
            ladders = to_any
            path = function(start, list(world.some), neighbors, world.cost, world.estimate)
        case _:
            path = function(start, goal, neighbors)
    if not ladders:
        return path is None
    if name.startswith("a_star"):
        price, goals = _total(world.cost), world.some if name == "a_star_to_any" else [goal]
        for word in asked:
            left = min(world.estimate(word, goal) for goal in goals)
            if world.cheapest[start].get(word, 0) + left > min(map(price, ladders)):
                return False
    ladder = list(path)[::-1]
    any_will_do = name in ("depth_first", "mended_stack")
    return ladder in ladders and (any_will_do or price(ladder) == min(map(price, ladders)))


def _total(cost):
    return lambda ladder: sum(cost(*step) for step in pairwise(ladder))


def _ladders(world, test=lambda ladder: True):
    return {tuple(ladder) for ladder in world.ladders if test(ladder)}


def _unlisted(world):
    """The words, without the ends when the limit happens to be odd."""
    return [w for w in world.words if world.limit % 2 == 0 or w not in (world.start, world.goal)]


def _meeting(function, world, _):
    tree = (
        nx.bfs_tree(world.graph, world.via)
        if world.limit % 2
        else nx.dfs_tree(world.graph, world.via)
    )
    word, other = (end if end in tree else world.via for end in (world.start, world.goal))
    parent = {node: next(tree.predecessors(node), None) for node in tree}
    return function(word, other, parent), nx.lowest_common_ancestor(tree, word, other)


def _in_every_ladder(world):
    inside = [set(ladder[1:-1]) for ladder in world.ladders]
    return set.intersection(*inside) if inside else set()


# Each gives what a function f returns in a world w, with n as `neighbors`, and what it should.
VALUES = {
    "neighbors": lambda f, w, n: (
        f(w.start, [*w.words, w.start[1:], w.goal[:-1], w.goal + "s", "s" + w.start]),
        set(w.graph[w.start]),
    ),
    "is_ladder": lambda f, w, n: (
        repr(f(list(w.proposed), [*w.words, w.words[0] + "s"])),
        repr(nx.is_simple_path(w.graph, w.proposed) or w.proposed == [w.words[0] + "s"]),
    ),
    "bridges": lambda f, w, n: (
        f(w.start, w.goal, list(w.words)),
        set(w.graph[w.start]) & set(w.graph[w.goal]),
    ),
    "count_edges": lambda f, w, n: (f(list(w.words)), w.graph.number_of_edges()),
    "queue_order": lambda f, w, n: (f(w.start, w.goal, n), w.log),
    "dead_ends": lambda f, w, n: (
        f(w.start, n),
        [route[::-1] for route in w.routes if set(w.graph[route[-1]]) <= set(route)],
    ),
    "reachable": lambda f, w, n: (f(w.start, n), set(w.steps)),
    "ring_sizes": lambda f, w, n: (f(w.start, n), [*map(len, nx.bfs_layers(w.graph, w.start))]),
    "visit_order": lambda f, w, n: (
        f(w.start, n),
        list(nx.dfs_preorder_nodes(w.graph, w.start, sort_neighbors=sorted)),
    ),
    "meeting_point": _meeting,
    "longest_climb": lambda f, w, n: (f(w.start, n), max(map(len, w.routes)) - 1),
    "words_within": lambda f, w, n: (
        f(w.start, n, w.limit),
        {word for word in w.steps if w.steps[word] <= w.limit},
    ),
    "last_limit": lambda f, w, n: (
        f(w.start, w.goal, n),
        w.steps.get(w.goal, max(map(len, w.routes)) - 1),
    ),
    "level_sizes": lambda f, w, n: (
        f(w.start, n, w.limit),
        [sum(len(route) == steps + 1 for route in w.routes) for steps in range(w.limit + 1)],
    ),
    "all_ladders": lambda f, w, n: (f(w.start, w.goal, _unlisted(w)), _ladders(w)),
    "ladders_through": lambda f, w, n: (
        f(w.start, w.goal, _unlisted(w), w.via),
        _ladders(w, lambda ladder: w.via in ladder),
    ),
    "ladders_within": lambda f, w, n: (
        f(w.start, w.goal, list(w.words), w.limit),
        _ladders(w, lambda ladder: len(ladder) <= w.limit + 1),
    ),
    "lock_moves": lambda f, w, n: (f(w.code, list(w.jammed)), set(turns(w.code)) - set(w.jammed)),
    "within_budget": lambda f, w, n: (
        f(w.start, n, lambda *step: w.cost(*step) / 8, w.budget / 8),
        {word for word in w.words if w.cheapest[w.start].get(word, inf) <= w.budget},
    ),
    "count_components": lambda f, w, n: (f(list(w.words)), nx.number_connected_components(w.graph)),
    "bottlenecks": lambda f, w, n: (f(w.start, w.goal, n), _in_every_ladder(w)),
}
