// Whatever is done on the page, there is no error, and the copied command writes the download.
// SEEDS=1,2,3 takes other walks.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { edit, write } from "./editing.js";
import { session, useSession } from "./fixture.js";
import { DESKTOP } from "./session.js";

useSession();

const SEEDS = (process.env.SEEDS ?? "1,2,3,4").split(",").map(Number);
const TURNS = 20;
/** A test's build takes a minute over the animation of a figure with more steps, so the walk backs out of one. */
const MOST_STEPS = 40;
const FORMATS = ["svg", "png", "pdf", "json", "html", "txt", "gif"];
const STARTS = ["queens 5 --random", "carpet 5", "sheet carpet 4 + queens 4", "queens 4 --steps 1..4"];
const PASTES = ["1 9 1 1\n1 1 1 9\n9 1 1 1\n1 1 9 1\n", ".Q...\n*....\n.....\n.....\n....*\n", "2 4 1 3", "1\n1 3 # two\n2 4 1 3\n", "0.5 1 2 3\n".repeat(4), "1 3\n1 1\n1 2 1 3\n", "2\n1 2 3\n4 5 6\n7 8 9\n9 8 7\n6 5 4\n3 2 1\n"];
const TEXTS = ["", "it's", "$k^2$", '"a" \\ b!', "-1"];
const TYPED = { Snakes: ["3", "6"], Size: ["4", "6"], Seed: ["3", "1..2"], Highlight: ["odd", "3", ""], Shape: ["square", ""], Width: ["90mm", ""], Title: TEXTS };

function randomFrom(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  return { below, pick: (list) => list[below(list.length)] };
}

function movesOf(user, { below, pick }) {
  const { page } = user;
  const any = async (selector) => pick(await page.locator(selector).filter({ visible: true }).all());
  const press = (selector) => async () => (await any(selector))?.click({ force: true });
  const gesture = async () => {
    await press("#tools button")();
    const box = await page.locator("#paper").boundingBox();
    const point = () => [box.x + (box.width * (15 + below(70))) / 100, box.y + (box.height * (20 + below(55))) / 100];
    await page.mouse.move(...point());
    await page.mouse.down();
    if (below(2)) await page.mouse.move(...point());
    await page.mouse.up();
    if (!(await page.isVisible("#popover"))) return;
    if (below(3) === 0) await press("#scopes button, #accents button")();
    await page.keyboard.type((await page.getAttribute("#typed", "aria-label")) === "Weight" ? "70" : pick(TEXTS));
    await page.keyboard.press(pick(["Enter", "Enter", "Escape"]));
  };
  const choose = async () => {
    const list = await any("aside select");
    await list.selectOption({ index: below(await list.locator("option").count()) });
  };
  const type = async () => {
    const labels = await page.locator("aside input[type=text]").evaluateAll((boxes) => boxes.map((box) => box.ariaLabel));
    const label = pick(labels.filter((one) => one in TYPED));
    await user.set(label, pick(TYPED[label]));
  };
  const buttons = ["aside [type=checkbox]", "#parts button", "#subject .fields button", "#walk button", "#undo, #redo", "#marks li > button:last-child"];
  return [gesture, gesture, gesture, gesture, choose, choose, choose, type, type, () => user.paste(pick(PASTES)), ...buttons.map(press)];
}

for (const seed of SEEDS) {
  test(`walk ${seed}`, async () => {
    const random = randomFrom(seed * 7919);
    const shared = seed % 3 === 0 ? "flags = '--heat --cell 30'\n" : "";
    write(`walk${seed}/gallery.toml`, `${shared}[[figure]]\nname = 'a'\ncommand = '${STARTS[seed % STARTS.length]}'\n`);
    const user = await edit("", DESKTOP, `walk${seed}`);
    const moves = movesOf(user, random);
    const commands = [];
    for (let turn = 0; turn < TURNS; turn++) {
      await random.pick(moves)();
      await user.drawn();
      commands.push(await user.page.inputValue("#command"));
      assert.deepEqual(await user.page.locator("#alert .error").allInnerTexts(), [], commands.join("\n"));
      if (Number(await user.page.getAttribute("#walk input", "max")) > MOST_STEPS) await user.button("Undo").click();
      await user.copiesTheDownload(random.pick(FORMATS));
    }
  });
}

const examples = join(import.meta.dirname, "../../examples");
for (const name of readdirSync(examples).filter((one) => existsSync(join(examples, one, "gallery.toml")))) {
  test(`each figure of the example ${name}`, async () => {
    cpSync(examples, join(session.folder, "examples"), { recursive: true });
    const user = await edit("gallery.toml", DESKTOP, `examples/${name}`);
    await user.page.goto(`${user.server.address}?lang=en`);
    await user.drawn();
    for (const thumbnail of await user.page.locator(".thumbnail").all()) {
      await thumbnail.click();
      await user.copiesTheDownload("pdf");
    }
  });
}
