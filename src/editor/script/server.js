// What the server told the page at the start, and asking it for more.

import { filled } from "../../export/viewer/script/data.js";

/** @import { Problem, Setup } from "./types.js" */

/** @type {Setup} */
export const setup = JSON.parse(document.body.dataset.setup ?? "");
export const { words } = setup;

const FORBIDDEN = 403;
const WITH_PROBLEM = 422;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem} any error but a refusal is a fault of the script, and is thrown on
 */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}

/** @returns {never} */
function gone() {
  throw new Refusal({ message: words.serverGone, hint: words.serverGoneHelp });
}

/**
 * @param {string} route
 * @param {object} content a blob goes as it is, and anything else as JSON
 * @returns {Promise<Blob>}
 */
export async function askForFile(route, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  if (new Blob([body]).size > setup.mostBytes) {
    throw new Refusal({ message: filled(words.tooLarge, { limit: setup.mostBytes >> 20 }), hint: words.tooLargeHelp });
  }
  const response = await fetch(route, { method: "POST", body }).catch(gone);
  if (response.ok) return response.blob().catch(gone);
  // A new server on the same port does not know this page's token.
  if (response.status === FORBIDDEN) gone();
  const text = await response.text().catch(gone);
  throw new Refusal(response.status === WITH_PROBLEM ? JSON.parse(text) : { message: text || response.statusText });
}

/**
 * @template T
 * @param {string} route
 * @param {object} content
 * @returns {Promise<T>}
 */
export async function ask(route, content) {
  return JSON.parse(await (await askForFile(route, content)).text());
}

/**
 * @param {string} key
 * @returns {Record<string, unknown>} what this tab kept before it was reloaded
 */
export function stored(key) {
  return JSON.parse(sessionStorage.getItem(key) ?? "{}");
}

/**
 * @param {string} value of a flag
 * @returns {string} its name in the page's language
 */
export function valueName(value) {
  return [...words.values, ...setup.languages].find(([known]) => known === value)?.[1] ?? value;
}
