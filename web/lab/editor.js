// The code: CodeMirror, or the plain text box if the build could not get it. It is kept as it is typed.
"use strict";

function createEditor(box, first, say) {
  const KEY = "tetraglow-lab.code";
  let marked = null;
  let isKept = true;

  try {
    box.value = localStorage.getItem(KEY) ?? first;
  } catch {
    box.value = first;
  }

  const indent = (editor) => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab");
  const mirror = window.CodeMirror?.fromTextArea(box, {
    mode: "python",
    theme: "night",
    lineNumbers: true,
    lineWrapping: true,
    indentUnit: 4,
    matchBrackets: true,
    screenReaderLabel: box.ariaLabel,
    extraKeys: {
      Tab: indent,
      "Shift-Tab": "indentLess",
      "Ctrl-/": "toggleComment",
      "Cmd-/": "toggleComment",
      Esc: () => document.getElementById("run").focus(),
    },
  });
  const code = () => mirror?.getValue() ?? box.value;

  function keep() {
    mark(0);
    try {
      localStorage.setItem(KEY, code());
      isKept = true;
    } catch {
      if (isKept) say("This browser is not keeping your code. Use Save before you leave.");
      isKept = false;
    }
  }

  function mark(line) {
    if (marked) mirror.removeLineClass(marked, "background", "failing");
    marked = line && mirror?.getLineHandle(line - 1) ? mirror.addLineClass(line - 1, "background", "failing") : null;
    if (marked) mirror.scrollIntoView({ line: line - 1, ch: 0 }, 60);
  }

  function replace(text) {
    if (mirror) return mirror.setValue(text);
    box.value = text;
    keep();
  }

  mirror?.on("change", keep);
  box.addEventListener("input", keep);
  // There is one bot, so a second tab follows, and cannot write an older copy over it.
  addEventListener("storage", ({ key, newValue }) => key === KEY && newValue !== null && newValue !== code() && replace(newValue));
  addEventListener("beforeunload", (event) => isKept || event.preventDefault());
  return { code, replace, mark };
}
