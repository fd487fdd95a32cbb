// A smoke test of each page in Firefox, as Debian ships it. Playwright drives only its own build, so this uses Puppeteer.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { session, useSession } from "./fixture.js";
import { DESKTOP } from "./session.js";

useSession(() => puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr", defaultViewport: DESKTOP.viewport }));

async function inFirefox(address, use) {
  const page = await session.browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(address);
  await use(page);
  assert.deepEqual(errors, []);
}

/** Waits until an element's text or value matches, and gives the match. */
async function reads(page, selector, pattern) {
  let text = "";
  for (let tries = 0; tries < 200 && !pattern.test(text); tries++) {
    await new Promise((done) => setTimeout(done, 100));
    text = await page.$eval(selector, (element) => element.alt ?? element.value ?? element.textContent);
  }
  assert.match(text, pattern);
  return pattern.exec(text);
}

test("the viewer paints, zooms and steps", async () => {
  await inFirefox(`${pathToFileURL(session.write("carpet 60 --steps 59,60"))}#step=60&cell=20:40`, async (page) => {
    await reads(page, "[role=status]", /^\(20, 40\).*Snake \d+/);
    await page.click("#copy");
    await page.keyboard.press("+");
    const [, top, bottom] = (await reads(page, "#command", /--crop (\d+):(\d+)/)).map(Number);
    assert.ok(top <= 20 && 20 <= bottom, `${top}:${bottom}`);
    assert.ok(await page.$eval("#board", (canvas) => canvas.getContext("2d").getImageData(300, 300, 1, 1).data[3] > 0));
    await page.click("#back");
    await reads(page, "#position", /^1 \/ 2/);
  });
});

test("the gallery enlarges a picture, and Back closes it", async () => {
  writeFileSync(join(session.folder, "figures.toml"), "[[figure]]\nname = 'a'\ncommand = 'carpet 9'\n");
  assert.equal(session.shell("kilim gallery figures.toml --out site").status, 0);
  await inFirefox(pathToFileURL(join(session.folder, "site/index.html")).href, async (page) => {
    await page.click(".picture");
    await page.waitForSelector("dialog[open] img");
    await page.evaluate(() => history.back());
    await page.waitForSelector("dialog:not([open])");
  });
});

test("the editor turns a click and some letters into a mark", async () => {
  const server = await session.serve("carpet 5 --bare");
  await inFirefox(server.address, async (page) => {
    await reads(page, "#figure", /N = 5/);
    await page.click("#paper");
    await page.keyboard.type("middle\n");
    await reads(page, "#command", /^kilim carpet 5 --bare --mark 2:3=middle$/);
    await reads(page, "#figure", /middle/);
  });
});

test("a snake crawls and a queen slides", async () => {
  for (const [command, property] of [["carpet 5", "strokeDashoffset"], ["queens 4", "transform"]]) {
    assert.equal(session.shell(`kilim ${command} --animate -o moving.svg`).status, 0);
    await inFirefox(pathToFileURL(join(session.folder, "moving.svg")).href, async (page) => {
      const values = await page.evaluate((name) => {
        const animation = document.getAnimations().findLast(({ effect }) => name in effect.getKeyframes()[0]);
        const { duration } = animation.effect.getTiming();
        const seen = new Set();
        for (animation.pause(), animation.currentTime = 0; animation.currentTime < duration; animation.currentTime += 20) {
          seen.add(getComputedStyle(animation.effect.target)[name]);
        }
        return seen.size;
      }, property);
      assert.ok(values > 5, `${command}: ${values}`);
    });
  }
});
