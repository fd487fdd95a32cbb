// Errors, questions, warnings and notes under the picture, and beside Undo what the last edit dropped.

import { element, filled, made } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { setup, words } from "./server.js";

/** @import { Notice } from "./editor.js" */
/** @import { Conflict } from "./types.js" */

/**
 * @param {Notice} notice
 * @returns {HTMLElement}
 */
function noticeLine({ message, hint, level = "error", buttons = [] }) {
  const line = made("p", { className: level }, message);
  if (hint) line.append(made("span", {}, ` — ${hint}`));
  line.append(...buttons.map(([name, onclick]) => made("button", { type: "button", onclick }, name)));
  return line;
}

/**
 * @param {Conflict} conflict
 * @returns {Notice}
 */
function question({ figure, name, key, mine, theirs }) {
  const message = filled(words.conflict, { name: key ? `${name} (${key})` : name, mine: mine ?? words.deleted, theirs: theirs ?? words.deleted });
  /** @type {(keepsMine: boolean) => () => unknown} */
  const decide = (keepsMine) => () => editor.act({ kind: "decide", id: figure, key, keepsMine });
  return { message, level: "warning conflict", buttons: [[words.keepMine, decide(true)], [words.keepTheirs, decide(false)]] };
}

export function wireNotices() {
  let known = "";
  editor.listen(() => {
    const { outage, state, notices, build, problem, shown, dropped } = editor;
    const built = state.isSaved ? (build?.problems ?? []) : [];
    const remarks = (problem ? [] : (shown?.picture.remarks ?? [])).map(({ warning, note }) => ({ message: warning ?? note ?? "", level: warning ? "warning" : "note" }));
    const all = [outage, state.trouble, ...notices, ...state.conflicts.map(question), problem, ...built, ...remarks].filter((notice) => notice !== null);
    const distinct = all.filter(({ message }, at) => all.findIndex((other) => other.message === message) === at);
    // Writing the same again would have a screen reader say it again.
    if (known === JSON.stringify([distinct, dropped])) return;
    known = JSON.stringify([distinct, dropped]);
    element("#alert", HTMLElement).replaceChildren(...distinct.map(noticeLine));
    const what = dropped.map((one) => words[one] ?? one).join(setup.cellWords.comma);
    const text = what && filled(words.dropped, { what });
    Object.assign(element("#dropped", HTMLElement), { textContent: text, title: text });
  });
}
