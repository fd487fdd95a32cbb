// Errors, warnings and notes under the picture.

import { element, made } from "../../export/viewer/script/data.js";

/** @import { Editor, Notice } from "./editor.js" */

/**
 * @param {string} className
 * @param {Notice} notice
 * @returns {HTMLElement}
 */
function noticeLine(className, { message, hint, action }) {
  const line = made("p", { className }, message);
  if (hint) line.append(made("span", {}, ` — ${hint}`));
  if (action) line.append(made("button", { type: "button", onclick: action[1] }, action[0]));
  return line;
}

/** @param {Editor} editor */
export function wireNotices(editor) {
  const holder = element("#alert", HTMLElement);
  let known = "";
  editor.listen(() => {
    const { trouble, notices, problem, shown } = editor;
    const errors = [trouble, ...notices, problem].filter((error) => error !== null);
    const distinct = errors.filter(({ message }, at) => errors.findIndex((other) => other.message === message) === at);
    const remarks = problem ? [] : (shown?.picture.remarks ?? []);
    // Writing the same again would have a screen reader say it again.
    if (known === JSON.stringify([distinct, remarks])) return;
    known = JSON.stringify([distinct, remarks]);
    holder.replaceChildren(
      ...distinct.map((error) => noticeLine("error", error)),
      ...remarks.map(({ warning, note }) => noticeLine(warning ? "warning" : "note", { message: warning ?? note ?? "" })),
    );
  });
}
