// CodeMirror, set up for Python. cells.css holds its colours.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";

const fromElsewhere = Annotation.define();

/** Colour the Python that an element holds as text. */
export function colour(block) {
  const [text, parts] = [block.textContent, []];
  const put = (words, className) => parts.push(Object.assign(document.createElement("span"), { textContent: words, className }));
  highlightCode(text, pythonLanguage.parser.parse(text), classHighlighter, put, () => parts.push("\n"));
  block.replaceChildren(...parts);
}

/** A line that wraps goes on further in than it began, so that it never looks like a new one. */
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  const hang = ({ text }) => Decoration.line({ attributes: { style: `--hang: ${text.match(/^ */)[0].length + 6}ch` } });
  return Decoration.set(lines.map((line) => hang(line).range(line.from)));
});

/** Code that is copied from a web page comes with its prompts, its margin and its unbreakable spaces. */
function tidied(pasted, { doc, selection }) {
  let text = pasted.replaceAll("\u00a0", " ");
  if (/^\s*>>> /.test(text)) text = text.match(/^\s*(>>>|\.\.\.).*/gm).map((line) => line.trimStart().slice(4)).join("\n");
  if (selection.main.from > 0 || selection.main.to < doc.length) return text;
  const margin = Math.min(...(text.match(/^[ \t]*(?=\S)/gm) ?? [""]).map(({ length }) => length));
  return text.replace(new RegExp(`^[ \\t]{${margin}}`, "gm"), "");
}

export function createView(doc, selection, { label, onChange, onRun }) {
  const run = () => onRun() || true;
  const view = new EditorView({
    doc,
    selection,
    extensions: [
      lineNumbers(),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      hangingIndents,
      EditorView.clipboardInputFilter.of(tidied),
      syntaxHighlighting(classHighlighter),
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": label,
        tabindex: "0",
        "aria-description": "Shift+Enter runs it. To leave, press Escape and then Tab.",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isTyped = !transactions.some((one) => one.annotation(fromElsewhere));
        if (docChanged && isTyped) onChange(state.doc.toString());
      }),
    ],
  });
  // Undo brings back what this replaces, as after Reset or Upload.
  view.replaceText = (insert) =>
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: fromElsewhere.of(true) });
  return view;
}
