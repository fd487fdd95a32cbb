// No control destroys other work, and one that must drop something says what.

import assert from "node:assert/strict";
import { test } from "node:test";

import { edit, read, write } from "./editing.js";
import { says, session, showsWhole, useSession } from "./fixture.js";
import { DESKTOP, PHONE } from "./session.js";

useSession();

const WEIGHTS = "1 9 1 1\n1 1 1 9\n9 1 1 1\n1 1 9 1\n";

test("each panel of a sheet has its own input, which Copy, typing back and Save keep", async () => {
  write("panels/notes.txt", "");
  const user = await edit("queens 4 --theme dark --mark a1=kept", DESKTOP, "panels");
  await user.paste(WEIGHTS);
  await user.button("Add a figure beside it").click();
  await user.paste("77 1 1\n1 1 1\n1 1 1\n");
  await user.paste("1 3\n1 1\n1 2 1 3\n");
  const command = "sheet --theme dark queens - --mark a1=kept + queens /dev/fd/3 + carpet --from /dev/fd/4";
  await user.has(command);
  await user.copiesTheDownload("pdf");
  const copied = await user.copied();
  await user.enter("carpet 3");
  await user.enter(copied);
  await user.has(command);
  await user.button("Save").click();
  await user.say();
  await says(user.page, "#where", /saved and built/);
  assert.equal((await user.download("svg")).bytes.toString(), read("panels/sheet.svg"));
  for (const panel of ["3. Snake carpet", "2. Queens"]) {
    await user.set("Options of", panel);
    await user.button("Take it off the sheet").click();
  }
  await user.has("queens - --mark a1=kept --theme dark");
});

test("a pasted board outlasts Random weights and Size", async () => {
  const user = await edit("queens");
  await user.paste(WEIGHTS);
  await user.enter("queens - --set a1=5 --heat");
  await user.set("Random weights", true);
  await user.has("queens --set a1=5 --heat --size 4 --random");
  await says(user.page, "#dropped", /Input box/);
  await user.set("Random weights", false);
  await user.set("Size", "6");
  await says(user.page, "#alert", /size of its input/);
  await user.has("queens - --set a1=5 --heat");
  await user.shows(/36/);
});

test("a selected command stays selected when an answer changes it, so that typing replaces it", async () => {
  const user = await edit("queens");
  await user.page.locator("#command").selectText();
  await user.paste(WEIGHTS);
  await user.has("queens -");
  await user.say("carpet 3");
  await user.has("carpet 3");
});

test("a gesture changes only its own board, also where the text closes a square", async () => {
  const user = await edit("queens 4 --random --seed 1..2 --block a1");
  await user.tool("Weights");
  await user.click([1, 1], 1);
  await user.say("500");
  await user.tool("Block");
  await user.click([4, 1], 1);
  await user.has("queens 4 --random --seed 1..2 --block 1/a1 --set 2/a4=500");

  await user.enter("queens - <<END\n# A * is closed.\n.Q..\n*...\n....\n...*\nEND");
  await user.click([2, 1]);
  await user.tool("Queens");
  await user.drag([1, 2], [1, 3]);
  await user.has("queens - --fix c4");
  assert.equal(await user.page.getByLabel("Input", { exact: true }).inputValue(), "# A * is closed.\n....\n....\n....\n...*\n");
});

test("a queen that is dropped on another stays, and the board keeps its place", async () => {
  const user = await edit("queens 4");
  await user.tool("Queens");
  const corners = async () => [...(await user.point([1, 1])), ...(await user.point([4, 4]))].map(Math.round);
  await user.enter("queens 4 --place b4,d3,a2,c1");
  const before = await corners();
  await user.drag([1, 2], [2, 4]);
  await user.has("queens 4 --place b4,d3,a2,c1");
  await user.drag([1, 2], [1, 1]);
  await user.shows(/attack/);
  assert.deepEqual(await corners(), before);
});

test("going through a control's values costs nothing, and marks outlast their view", async () => {
  const user = await edit("queens --bare");
  await user.page.getByLabel("Show", { exact: true }).focus();
  for (const key of ["ArrowDown", "ArrowUp"]) {
    for (let press = 0; press < 9; press++) await user.page.keyboard.press(key).then(user.drawn);
  }
  await user.has("queens --bare");
  await user.button("title").click();
  await user.has("queens --show title");
  await user.set("Attacks", true);
  await user.button("title").click();
  await user.has("queens --attacks --bare");

  await user.enter("queens 4 --steps --mark 4/1:1=here --shade row:4");
  await user.set("Show", "Best placement");
  await user.has("queens 4 --mark 1:1=here --shade row:4");
  await user.set("Puzzle", "Snake carpet");
  await user.set("Snakes", "3");
  await user.has("carpet 3 --mark 1:1=here");
  await says(user.page, "#dropped", /^Dropped --shade row:4$/);
});

test("Escape takes back a new mark, and a click that dismisses its box adds none", async () => {
  const user = await edit("carpet 9");
  await user.click([1, 1]);
  await user.page.keyboard.press("Escape");
  await user.has("carpet 9");
  assert.equal(await user.button("Undo").getAttribute("aria-disabled"), "true");
  await user.click([1, 1]);
  await user.click([5, 9]);
  await user.has("carpet 9 --mark 1:1");
});

test("a text that could be either is read as the puzzle on show, and the other is offered", async () => {
  const user = await edit("queens");
  await user.paste(session.shell("kilim carpet 8 --shape square --format grid").stdout);
  await user.has("queens -");
  await user.button("Read it as a carpet").click();
  await user.has("carpet --from -");
  await user.button("Undo").click();
  await user.has("queens");
});

test("Download, Copy and Snippets give the step on show", async () => {
  const user = await edit("carpet 5 --steps 2,4 --columns 1");
  for (let press = 0; press < 2; press++) await user.button("Next step").click();
  assert.equal((await user.download("png")).name, "carpet-4.png");
  await user.copiesTheDownload("png");
  await user.button("Snippets").click();
  await says(user.page, "#pasteable", /\(carpet-4\.svg\)/);
});

test("on a phone an error is in view, and names the nearest flag", async () => {
  const user = await edit("carpet 9", PHONE);
  await user.enter("carpet 9 --trak");
  await says(user.page, "#alert", /--track/);
  await user.page.locator("#card").scrollIntoViewIfNeeded();
  assert.ok(await showsWhole(user.page, "#alert"));
});

test("a command that runs over several lines of a manifest is copied as one", async () => {
  write("lines/m.toml", `flags = '--preset paper'\n[[figure]]\nname = 'a'\ncommand = '''\ncarpet 5 --subtitle f(x)\n  --title "$N = 5$"\n'''\n`);
  const user = await edit("m.toml", DESKTOP, "lines");
  await user.copiesTheDownload("pdf");
  assert.equal(await user.copied(), "kilim carpet 5 --subtitle 'f(x)' --title '$N = 5$' --preset paper -o a.pdf");
});
