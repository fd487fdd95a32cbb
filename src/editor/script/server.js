// What the server told the page at the start, and asking it for more.

import { filled } from "../../export/viewer/script/data.js";

/** @import { Problem, Setup } from "./types.js" */

/** @type {Setup} */
export const setup = JSON.parse(document.body.dataset.setup ?? "");
export const { words } = setup;

/** The status of a `Refusal` when no answer came. */
export const GONE = 0;
/** The status when the manifest has changed on disk. */
export const OUTDATED = 409;
const TOO_LARGE = 413;
const WITH_PROBLEM = 422;

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Problem} problem
   */
  constructor(status, problem) {
    super(problem.message);
    this.status = status;
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @returns {Refusal} any other error is a fault of the script, and is thrown on
 */
export function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * @param {string} route
 * @param {object} content a blob goes as it is, and anything else as JSON
 * @returns {Promise<Blob>}
 */
export async function askForFile(route, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  if (new Blob([body]).size > setup.mostBytes) {
    throw new Refusal(TOO_LARGE, { message: filled(words.tooLarge, { limit: setup.mostBytes >> 20 }), hint: words.tooLargeHelp });
  }
  const response = await reached(fetch(route, { method: "POST", body }));
  if (response.ok) return reached(response.blob());
  const text = await reached(response.text());
  // A new server on the same port does not know this page's token.
  if (response.status === 403) throw gone();
  throw new Refusal(response.status, response.status === WITH_PROBLEM ? JSON.parse(text) : { message: text || response.statusText });
}

/**
 * @template T
 * @param {string} route
 * @param {object} content
 * @returns {Promise<T>}
 */
export async function ask(route, content = {}) {
  return JSON.parse(await (await askForFile(route, content)).text());
}

/** @returns {Refusal} */
function gone() {
  return new Refusal(GONE, { message: words.serverGone, hint: words.serverGoneHelp });
}

/**
 * @template T
 * @param {Promise<T>} transfer
 * @returns {Promise<T>}
 */
function reached(transfer) {
  return transfer.catch(() => Promise.reject(gone()));
}

/**
 * @param {string} value of a flag
 * @returns {string} its name in the page's language
 */
export function valueName(value) {
  return [...words.values, ...setup.languages].find(([known]) => known === value)?.[1] ?? value;
}
