// What the test files share: one session for a file, and pages that are closed after each test.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";

import { painted, startSession } from "./session.js";

export const session = {};
let pages = [];

export function useSession(launch) {
  before(async () => Object.assign(session, await startSession(launch)));
  after(() => session.end());
  afterEach(async () => {
    const opened = pages;
    pages = [];
    for (const page of opened) await page.context().close();
    assert.deepEqual(opened.flatMap((page) => page.trouble), []);
  });
}

/** The page must have met no trouble when its test ends. */
export function watched(page) {
  pages.push(page);
  return page;
}

/** Opens the viewer of a command. */
export async function view(command, fragment, options) {
  const page = watched(await session.open(session.write(command), fragment, options));
  await painted(page);
  return page;
}

export async function says(page, selector, pattern) {
  try {
    await page.locator(selector).filter({ hasText: pattern }).waitFor();
  } catch {
    assert.match(await page.locator(selector).first().innerText(), pattern);
  }
}

/** The address changes with the next frame. */
export async function addressEndsWith(page, end) {
  await page.waitForURL((address) => address.href.endsWith(end)).catch(() => assert.fail(`${page.url()} does not end with ${end}`));
}

export async function copied(page) {
  await painted(page);
  await page.locator("#copy").dispatchEvent("click");
  return page.textContent("#command");
}

/** The rows and columns that the copied command keeps. */
export async function cropOf(page) {
  return /--crop (\d+):(\d+),(\d+):(\d+)/.exec(await copied(page))?.slice(1).map(Number);
}

export async function middleOf(page) {
  const box = await page.locator("#stage").boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Whether all of an element is on the screen, with nothing cut off inside it. */
export function showsWhole(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const box = element.getBoundingClientRect();
    const isOnScreen = box.top >= -1 && box.left >= -1 && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1;
    return box.width > 0 && isOnScreen && element.scrollHeight <= element.clientHeight + 1;
  });
}
