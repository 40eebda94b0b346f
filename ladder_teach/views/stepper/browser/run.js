// One recorded run, and the questions that the views ask of it. Mirrors trace/run.py.
// Its plain fields are those of run_data.py. A state is an index into `labels` and `written`.
import { commas, plural } from "./dom.js";

export const NOTHING = -1;
const NEVER = 2 ** 31 - 1;
const MOMENT_SIZE = 8;
const STEP_STARTS = ["REMOVE", "LOOK", "CALL"];
export const RETURNS = ["RETURN", "BACKTRACK", "DEAD_END", "CUT_OFF", "PRUNED", "TURN_BACK"];
const KINDS_BY_PHASE = {
  start: ["START"],
  round: ["ROUND"],
  remove: ["REMOVE", "LEAVE"],
  take: ["LOOK", "RESUME"],
  call: ["CALL"],
  test: ["GOAL", "NOT_GOAL", "GOAL_MISSED", "COMPARE", "GOAL_SEEN"],
  extend: ["EXTEND", "NEIGHBORS"],
  add: ["ADD", "ADD_NONE", "CHANGE", "REVISE", "DEAD_END", "CUT_OFF"],
  skip: ["SKIP"],
  end: ["END"],
};

export async function unpack(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  const take = (size) => new Int32Array(buffer, (offset += 4 * size) - 4 * size, size);
  return { ...header, runs: header.runs.map((run) => new Run(run, ...run.sizes.map(take))) };
}

export class Run {
  constructor(facts, parents, words, moments, edits, marks) {
    Object.assign(this, facts, { parents, words, moments, edits, marks, odd: new Set(facts.odd) });
    this.recursive = this.holder === "call stack";
    this.failed = ["stopped", "error"].includes(this.summary.outcome);
    this.droppedAt = new Int32Array(parents.length).fill(NEVER);
    for (const [node, index] of Object.entries(facts.dropped)) this.droppedAt[node] = index;
    this.momentCount = moments.length / MOMENT_SIZE;
    this.indexTree();
    this.indexMoments();
    // Twice the room, so that either end can grow without moving the rest.
    this.buffer = new Int32Array(2 * this.inserted + 2);
    this.editsDone = NEVER;
  }

  indexTree() {
    const size = this.parents.length;
    this.depths = new Int32Array(size);
    this.roots = new Int32Array(size);
    this.firstChild = new Int32Array(size + 1).fill(NOTHING); // Shifted by one, to hold the roots.
    this.nextSibling = new Int32Array(size);
    this.firstNodes = new Int32Array(this.labels.length).fill(NEVER);
    this.deepest = 0;
    for (let node = 0; node < size; node++) {
      const parent = this.parents[node];
      this.depths[node] = parent === NOTHING ? 0 : this.depths[parent] + 1;
      this.roots[node] = parent === NOTHING ? node : this.roots[parent];
      this.deepest = Math.max(this.deepest, this.depths[node]);
      const later = size - 1 - node;
      this.firstNodes[this.words[later]] = later;
      this.nextSibling[later] = this.firstChild[this.parents[later] + 1];
      this.firstChild[this.parents[later] + 1] = later;
    }
  }

  indexMoments() {
    this.stepStarts = [0];
    this.rounds = [];
    this.takenAt = new Int32Array(this.parents.length).fill(NEVER);
    this.returnedAt = new Int32Array(this.parents.length).fill(NEVER);
    this.waitingAt = new Int32Array(this.momentCount);
    this.mostAt = new Int32Array(this.momentCount);
    let [size, most, edit] = [0, 0, 0];
    this.inserted = 0;
    for (let index = 0; index < this.momentCount; index++) {
      const { kind, node, edits } = this.moment(index);
      if (STEP_STARTS.includes(kind)) {
        this.stepStarts.push(index);
        this.takenAt[node] = Math.min(this.takenAt[node], index);
      } else if (kind === "ROUND") this.rounds.push(index);
      else if (RETURNS.includes(kind)) this.returnedAt[node] = index;
      for (; edit < edits; edit++) {
        size += this.edits[4 * edit + 3] - this.edits[4 * edit + 1];
        this.inserted += this.edits[4 * edit + 3];
      }
      if (this.recursive) size = node === NOTHING ? 0 : this.depths[node] + 1;
      this.waitingAt[index] = size;
      this.mostAt[index] = most = Math.max(most, size);
    }
    this.stepCount = this.stepStarts.length - 1;
    this.stepStarts.push(this.momentCount);
  }

  moment(index) {
    const [all, at] = [this.moments, index * MOMENT_SIZE];
    return {
      index,
      kind: this.kinds[all[at]],
      node: all[at + 1],
      line: all[at + 2],
      value: all[at + 3],
      number: all[at + 4],
      nodes: all[at + 5],
      edits: all[at + 6],
      marks: all[at + 7],
    };
  }

  // The part of a step that a moment belongs to: a key of KINDS_BY_PHASE, or "return".
  phase({ kind }) {
    if (this.recursive && RETURNS.includes(kind)) return "return";
    return Object.keys(KINDS_BY_PHASE).find((name) => KINDS_BY_PHASE[name].includes(kind));
  }

  // The states marked as visited by a moment, in the order of marking. Valid until the next call.
  visited(moment) {
    if (!(moment.marks >= this.marksDone)) [this.marked, this.marksDone] = [new Set(), 0];
    for (; this.marksDone < moment.marks; this.marksDone++) {
      const mark = this.marks[this.marksDone];
      if (mark < 0) this.marked.delete(~mark);
      else this.marked.add(mark);
    }
    return this.marked;
  }

  // An entry's score as texts, or null. Its cost and estimate are null unless they were seen.
  score(node) {
    if (!(node in this.scores)) return null;
    const [total, cost, estimate] = this.scores[node];
    return { total, cost, estimate };
  }

  // Every link that the run showed, as [from, to], once each.
  links() {
    const size = this.labels.length;
    const seen = new Set();
    for (const [from, found] of Object.entries(this.neighbors))
      for (const to of found) seen.add(from * size + to);
    this.parents.forEach((parent, node) => {
      if (parent !== NOTHING) seen.add(this.words[parent] * size + this.words[node]);
    });
    return Array.from(seen, (key) => [Math.floor(key / size), key % size]);
  }

  // At an EXTEND, the neighbours that made no entry, each with a fact about it, which may be "".
  leftOut(moment) {
    const before = moment.nodes - moment.number;
    const made = new Set(this.words.subarray(before, moment.nodes));
    const onPath = new Set(this.lineage(moment.node).map((node) => this.words[node]));
    const why = (state) => {
      if (onPath.has(state)) return this.constants.on_path;
      return this.firstNodes[state] < before ? this.constants.seen : "";
    };
    const missing = (this.neighbors[moment.value] ?? []).filter((state) => !made.has(state));
    return missing.map((state) => ({ state, why: why(state) }));
  }

  phaseCount(step) {
    return step > this.stepCount ? 0 : this.stepStarts[step + 1] - this.stepStarts[step];
  }

  // The moment at a phase of a step, with what the views need to know about its step.
  at(wantedStep, phase) {
    const step = Math.min(wantedStep, this.stepCount);
    const wanted = wantedStep > step ? NEVER : this.stepStarts[step] + phase;
    const now = this.moment(Math.min(wanted, this.stepStarts[step + 1] - 1));
    const round = this.rounds.findLastIndex((index) => index <= now.index);
    const opening = round < 0 ? null : this.moment(this.rounds[round]);
    const limit = opening && opening.value !== NOTHING ? opening.number : null;
    return { ...now, step, round, limit, firstNew: this.moment(this.stepStarts[step]).nodes };
  }

  children(parent, before = NEVER) {
    const found = [];
    let node = this.firstChild[parent + 1];
    for (; node !== NOTHING && node < before; node = this.nextSibling[node]) found.push(node);
    return found;
  }

  // A node and its ancestors, newest first.
  lineage(node) {
    const nodes = [];
    for (; node !== NOTHING; node = this.parents[node]) nodes.push(node);
    return nodes;
  }

  // The frontier's nodes in the order that the function held them. Valid until the next call.
  frontier(moment) {
    if (moment.edits < this.editsDone)
      [this.head, this.tail, this.editsDone] = [this.inserted, this.inserted, 0];
    for (; this.editsDone < moment.edits; this.editsDone++) {
      const [all, at] = [this.edits, 4 * this.editsDone];
      this.splice(all[at], all[at + 1], all[at + 2], all[at + 3]);
    }
    return this.buffer.subarray(this.head, this.tail);
  }

  splice(position, dropped, first, added) {
    const { buffer, head, tail } = this;
    const growth = added - dropped;
    if (position === 0) this.head -= growth;
    else {
      const rest = head + position + dropped;
      if (rest < tail) buffer.copyWithin(rest + growth, rest, tail);
      this.tail += growth;
    }
    for (let at = 0; at < added; at++) buffer[this.head + position + at] = first + at;
  }

  word(node) {
    return this.written[this.words[node]];
  }

  // A path as the notes write it, cut to `most` states. Where there is little room the newest
  // are kept, since a loop shows there. In a sentence both ends are, as Python writes it.
  pathText(node, most = 12) {
    if (this.odd.has(node)) return this.word(node);
    let parts = this.lineage(node).map((each) => this.word(each));
    const [over, half] = [commas(parts.length - most), most / 2];
    if (parts.length > most)
      parts =
        most < 12
          ? [...parts.slice(0, most), `…${over}`]
          : [...parts.slice(0, half), `… ${over} more …`, ...parts.slice(-half)];
    return `[${(this.newestFirst ? parts : parts.reverse()).join(", ")}]`;
  }

  // An entry as the function held it: a path, a bare state, (3, ["bat", "cat"]) or an object.
  entryText(node, most = 12) {
    if (node in this.entries)
      return this.entries[node].replaceAll("\0", () => this.pathText(node, most));
    return this.holdsPaths ? this.pathText(node, most) : this.word(node);
  }

  // The library's heaps hold tuples, but a path and the score beside it say all that is in them.
  shownText(node, most) {
    return this.isOurs && this.score(node) ? this.pathText(node, most) : this.entryText(node, most);
  }

  sentence(moment) {
    const text = () => this.texts[moment.value] ?? "";
    const gaps = {
      text,
      entry: () => this.entryText(moment.node),
      path: () => this.pathText(moment.node),
      score: () => this.score(moment.node).total,
      word: () => this.word(moment.node),
      asked: () => this.written[moment.value],
      returned: () => (moment.number ? plural(moment.number, "ladder") : text()),
      left_out: () => {
        const whys = this.leftOut(moment).map(({ why }) => why);
        const why = whys.includes("") ? "" : `: ${whys[0]}`;
        return whys.length ? ` (${commas(whys.length)} left out${why})` : "";
      },
      neighbors: (noun) => plural(this.neighbors[moment.value].length, noun),
      number: (noun) => plural(moment.number, noun),
      waiting: (noun) => plural(this.waitingAt[moment.index], noun),
    };
    const bare = moment.value === NOTHING && this.templates[`${moment.kind}_BARE`];
    return (bare || this.templates[moment.kind]).replace(
      /\{(\w+)(?:\|([\w ]+))?\}/g,
      (_, gap, noun) => gaps[gap]?.(noun) ?? this.constants[gap],
    );
  }
}
