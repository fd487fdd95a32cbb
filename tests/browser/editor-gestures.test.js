// Each gesture and control of the editor, and the command that it gives.

import assert from "node:assert/strict";
import { test } from "node:test";

import { edit, read, write } from "./editing.js";
import { says, session, showsWhole, useSession } from "./fixture.js";
import { PHONE, SIZES } from "./session.js";

useSession();

for (const [size, options] of SIZES) {
  test(`${size}: every tool marks a carpet`, async () => {
    const user = await edit("carpet 9", options);
    const steps = [
      ["Outline", () => user.click([2, 3]), "it's here", `--mark "2:3=it's here"`],
      ["Outline", () => user.drag([4, 4], [3, 2]), "", "--mark 3..4:2..4"],
      ["Outline", () => user.click([3, 0]), "", "--mark row:3"],
      ["Shade", () => user.drag([5, 1], [5, 9]), "$x^2$", "--shade 'row:5=$x^2$'"],
      ["Shade", () => user.drag([0, 6], [0, 7]), "", "--shade col:6..7"],
      ["Shade", () => user.click([3, 6]).then(() => user.button("snake").click()), "four", "--shade snake:4=four"],
      ["Arrow", () => user.drag([1, 1], [3, 3]), "", "--arrow 1:1,3:3"],
      ["Arrow", () => user.click([1, 9]).then(() => user.click([4, 9])), "down", "--arrow 1:9,4:9=down"],
      ["Brace", () => user.drag([5, 1], [5, 5]), "odd", "--brace bottom:1..5=odd"],
      ["Brace", () => user.drag([1, 8], [4, 9]), "H", "--brace right:1..4=H"],
      ["Write", () => user.click([1, 2]), "x", "--write 1:2=x"],
    ];
    for (const [tool, gesture, text, words] of steps) {
      await user.tool(tool);
      await gesture();
      await user.say(text);
      await user.has(`carpet 9 ${words}`);
      // A mark and its text are one step.
      await user.button("Undo").click();
      await user.has("carpet 9");
    }
    await user.button("Redo").click();
    await user.has("carpet 9 --write 1:2=x");
    assert.ok(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("a mark is selected, changed and removed", async () => {
  const user = await edit("carpet 9");
  await user.enter('carpet  9 --title="A b" --mark=head:6=old --origin 0 --shade 0:0');
  await user.click([4, 7]);
  await user.button("Colour 3").click();
  await user.page.keyboard.press("Control+a");
  await user.say("new");
  await user.has("carpet 9 --title 'A b' --mark head:6@3=new --shade 0:0@2 --origin 0");
  await user.page.getByLabel("Text: Shade 0:0").fill("first cell");
  await user.page.getByRole("button", { name: "Remove: Outline" }).click();
  await user.has("carpet 9 --title 'A b' --shade '0:0@2=first cell' --origin 0");
  await user.click([2, 2]);
  await user.say();
  await user.has("carpet 9 --title 'A b' --shade '0:0@2=first cell' --mark 1:1 --origin 0");
  await user.page.getByRole("button", { name: "Shade 0:0", exact: true }).click();
  await user.button("Remove").click();
  await user.has("carpet 9 --title 'A b' --mark 1:1 --origin 0");
  // A brace without its text leaves nothing behind.
  await user.tool("Brace");
  await user.drag([1, 1], [1, 3]);
  await user.page.keyboard.type("gone");
  await user.page.keyboard.press("Escape");
  await user.has("carpet 9 --title 'A b' --mark 1:1 --origin 0");
});

test("queens are dragged, added and removed; weights, blocks and fixed squares move the best placement", async () => {
  const user = await edit("queens --random --seed 7");
  const start = "queens --random --seed 7";
  await user.page.mouse.move(...(await user.point([6, 3])));
  await says(user.page, "[role=status]", /^c3.*Weight 99.*Attacked by/);
  await user.tool("Weights");
  await user.click([1, 1]);
  await user.say("500");
  await user.click([1, 1]);
  await user.say("900");
  await user.has(`${start} --set a8=900`);
  await user.shows(/score 1\d\d\d/);
  await user.tool("Block");
  await user.drag([1, 1], [1, 3]);
  await user.click([1, 2]);
  await user.tool("Fix");
  await user.click([1, 3]);
  await user.has(`${start} --set a8=900 --block a8 --fix c8`);

  await user.enter("queens --place '2 4 1 3'");
  await user.tool("Queens");
  await user.drag([1, 2], [1, 1]);
  await user.has("queens --place a4,d3,a2,c1 --size 4");
  await user.shows(/attack/);
  await user.click([3, 1]);
  await user.click([3, 2]);
  await user.has("queens --place a4,d3,b2,c1 --size 4");
  await user.set("Show", "No queens");
  await user.has("queens --place none --size 4");
  await user.set("Show", "Search tree");
  await user.has("queens --size 4 --tree");
  await user.enter("queens 5 --place a1 --place b2");
  await user.click([1, 1], 1);
  await user.has("queens 5 --place a1 --place a5,b2");
});

test("the keyboard alone marks, moves a queen, removes and undoes", async () => {
  const user = await edit("queens --place a8");
  const press = async (keys) => {
    for (const key of keys.split(" ")) await user.page.keyboard.press(key);
  };
  await user.button("Write").focus();
  await press("Tab ArrowDown ArrowRight Shift+ArrowRight Enter");
  await user.say("two");
  await user.has("queens --place a8 --mark b7,c7=two");
  await says(user.page, "[role=status]", /^c7.*two/);
  await press("Delete");
  await user.has("queens --place a8");
  await press("Control+z");
  await user.has("queens --place a8 --mark b7,c7=two");
  await user.page.getByRole("toolbar").getByRole("button", { name: "Queens" }).press("Enter");
  await user.page.focus("#paper");
  await press("Control+ArrowUp Control+ArrowLeft Shift+ArrowDown Shift+ArrowDown Enter");
  await user.has("queens --place a6 --mark b7,c7=two");
});

test("a mark belongs to the step, panel, node or figure that it is made on", async () => {
  const user = await edit("carpet 5 --steps 2,4,5");
  await user.button("Next step").click();
  await user.button("Next step").click();
  await says(user.page, "#position", /^Step 4$/);
  await user.click([1, 1]);
  await user.say();
  await user.has("carpet 5 --steps 2,4,5 --mark 4/1:1");
  await user.button("All").click();
  await user.click([2, 2], 2);
  await user.say();
  await user.has("carpet 5 --steps 2,4,5 --mark 4/1:1 --mark 5/2:2");

  await user.enter("sheet --title both carpet 3 --mark 1:1 + queens 4 --origin 0 --shade 0:0=old");
  await user.click([2, 2], 0);
  await user.say();
  await user.tool("Shade");
  await user.click([1, 1], 1);
  await user.say("new");
  await user.set("Attacks", true);
  await user.set("Options of", "The whole sheet");
  await user.set("Theme", "dark");
  await user.has("sheet --title both --theme dark carpet 3 --mark 1:1 --mark 2:2 + queens 4 --origin 0 --shade 0:0=new --attacks");

  await user.enter("queens --size 4 --tree");
  await user.tool("Outline");
  await user.drawn();
  await user.button("Write").focus();
  for (const key of ["Tab", "PageDown", "ArrowDown", "Enter"]) await user.page.keyboard.press(key);
  await user.say("here");
  await user.has("queens --size 4 --tree --mark 2/a3=here");
  await user.page.keyboard.press("Enter");
  await user.button("node").click();
  await user.say();
  await user.has("queens --size 4 --tree --mark 2/=here");
});

test("a drag crosses the gap of a split carpet", async () => {
  const user = await edit("carpet 9 --split");
  await user.set("Style", "cells");
  await user.drag([2, 5], [3, 6]);
  await user.say();
  await user.has("carpet 9 --split --style cells --mark 2..3:5..6");
});

test("the controls keep the command short, and every other flag can be found", async () => {
  const user = await edit("carpet 9 --cell 20");
  await user.set("Snakes", "7");
  await user.set("Width", "90mm");
  await user.set("Theme", "dark");
  await user.set("Title", "-1 + 2");
  await user.button("table").click();
  await user.button("note").click();
  await user.has("carpet 7 --width 90mm --theme dark --title='-1 + 2' --hide table,note");
  await user.set("Theme", "light");
  await user.set("Title", "");
  await user.button("table").click();
  await user.has("carpet 7 --width 90mm --hide note");
  await user.set("Puzzle", "Queens");
  await user.set("Seed", "3");
  await user.set("Random weights", false);
  await user.set("Size", "8");
  await user.has("queens --width 90mm --hide note");

  await user.page.getByText("More options").click();
  await user.page.waitForSelector(".option");
  const offered = await user.page.locator("#more .field > span").allInnerTexts();
  const inSight = "size random seed attacks animate preset width lang title mark shade arrow brace write output format help".split(" ");
  const flags = [...session.shell("kilim queens --help").stdout.matchAll(/^ +(?:-\w, )?--([a-z-]+)/gm)].map(([, name]) => name);
  assert.deepEqual(flags.filter((name) => !inSight.includes(name) && !offered.includes(`--${name}`)), []);
  await user.page.getByRole("searchbox").fill("diagonal");
  assert.deepEqual(await user.page.locator(".option:visible .field > span").allInnerTexts(), ["--labels"]);
  await user.set("--labels", "r+c");
  await user.has("queens --width 90mm --hide note --labels r+c");
});

test("a control brings along what its flag needs, and takes away what needs it", async () => {
  const user = await edit("queens");
  await user.set("Heat", true);
  await user.has("queens --heat --random");
  await user.set("Random weights", false);
  await user.has("queens");
  await user.set("Show", "The best few");
  await user.has("queens --top 3 --random");
  await user.set("Show", "Search tree");
  await user.has("queens --tree --size 6");

  await user.enter("queens 5 --place c3 --attacks");
  await user.tool("Queens");
  await user.click([3, 3]);
  await user.has("queens 5 --place none");
  await user.tool("Weights");
  await user.click([1, 1]);
  await user.say("7");
  await user.has("queens 5 --place none --set a5=7 --random");
});

test("what was pointed at stays where it is when the origin changes", async () => {
  const user = await edit("carpet 9");
  await user.page.getByText("More options").click();
  const commands = [
    ["carpet 9 --mark 2..3:4,snake:6@2=1:1 --brace top:1..5=5 --crop 1:5,1:8", "carpet 9 --mark 1..2:3,snake:6@2=1:1 --brace top:0..4=5 --crop 0:4,0:7"],
    ["queens --place 3:4,h1 --shade falling:d6,row:8 --block 1:1", "queens --place 2:3,h1 --shade falling:d6,row:7 --block 0:0"],
    ["queens 4 --steps --mark 2/1:1", "queens 4 --steps --mark 2/0:0"],
  ];
  for (const [fromOne, fromZero] of commands) {
    await user.enter(fromOne);
    await user.set("--origin", "0");
    await user.has(`${fromZero} --origin 0`);
    await user.set("--origin", "");
    await user.has(fromOne);
  }
  await user.enter("sheet carpet 5 --mark 2:2 + carpet 5 --origin 1 --mark 2:2");
  await user.set("--origin", "0");
  await user.has("sheet --origin 0 carpet 5 --mark 1:1 + carpet 5 --origin 1 --mark 2:2");
});

test("the gallery's figure of a falling diagonal is made from nothing", async () => {
  const user = await edit("");
  await user.set("Puzzle", "Queens");
  await user.set("Random weights", false);
  await user.set("Show", "No queens");
  await user.tool("Queens");
  await user.click([3, 4]);
  await user.tool("Shade");
  await user.click([3, 4]);
  await user.page.locator("#scopes").getByText("╲").click();
  await user.say();
  await user.tool("Outline");
  await user.click([7, 8]);
  await user.drawn();
  await user.page.locator("#accents button").first().click();
  await user.say("6 − 7 = 2 − 3");
  // The shade keeps its colour, though the outline has taken it too.
  await user.has("queens --place d6 --shade falling:d6@1 --mark 'h2@1=6 − 7 = 2 − 3'");
  await user.set("Title", "Falling diagonals");
  await user.page.getByText("More options").click();
  for (const [name, value] of Object.entries({ origin: "0", labels: "r-c", cell: "48", subtitle: "Each square shows r − c." })) {
    await user.page.getByRole("searchbox").fill(name);
    assert.equal(await user.page.locator(".option:visible .field > span").first().innerText(), `--${name}`);
    await user.set(`--${name}`, value);
  }
  const inGallery = `kilim queens --origin 0 --place 2:3 --labels r-c --cell 48 --title 'Falling diagonals' \
    --subtitle 'Each square shows r − c.' --shade falling:2:3@1 --mark '6:7@1=6 − 7 = 2 − 3' -o wanted.svg`;
  assert.equal(session.shell(`${await user.copied()} && ${inGallery}`).status, 0);
  assert.equal(read("queens.svg"), read("wanted.svg"));
});

test("a long status is not cut", async () => {
  const user = await edit("carpet 9 --mark '2..3:2..4=where the snakes turn'");
  await user.page.mouse.move(...(await user.point([3, 4])));
  await says(user.page, "#status", /where the snakes turn/);
  assert.ok(await showsWhole(user.page, "#status"));
  assert.ok(await user.page.locator("#status").evaluate((status) => status.scrollWidth <= status.clientWidth));
});

test("a file that is dropped anywhere becomes the input, and one that is no input changes nothing", async () => {
  write("dropped/board.csv", "\ufeff1,2,3,9\r\n5,6,7,8\r\n9,1,2,3\r\n4,5,6,7\r\n");
  write("dropped/answer.txt", "1 3\n1 1\n1 2 1 3\n");
  write("dropped/letter.txt", "Dear reader,\n");
  const user = await edit("carpet 9");
  await user.drop("dropped/board.csv", "#paper");
  await user.has("queens -");
  await user.shows(/25/);
  await user.drop("dropped/answer.txt", "#command");
  await user.has("carpet --from -");
  await user.drop("dropped/letter.txt", "header");
  await user.page.waitForSelector("#alert .warning");
  assert.equal(await user.page.getByLabel("Input", { exact: true }).inputValue(), read("dropped/answer.txt"));
  assert.equal(await user.page.locator("body.dropping").count(), 0);
});

test("a part that a preset hides can be brought back", async () => {
  const user = await edit("queens 4 --preset paper");
  await user.button("title").click();
  await user.drawn();
  assert.deepEqual(await user.page.locator("#parts [aria-pressed=true]").allInnerTexts(), ["title", "legend", "axes", "sum"]);
});

test("a pasted or opened board, placement or answer becomes the input", async () => {
  const user = await edit("carpet 9 --theme dark");
  await user.paste("1\t2\t3\t9\r\n5\t6\t7\t8\r\n9\t1\t2\t3\r\n4\t5\t6\t7");
  await user.has("queens - --theme dark");
  await user.paste("2 4 1 3");
  await user.has("queens - --theme dark --from /dev/fd/3");
  await user.shows(/25/);
  assert.equal(session.shell(await user.copied()).status, 0);
  await user.paste("[1, 3, 5, 2, 4]");
  await user.has("queens --theme dark --from -");
  await user.page.setInputFiles("#file", { name: "out.txt", mimeType: "text/plain", buffer: Buffer.from("\ufeff1 3\r\n1 1\r\n1 2 1 3\r\n", "utf16le") });
  await user.has("carpet --theme dark --from -");
  assert.equal(await user.page.getByLabel("Input", { exact: true }).inputValue(), "1 3\n1 1\n1 2 1 3\n");
  await user.paste("$ kilim carpet 4");
  await user.has("carpet 4");
});

test("any text that is typed comes back from kilim as it was, and stays text", async () => {
  const user = await edit("carpet 3");
  for (const text of [`<img src=x onerror=alert(1)>`, `it's "a" \\ $HOME !x`, "a # b", "--bare ", "=x", "+", "`ls` ; 蛇"]) {
    await user.set("Title", text);
    await user.drawn();
    assert.ok((await user.page.getAttribute("#figure", "alt")).includes(text.trim()), text);
    const command = await user.copied();
    assert.equal(session.shell(`set -- ${command}; for last; do :; done; printf %s "\${last#--title=}"`).stdout, text);
  }
});

test("on a phone, in the dark and in Chinese, the page fits and has no English", async () => {
  const user = await edit("queens --random --lang zh", { ...PHONE, colorScheme: "dark" });
  for (const selector of ["#save", "#tools", "#paper", "#command"]) assert.ok(await showsWhole(user.page, selector), selector);
  assert.equal(await user.page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 23, 31)");
  assert.doesNotMatch((await user.page.innerText("body")).replace(/kilim|English|queens/g, ""), /[A-Za-z]{3}/);
  await user.click([1, 1]);
  await user.say();
  await user.page.getByRole("link", { name: "English" }).click();
  await user.page.waitForURL(/lang=en/);
  await user.drawn();
  await user.button("Undo").click();
  await user.has("queens --random --lang zh");
});

test("states, numbers on squares and the textbook's searches have their controls", async () => {
  const user = await edit("queens 4");
  await user.set("Numbers", "uses");
  await user.set("Heat", true);
  await user.has("queens 4 --values uses --heat");
  await user.paste("0.5 1 2 3\n".repeat(4));
  await user.has("queens 4 --values - --heat");
  await user.enter("queens 4");
  await user.set("Show", "Turned and mirrored");
  await user.has("queens 4 --symmetries");
  await user.set("Show", "Search tree");
  await user.set("Rejected squares", true);
  await user.set("Fill by", "columns");
  await user.has("queens 4 --tree --rejected --by columns");
  await user.enter("queens 4");
  await user.set("Show", "My own states");
  await user.has("queens 4 --states -");
  await user.paste("1  # first\n1 3\n1 4 _ _\n");
  await user.set("Show", "Search tree");
  await user.has("queens 4 --states - --tree");
  await user.copiesTheDownload("svg");
});

test("a moving figure plays, and stands still on a step", async () => {
  const user = await edit("carpet 4");
  await user.set("Animate", true);
  await user.set("Theme", "auto");
  await user.has("carpet 4 --animate --theme auto");
  const moves = async () => {
    const first = await user.page.locator("#figure").screenshot();
    await user.page.waitForTimeout(700);
    return !first.equals(await user.page.locator("#figure").screenshot());
  };
  assert.ok((await moves()) || (await moves()));
  await user.copiesTheDownload("svg");
  await user.button("Next step").click();
  await user.drawn();
  assert.ok(!(await moves()));
  await user.copiesTheDownload("png");
  await user.button("Play").click();
  await user.drawn();
  assert.ok((await moves()) || (await moves()));
});
