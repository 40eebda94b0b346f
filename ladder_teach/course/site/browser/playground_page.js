// Starts the playground. What Python sends is never taken as HTML here, since the code may be anyone's.
import { button, byId, element, notice, picture, saveFile } from "./dom.js";
import { Editor, loadEditors } from "./editor.js";
import { drawMaze } from "./maze_grid.js";
import { Outputs, named } from "./outputs.js";
import * as python from "./python.js";
import { fill, linkTo, linked, share, valuesOf } from "./sharing.js";
import * as store from "./store.js";

const FIRST = "bfs-visited";
const LIKE = { dfs: "depth_first", "dfs-visited": "depth_first", dls: "depth_limited", ucs: "cheapest_path", astar: "a_star" };
const WITH_CONVENTIONS = /^(bfs|dfs|ucs|greedy|astar)/;
const PAUSE = 350; // Milliseconds after the last key, before a graph is drawn again.

const examples = JSON.parse(byId("data").textContent);
const form = byId("form");
const boxes = form.elements;
const shared = await linked(); // It is never saved, so it cannot replace the reader's own draft.
const editor = new Editor(examples.code[FIRST], { label: "Your code", onChange: edited, onRun: () => running || run("watch") });
const outputs = new Outputs({ textOnly: true });
let insists = false; // Whether the reader chose the problem after pasting the code, and so wants it used.
let [running, shownFor, drawnFor, drawing] = [null, null, null, null];

const state = () => ({ ...valuesOf(form), code: editor.text, insists });

byId("code").append(editor.root);
byId("result").append(outputs.status, outputs.root);
outputs.root.append(element("p", { class: "empty" }, "Press Run, and the search appears here, one step at a time."));
restore(shared ?? store.get("playground"));
if (shared) {
  const back = element("a", { href: "playground.html" }, "Go to your own playground");
  byId("notices").append(notice("changed", "This code came in a link. It runs only when you press Run, and cannot reach your saved work. ", back, "."));
} else store.watch(() => restore(store.get("playground")));
store.offerOnFailure(button("Download", () => saveFile("playground.py", editor.text)));
loadEditors();
python.start();

form.addEventListener("input", ({ target }) => target.name && edited());
form.querySelector(".tabs").addEventListener("click", () => (insists = true));
byId("code").addEventListener("paste", () => (insists = false), { capture: true });
form.onsubmit = (event) => {
  event.preventDefault();
  if (!running) run("watch");
  else if (event.submitter === document.activeElement) python.stop();
};
byId("run").onpointerdown = () => byId("run").focus(); // Safari gives a clicked button no focus.
byId("check").onclick = () => (running ? python.stop() : run("check"));
byId("share").onclick = () => share(state());
offer("starter", examples.code, () => editor.text, (text, flag) => {
  editor.text = text;
  fill(form, { call: "", watch: "", like: LIKE[flag] ?? "breadth_first", kind: boxes.kind.value === "code" ? "words" : null });
});
offer("graphs", examples.graphs, () => boxes.graph.value, (text) => (boxes.graph.value = text));

/** Let a menu put one of our examples in place of what is there. */
function offer(id, texts, current, take) {
  const menu = byId(id);
  menu.onchange = () => {
    const now = current();
    const isWork = now.trim() && !Object.values(texts).includes(now);
    if (menu.value && (!isWork || confirm("Replace what you have typed?"))) take(texts[menu.value], menu.value);
    menu.value = "";
    edited();
  };
}

function restore(saved) {
  fill(form, saved ?? {});
  if (typeof saved?.code === "string") editor.text = saved.code;
  insists = Boolean(saved?.insists);
  update();
}

function edited() {
  if (shared) linkTo(state()).then((link) => history.replaceState(null, "", link));
  else store.set("playground", state());
  update();
}

/** Show only the controls that apply, and fade a result that is of something else. */
function update() {
  const now = state();
  for (const panel of form.querySelectorAll("[data-kind]")) panel.hidden = panel.dataset.kind !== now.kind;
  boxes.ownWords.hidden = Boolean(now.wordList);
  byId("code-panel").classList.toggle("unused", Boolean(now.watch));
  byId("conventions").hidden = ![now.watch, now.beside].some((flag) => WITH_CONVENTIONS.test(flag));
  byId("limit").hidden = ![now.watch, now.beside].includes("dls") && !/\blimit\b/.test(now.call || boxes.call.placeholder);
  if (now.kind === "maze") drawMaze(byId("grid"), boxes.maze);
  if (now.kind === "graph") drawGraphSoon(now);
  if (running || !shownFor) return;
  const isOutdated = basis(shownFor.action) !== shownFor.basis;
  outputs.root.classList.toggle("outdated", isOutdated);
  outputs.status.textContent = isOutdated ? "This is from before your change. Run it again." : "";
}

function basis(action) {
  const { like, code, call, ...rest } = state();
  return JSON.stringify([code, call, action === "check" ? like : { ...rest, insists: null }]);
}

function drawGraphSoon({ graph, order }) {
  if (drawnFor === graph) return;
  const place = byId("drawing");
  if (!place.firstChild) place.append(element("p", { class: "help" }, "Drawing the graph…"));
  const onOutput = ({ kind, svg, text }) => {
    if (kind === "picture") place.replaceChildren(picture(svg, "The graph that is typed below"));
    if (kind === "error") place.replaceChildren(notice("changed", String(text).replace(/^BadInput: /, "")));
  };
  const draw = () => python.ask(named({ page: "drawing", form: { graph, order } }), { onOutput }).catch(() => (drawnFor = null));
  clearTimeout(drawing);
  drawing = setTimeout(draw, drawnFor === null ? 0 : PAUSE);
  drawnFor = graph;
}

async function run(action) {
  const control = byId(action === "check" ? "check" : "run");
  const label = control.textContent;
  const sent = { ...state(), action, which: Number(boxes.which.value) };
  let before = basis(action);
  const onOutput = ({ kind, text, names, chosen }) => {
    if (kind === "call") boxes.call.placeholder = String(text).slice(0, 300);
    if (kind !== "searches" && kind !== "problem") return;
    const isUnchanged = before === basis(action);
    if (kind === "searches") showOwnSearches(names, sent.which);
    else fill(form, { kind: chosen });
    if (isUnchanged) before = basis(action);
  };
  running = control;
  control.textContent = "Stop";
  control.parentElement.classList.add("running");
  const reply = await outputs.run({ page: "playground", form: sent }, { onOutput });
  running = null;
  control.textContent = label;
  control.parentElement.classList.remove("running");
  shownFor = reply && { action, basis: before };
  edited();
  await outputs.drawn;
  if (!reply) return;
  if (!editor.root.contains(document.activeElement)) form.querySelector(".actions").scrollIntoView({ block: "start" });
  outputs.root.querySelector(".verdict, .error, .widget")?.scrollIntoView({ block: "nearest" });
}

/** The code ran searches of its own, so they are the problem. */
function showOwnSearches(names, which) {
  boxes.kind.value = "code";
  boxes.which.replaceChildren(...names.slice(0, 100).map((name, at) => new Option(String(name).slice(0, 120), at)));
  boxes.which.value = Math.min(which, names.length - 1);
  byId("which").hidden = names.length < 2;
}
