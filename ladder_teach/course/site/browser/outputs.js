// An output area. It draws recorded outputs and those of a run alike.
import { element, notice, picture } from "./dom.js";
import { colourCode } from "./editor.js";
import { Stopped, ask, isReady } from "./python.js";
import { mountWidget } from "./widgets.js";

const OURS = "BadInput: "; // Such a message needs no name, where no line of code led to it.
let runs = 0;

/** Give a request the name by which its widgets can be found again. */
export const named = (request) => ({ ...request, name: `run ${++runs}` });

export class Outputs {
  /** With `textOnly`, nothing that Python sends is ever taken as HTML. */
  constructor({ textOnly = false } = {}) {
    this.textOnly = textOnly;
    this.root = element("div", { class: "outputs" });
    this.status = element("span", { class: "status", role: "status" });
    this.life = new AbortController();
  }

  clear() {
    this.life.abort();
    this.life = new AbortController();
    this.root.replaceChildren();
    this.root.classList.remove("outdated", "veiled");
    this.status.textContent = "";
  }

  /** `request` is the one that gave the output, which a widget may have to repeat. */
  add(output, request) {
    const last = this.root.lastElementChild;
    if (output.kind === "began") this.status.textContent = output.label ? `Running ${output.label} first…` : "Running…";
    else if (output.kind === "warning") this.root.append(notice("changed", String(output.text)));
    else if (output.kind === "text" && last?.matches("pre.printed")) last.append(String(output.text));
    else if (output.kind === "text") this.root.append(printed(output.text));
    else if (output.kind === "error") this.root.append(failure(output));
    else if (output.kind === "verdict" && this.textOnly) this.root.append(plainVerdict(output));
    else if (output.kind === "rich" && !this.textOnly) this.root.append(rich(output.data));
    else if (output.kind === "rich" && !last?.matches(".verdict")) this.root.append(printed(output.data["text/plain"] ?? ""));
    else if (output.kind === "widget") {
      const place = this.root.appendChild(element("div", { class: "widget" }));
      return mountWidget(place, output, request, this.life.signal);
    }
  }

  /**
   * Run a request and show its outputs, apart from those for which `onOutput` returns true.
   * Resolve with its reply, or null if it did not end. `drawn` then waits for its widgets.
   */
  async run(request, { onOutput = () => {} } = {}) {
    request = named(request);
    this.status.textContent = isReady() ? "Waiting for other code to end…" : "Starting Python…";
    const onStart = () => {
      this.root.style.minHeight = `${this.root.offsetHeight}px`; // So that the page does not jump.
      this.clear();
      this.status.textContent = "Running…";
    };
    const mounts = [];
    const show = (output) => onOutput(output) || mounts.push(this.add(output, request));
    try {
      const reply = await ask(request, { onStart, onOutput: show });
      this.status.textContent = "Done.";
      return reply;
    } catch (error) {
      const where = this.status.textContent.match(/^Running (.+) first/)?.[1];
      const stopped = where ? `Stopped in ${where}, which has to run first.` : "Stopped. Nothing that you typed is lost.";
      this.status.textContent = error instanceof Stopped ? stopped : "";
      if (!(error instanceof Stopped)) this.root.append(notice("bad", error.message));
      return null;
    } finally {
      colourCode(this.root);
      this.drawn = Promise.all(mounts).then(() => (this.root.style.minHeight = ""));
    }
  }
}

const printed = (text) => element("pre", { class: "printed", tabindex: "0" }, String(text));

function plainVerdict({ passed, text }) {
  const [heading, ...rest] = String(text).split("\n");
  // An indented run of lines is code or a table. Any other line is a sentence.
  const parts = rest.join("\n").match(/^ .*(?:\n+ .*)*|^\S.*/gm) ?? [];
  const body = parts.map((part) => element(part.startsWith(" ") ? "pre" : "p", {}, part));
  return notice(`verdict ${passed ? "good" : "changed"}`, element("strong", {}, heading), body);
}

function failure({ text, where, note }) {
  if (!where && String(text).startsWith(OURS)) return notice("bad error", String(text).slice(OURS.length));
  return element(
    "div",
    { class: "notice bad error" },
    element("p", { class: "message" }, String(text)),
    note && element("p", {}, String(note)),
    where && element("pre", { tabindex: "0" }, String(where).replace(/File "<(.*?)>", line/g, "In $1, line")),
  );
}

/** The page's policy keeps any script in this HTML from running. */
function rich(data) {
  const shown = element("div", { class: "rich" });
  if (data["text/html"]) shown.innerHTML = data["text/html"];
  else if (data["image/svg+xml"]) shown.append(picture(data["image/svg+xml"], data["text/plain"] ?? "A picture"));
  else shown.append(printed(data["text/plain"] ?? ""));
  for (const image of shown.querySelectorAll("img[src^='data:image/svg+xml;base64,']")) {
    image.classList.toggle("light", !atob(image.src.split(",")[1]).includes("prefers-color-scheme"));
  }
  for (const wide of shown.querySelectorAll("table")) wide.tabIndex = 0; // So that the keyboard can scroll it.
  return shown;
}
