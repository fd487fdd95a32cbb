// The viewer as people use it: at several sizes, in frames, and under a content policy.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { addressEndsWith, copied, cropOf, says, session, showsWhole, useSession, view, watched } from "./fixture.js";
import { DESKTOP, PHONE, SIZES, painted } from "./session.js";

useSession();

const STATUS = "[role=status]";

async function goTo(page, text) {
  await page.fill("#jump input", text);
  await page.press("#jump input", "Enter");
}

/** The box of all that is painted on the board's canvas, and the canvas's own size. */
function inkOf(page) {
  return page.locator("#board").evaluate((canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const ink = { left: width, top: height, right: 0, bottom: 0, width, height };
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at + 3] < 128) continue;
      ink.left = Math.min(ink.left, at % width);
      ink.right = Math.max(ink.right, (at % width) + 1);
      ink.top = Math.min(ink.top, Math.floor(at / width));
      ink.bottom = Math.floor(at / width) + 1;
    }
    return ink;
  });
}

/** An answer with a fault in each of many snakes. */
function manyFaults() {
  session.shell("echo 40 | kilim solve carpet | sed '5,$s/^[0-9]* [0-9]* /1 1 /' > many");
  return "carpet --from many";
}

async function visitFile(name, html, options) {
  writeFileSync(join(session.folder, name), html);
  const folder = pathToFileURL(session.folder).href;
  return watched(await session.visit(`${folder}/${name}`, folder, options));
}

for (const [size, options] of SIZES) {
  test(`${size}: zoom keeps the chosen place in view, and the cursor starts on it`, async () => {
    const page = await view("carpet 500", "#cell=200:450", options);
    for (let count = 0; count < 3; count++) await page.keyboard.press("+");
    const [top, bottom, left, right] = await cropOf(page);
    assert.ok(Math.abs(top + bottom - 400) <= 1 && Math.abs(left + right - 900) <= 1, `${top}:${bottom},${left}:${right}`);
    for (const snake of [499, 500]) {
      await page.keyboard.press("0");
      await goTo(page, String(snake));
      for (let count = 0; count < 9; count++) await page.keyboard.press("+");
      const crop = await cropOf(page);
      await page.keyboard.press("ArrowUp");
      await says(page, STATUS, new RegExp(`^\\(.*Snake ${snake}:`));
      const [row, column] = /(\d+), (\d+)/.exec(await page.textContent(STATUS)).slice(1).map(Number);
      assert.ok(crop[0] <= row && row <= crop[1] && crop[2] <= column && column <= crop[3], `${row}:${column} in ${crop}`);
    }
  });

  test(`${size}: a tree's squares answer a tap and the arrow keys`, async () => {
    const page = await view("queens --size 4 --random --tree", "", options);
    const stage = await page.locator("#stage").boundingBox();
    await page.focus("#stage");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    await says(page, STATUS, /^Step 1, a4.*A queen stands here\. Weight \d+/);
    const heard = new Set();
    for (let x = 0.3; x < 0.7; x += 0.03) {
      await page.mouse.click(stage.x + x * stage.width, stage.y + stage.height / 2, { delay: 1 });
      heard.add(await page.textContent(STATUS));
    }
    assert.ok([...heard].some((text) => /^Step \d+, [a-d][1-4].*Attacked by/.test(text)), [...heard].join("\n"));
    const named = await view("queens --size 6 --tree", "", options);
    await named.focus("#stage");
    await named.keyboard.press("ArrowRight");
    await says(named, STATUS, /^Step 1, a6/);
  });

  test(`${size}: the box takes what it suggests, and the address says what it lacks`, async () => {
    const page = await view("carpet 400", "#fault=Z", options);
    await says(page, STATUS, /no fault Z/);
    const asked = { "snake 6": /^Snake 6/, "Cell 3:4": /^\(3, 4\)/, "蛇 321": /^Snake 321/, "（3，5）": /^\(3, 5\)/, "３２２": /^Snake 322/, "第 7 条蛇": /^Snake 7/ };
    for (const [typed, answer] of Object.entries(asked)) {
      await goTo(page, typed);
      await says(page, STATUS, answer);
    }
    await addressEndsWith(page, "#snake=7");
    await says(await view("queens --size 4 --steps", "#step=99", options), STATUS, /no step 99/);
  });

  test(`${size}: steps have buttons, the address follows, and no step is cut off`, async () => {
    const page = await view("queens --size 6 --steps --masks", "#step=31", options);
    assert.equal(await page.getAttribute("#forward", "aria-disabled"), "true");
    await page.getByRole("button", { name: "Previous step" }).click();
    await says(page, "h1", /step 30$/);
    await addressEndsWith(page, "#step=30");
    await painted(page);
    const ink = await inkOf(page);
    assert.ok(ink.left > 0 && ink.bottom < ink.height, JSON.stringify(ink));
    await page.getByRole("button", { name: "Next step" }).click();
    await says(page, "h1", /step 31$/);
  });

  test(`${size}: the list follows the chosen fault, which stays in sight with its status`, async () => {
    const page = await view(manyFaults(), "", options);
    for (let count = 0; count < 20; count++) await page.keyboard.press("n");
    await says(page, "#count", /^20 of \d\d/);
    const isListed = await page.locator("#faults [aria-current=true]").evaluate((row) => {
      const list = row.closest("ol").getBoundingClientRect();
      const own = row.getBoundingClientRect();
      return own.top >= list.top - 1 && own.bottom <= list.bottom + 1;
    });
    assert.ok(isListed);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await page.locator("#faults [aria-current=true]").click();
    assert.ok((await showsWhole(page, "#stage")) && (await showsWhole(page, STATUS)));

    const status = await page.textContent(STATUS);
    await page.emulateMedia({ colorScheme: "dark" });
    await painted(page);
    assert.equal(await page.textContent(STATUS), status);
  });

  test(`${size}: a fault's letter lies over the selection`, async () => {
    const page = await view("carpet --from carpet-wrong.txt", "#fault=A", options);
    const redOnTop = await page.locator("#overlay").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, at) => at % 4 === 0 && red > 180 && data[at + 1] < 80 && data[at + 2] < 80 && data[at + 3] === 255);
    });
    assert.ok(redOnTop);
  });
}

test("the status gives a mark's text, and hidden findings stay hidden", async () => {
  await says(await view("carpet 200 --mark '50:100=the seam'", "#cell=50:100"), STATUS, /: the seam/);
  const page = await view("carpet --from carpet-wrong.txt --hide findings", "#cell=3:4");
  assert.doesNotMatch(await page.innerText("#viewer"), /Overlap|Next fault/);
});

test("a phone on its side has a large board, and every control", async () => {
  const page = await view("queens --size 6 --steps", "", { ...PHONE, viewport: { width: 844, height: 360 } });
  const ink = await inkOf(page);
  assert.ok(ink.right - ink.left > 2 * 220, JSON.stringify(ink));
  for (const selector of ["#play", "#forward", "#copy", "#jump input"]) assert.ok(await showsWhole(page, selector), selector);
});

test("in a small sandboxed frame the controls show, and Enter works", async () => {
  const name = basename(session.write("queens --size 6 --steps"));
  const page = await visitFile("frame.html", `<iframe src="${name}" width="640" height="420" sandbox="allow-scripts"></iframe>`, DESKTOP);
  const frame = page.frames()[1];
  await says(frame, "h1", /step 1$/);
  for (const selector of ["#play", "#forward", "#copy", "#stage"]) assert.ok(await showsWhole(frame, selector), selector);
  await goTo(frame, "d5");
  await says(frame, STATUS, /^d5/);
  await frame.click("#forward");
  await says(frame, "h1", /step 2$/);
});

test("the picture shows until the script has run, and early keys do no harm", async () => {
  const html = readFileSync(session.write("carpet 300"), "utf8");
  const blocked = await visitFile("blocked.html", html.replace("<meta", `<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><meta`));
  assert.ok((await blocked.locator("#still").boundingBox()).width > 600);

  const typist = `<script>const typing = () => { for (const key of "+n0") dispatchEvent(new KeyboardEvent("keydown", { key })); if (!document.querySelector("#board")?.ariaLabel) setTimeout(typing); }; typing();</script>`;
  const early = await visitFile("early.html", html.replace("<body>", `<body>${typist}`));
  await says(early, STATUS, /^Point at/);
  await painted(early);
  assert.equal(await early.locator("#still").count(), 0);
});

test("a formula in the heading is drawn, in the colour of its words and under the name of its source", async () => {
  const page = await view(String.raw`carpet 5 --title 'The $\frac{a}{b}$ cells' --subtitle 'costs $5'`);
  const formula = page.getByRole("img", { name: String.raw`\frac{a}{b}`, exact: true });
  const box = await formula.boundingBox();
  assert.ok(box.height > 1.3 * box.width && box.width > 5, JSON.stringify(box));
  assert.ok(await formula.evaluate((svg) => getComputedStyle(svg).fill === getComputedStyle(svg.parentElement).color));
  assert.equal(await page.textContent("h1"), "The  cells");
  assert.equal(await page.textContent("#heading p"), "costs $5");
});

test("in a small frame the board takes most of the room, and Go to and Copy fold away", async () => {
  const page = await view("queens 6 --steps --masks", "", { viewport: { width: 500, height: 450 } });
  const ink = await inkOf(page);
  assert.ok(ink.right - ink.left > 200 && ink.bottom - ink.top > 270, JSON.stringify(ink));
  assert.ok((await showsWhole(page, "#play")) && !(await page.isVisible("#copy")) && !(await page.isVisible("#jump input")));
  await page.click("#more");
  await page.click("#copy");
  assert.ok(await showsWhole(page, "#command"));
  await page.click("#more");
  await page.keyboard.press("/");
  await page.keyboard.type("d5\n");
  await says(page, STATUS, /^d5/);
  assert.ok(!(await page.isVisible("#jump input")));
});

test("a phone's buttons are 44 px", async () => {
  for (const viewport of [PHONE.viewport, { width: 844, height: 360 }]) {
    const page = await view("carpet --from carpet-wrong.txt", "", { ...PHONE, viewport });
    for (const button of await page.locator("button:visible").all()) {
      const { width, height } = await button.boundingBox();
      assert.ok(Math.min(width, height) >= 44, await button.innerText());
    }
  }
});

test("a chosen snake is typed over, tells its turns, and outlasts zoom and steps", async () => {
  const page = await view("carpet 70");
  const stage = await page.locator("#stage").boundingBox();
  await page.mouse.move(stage.x + stage.width / 2, stage.y + stage.height / 2);
  for (const snake of ["6", "7"]) await page.keyboard.type(`/${snake}\n`);
  await page.mouse.move(stage.x + stage.width / 2 + 9, stage.y + stage.height / 2);
  await page.keyboard.press("+");
  await painted(page);
  assert.match(await page.textContent(STATUS), /^Snake 7: .* It turns at \(4, 4\)\.$/);

  const steps = await view("carpet 9 --steps", "#step=5&snake=5");
  await steps.keyboard.press(",");
  await says(steps, STATUS, /^Snake 5 is not laid yet/);
  for (const key of "..") await steps.keyboard.press(key);
  await says(steps, STATUS, /^Snake 5: length 5/);
  await addressEndsWith(steps, "#step=6&snake=5");
});

test("Copy keeps a half's shade and a mark on a snake to come", async () => {
  const page = await view("carpet 40 --steps 30..32 --shade odd --mark snake:39", "#step=31&cell=18:18");
  await page.keyboard.press("+");
  const command = await copied(page);
  assert.match(command, /--shade odd --mark snake:39 --crop/);
  assert.equal(session.shell(command).status, 0);
});

test("a sheet keeps its panels' names under a title, and its page always has one", async () => {
  const sheet = (flags) => {
    session.shell(`kilim sheet ${flags} -o sheet.html carpet 4 --title Small + queens 4`);
    return session.open(join(session.folder, "sheet.html")).then(watched);
  };
  const titled = await sheet("--title Both");
  await says(titled, "h1", /^Both$/);
  await says(titled, "#heading p", /^\(a\) Small/);
  await titled.click("#forward");
  await says(titled, "#heading p", /^\(b\) Four queens/);
  assert.match(await (await sheet("")).title(), /Small/);
});

test("a mark's formula is set in the status line", async () => {
  const page = await view(String.raw`carpet 5 --mark '1:1=the $\frac{a}{b}$ cell'`, "#cell=1:1");
  assert.ok(await page.locator(STATUS).getByRole("img", { name: String.raw`\frac{a}{b}` }).isVisible());
  assert.doesNotMatch(await page.textContent(STATUS), /frac/);
});

test("a tree's node has a link, and Copy draws its board", async () => {
  const page = await view("queens 4 --tree --mark 2/=here", "#node=7");
  await says(page, STATUS, /^Step 7, a2/);
  await page.focus("#stage");
  for (const key of ["ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await addressEndsWith(page, "#node=7&cell=a2");
  assert.equal(await copied(page), "kilim queens 4 --steps 7 -o view.png");
  assert.equal(session.shell(await copied(page)).status, 0);
  await page.keyboard.press("Escape");
  assert.match(await copied(page), /--tree --mark/);
});

test("a user's states play with their captions, a square tells its value, and Copy draws one state", async () => {
  writeFileSync(join(session.folder, "states.txt"), "1 1 1 1 # start\n2 4 1 1 # better\n2 4 1 3\n");
  const page = await view("queens --states states.txt --values conflicts=Clashes", "#step=2&cell=c1");
  await says(page, "#heading", /better/);
  await says(page, STATUS, /^c1.*Clashes: 0\./);
  assert.match(await copied(page), /--steps 2/);
  assert.equal(session.shell(await copied(page)).status, 0);
  assert.ok(await page.isHidden("#faults"));
});

test("Play lays the moving board over the painted one, keeps the steps in time, and ends on the last", async () => {
  const page = await view("queens 4 --steps", "#step=5");
  const ink = await inkOf(page);
  await page.click("#play");
  await says(page, "h1", /step [67]$/);
  const { width } = await page.locator("#motion svg").boundingBox();
  assert.ok(Math.abs(width - (ink.right - ink.left)) < 8, `${width} over ${JSON.stringify(ink)}`);
  await page.locator("#motion svg").waitFor({ state: "detached" });
  await says(page, "h1", /step 8$/);
  assert.equal(await page.textContent("#play"), "Play");
});
