// Draws a game of word ladders and sends each move to the kernel, which judges it.

const PAGE = `
  <div class="lt-rungs" role="list" aria-label="Your ladder"></div>
  <div class="lt-panel">
    <p class="lt-task"></p>
    <div class="lt-controls">
      <input aria-label="Next word" placeholder="next word" maxlength="2000"
        autocomplete="off" autocapitalize="none" spellcheck="false">
      <button data-move="add">Add</button>
      <button data-move="hint">Hint</button>
      <button data-move="undo">Undo</button>
      <button data-move="restart">Start again</button>
    </div>
    <p class="lt-message" role="status"></p>
    <p class="lt-keys"><kbd>Enter</kbd> adds · <kbd>?</kbd> hints · <kbd>↑</kbd> undoes</p>
  </div>`;
const KEYS = { "?": "hint", ArrowUp: "undo" };
const AFTER_RESTART = "After a restart, run the cells above, and then this one again.";
const PATIENCE = 3000; // Milliseconds to wait for the kernel before saying so.

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function rung(kind, label, letters, isMarked = () => false) {
  const row = element("div", `lt-rung lt-${kind}`);
  row.setAttribute("role", "listitem");
  row.setAttribute("aria-label", `${label} ${letters.join("") || "empty"}`);
  row.append(element("small", "", label));
  letters.forEach((letter, at) => row.append(element("b", isMarked(at) ? "lt-mark" : "", letter)));
  return row;
}

function rungs({ ladder, goal, fewest_steps, won, position }) {
  const words = ladder.map((word) => [...word]);
  const rows = words.map((letters, step) => {
    const label = step === 0 ? "start" : ladder[step] === goal ? "goal" : step;
    return rung("played", label, letters, (at) => step > 0 && letters[at] !== words[step - 1][at]);
  });
  if (won) return rows;
  const blank = words[0].map(() => "");
  const hinted = (at) => at === position - 1;
  // When the goal is next, it is the rung to fill, so no empty one comes before it.
  const goalIsNext = [...goal].filter((letter, at) => letter !== words.at(-1)[at]).length === 1;
  if (!goalIsNext) rows.push(rung("next", rows.length, blank, hinted));
  while (rows.length < fewest_steps) rows.push(rung("later", rows.length, blank));
  return [...rows, rung("goal", "goal", [...goal], (at) => goalIsNext && hinted(at))];
}

// In a notebook, the game and the replies come as the value of another widget. See view.py.
async function relayed(model) {
  const relay = await model.widget_manager.get_model(model.get("relay"));
  const get = (key) => JSON.parse(relay.get("value"))[key];
  return { get, onReply: (listener) => relay.on("change:value", () => listener(get("reply"))) };
}

async function render({ model, el }) {
  const python = model.isSite
    ? { get: model.get, onReply: (listener) => model.on("msg:custom", listener) }
    : await relayed(model);
  const root = element("div", "lt-play");
  root.innerHTML = PAGE;
  root.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes the keys as its own commands.
  el.append(root);
  if (model.get("still")) el.append(element("style", "", `.${model.get("still")} { display: none }`));
  const find = (selector) => root.querySelector(selector);
  const [input, message, list] = ["input", ".lt-message", ".lt-rungs"].map(find);
  let waiting;

  function draw() {
    const state = python.get("game");
    const { ladder, goal, fewest_steps: fewest, won } = state;
    root.dataset.mood = state.mood;
    message.textContent = state.message;
    find(".lt-task").textContent =
      `Get from ${ladder[0]} to ${goal}. It can be done in ${fewest} step${fewest > 1 ? "s" : ""}.`;
    list.replaceChildren(...rungs(state));
    const newest = list.children[ladder.length - 1];
    list.scrollTop = newest.offsetTop - list.clientHeight / 2;
    // The box stays writable, or JupyterLab would take the focus and read letters as commands.
    find("[data-move=add]").disabled = find("[data-move=hint]").disabled = won;
    find("[data-move=undo]").disabled = find("[data-move=restart]").disabled = ladder.length < 2;
  }

  function send(move) {
    const text = input.value;
    input.focus();
    if (move === "add" && !text.trim()) return; // As on the second click of a double click.
    input.value = ""; // Or a refused word, sent again, would take the place of a hint.
    clearTimeout(waiting);
    waiting = setTimeout(() => {
      message.textContent = `Waiting for Python. ${model.isSite ? "" : AFTER_RESTART}`;
    }, PATIENCE);
    model.send({ move, text });
  }

  function answered({ move, text, refused }) {
    clearTimeout(waiting);
    draw();
    if (move === "add" && refused && !input.value && document.activeElement === input) {
      input.value = text; // Selected, so that it can be mended or typed over.
      input.select();
    }
  }

  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => send(button.dataset.move));
  }
  root.addEventListener("keydown", (event) => {
    // The notebook cancels Enter's usual effect, so it is handled here, on buttons too.
    const move = event.key === "Enter" ? (event.target.dataset.move ?? "add") : KEYS[event.key];
    if (!move || event.isComposing) return;
    event.preventDefault();
    send(move);
  });
  python.onReply(answered);
  draw();
  return () => clearTimeout(waiting);
}

export default { render };
