import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { copied, cropOf, middleOf, says, session, useSession, view, watched } from "./fixture.js";
import { DESKTOP, PHONE, painted } from "./session.js";

useSession();

test("the board is the PNG's, marks included", async () => {
  for (const [command, rows] of [
    ["carpet 9 --shade snake:4 --arrow 1:1,1:5 --mark tail:4", 5],
    ["queens board.txt --heat --write a1=x", 8],
    ["carpet --from carpet-wrong.txt", 4],
  ]) {
    const page = await view(`${command} --bare`);
    // The board is fitted with cells of a whole number of pixels, which the PNG then gets too.
    const [left, top, width, height] = await page.evaluate(() => {
      const canvas = document.querySelector("#board");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const box = [canvas.width, canvas.height, 0, 0];
      for (let at = 0; at < data.length / 4; at++) {
        const [x, y] = [at % canvas.width, Math.floor(at / canvas.width)];
        // A badge's halo, in the page's white, reaches past the board.
        const isInk = data[4 * at + 3] > 127 && Math.min(...data.subarray(4 * at, 4 * at + 3)) < 250;
        if (isInk) box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
      }
      return [box[0], box[1], box[2] - box[0], box[3] - box[1]];
    });
    const cell = Math.round(height / rows);
    assert.equal(session.shell(`kilim ${command} --bare --cell ${cell} -o still.png`).status, 0);
    const png = readFileSync(join(session.folder, "still.png")).toString("base64");
    const unlike = await page.evaluate(
      async ([png, left, top, width, height]) => {
        const pixels = (source, x, y) => {
          const context = new OffscreenCanvas(width, height).getContext("2d");
          context.fillStyle = "#fff";
          context.fillRect(0, 0, width, height);
          context.drawImage(source, -x, -y);
          return context.getImageData(0, 0, width, height).data;
        };
        const still = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
        await still.decode();
        const [ours, theirs] = [pixels(document.querySelector("#board"), left, top), pixels(still, 0, 0)];
        return ours.filter((value, at) => Math.abs(value - theirs[at]) > 96).length / ours.length;
      },
      [png, left, top, width, height],
    );
    assert.ok(unlike < 0.001, `${command}: ${unlike}`);
  }
});

test("pointing names a cell as the axes do, and tells of its snake or its attackers", async () => {
  const carpet = await view("carpet 9 --coords 0");
  await carpet.mouse.move(...(await middleOf(carpet)));
  await says(carpet, "[role=status]", /^\(2, 4\).*Snake 9: length 9, 1 turn, on line 10/);
  const board = await view("queens board.txt --place a8,h5", "#cell=d5");
  await says(board, "[role=status]", /^d5.*Weight 78\. Attacked by a8, h5\./);
  await board.focus("#stage");
  await board.keyboard.press("ArrowUp");
  await says(board, "[role=status]", /^d6.*No queen attacks it/);
});

test("the box and the fragment jump to a snake or a cell", async () => {
  const page = await view("carpet 500", "#cell=120:400");
  const [top, bottom, left, right] = await cropOf(page);
  assert.ok(Math.abs(top + bottom - 240) <= 1 && Math.abs(left + right - 800) <= 1 && right - left < 40);
  await page.fill("#jump input", "6");
  await page.press("#jump input", "Enter");
  await says(page, "[role=status]", /^Snake 6: length 6, 4 turns/);
  assert.equal((await cropOf(page))[0], 1);
  await page.fill("#jump input", "501");
  await page.press("#jump input", "Enter");
  await says(page, "[role=status]", /no snake or cell “501”/);
  await page.evaluate(() => (location.hash = "#snake=499"));
  await says(page, "[role=status]", /^Snake 499/);
  await says(await view("carpet 7..10", "#snake=9"), "h1", /N = 9/);
});

test("the wheel zooms, a drag pans, and the copied command draws that view", async () => {
  const page = await view("carpet 200 --title 'a {n} b' --mark 1:1=far --mark 50:100=near --shade row:50");
  assert.equal(await copied(page), "kilim carpet 200 --title 'a {n} b' --mark 1:1=far --mark 50:100=near --shade row:50 -o view.png");
  const [x, y] = await middleOf(page);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -800);
  await painted(page);
  const zoomed = await cropOf(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 4 });
  await page.mouse.up();
  const panned = await cropOf(page);
  assert.ok(zoomed[3] - zoomed[2] < 60 && panned[2] > zoomed[2] && panned[0] === zoomed[0]);
  const command = await copied(page);
  assert.ok(command.includes("near") && command.includes("row:50") && !command.includes("far"), command);
  assert.equal(session.shell(command).status, 0);
  await page.keyboard.press("0");
  assert.equal(await cropOf(page), undefined);
});

test("next and previous walk through the faults and on into other cases", async () => {
  writeFileSync(join(session.folder, "in"), "2\n1\n3\n");
  writeFileSync(join(session.folder, "out"), "1 3\n1 1\n1 1 1 2\n1 1\n1 1\n2 3\n1 1\n1 2 1 3\n2 1 2 2 2 3\n");
  const page = await view("check carpet in out", "#fault=B");
  await says(page, "[role=status]", /^Uncovered/);
  await page.click("#next");
  await says(page, "[role=status]", /^Wrong parity/);
  await says(page, "#heading p", /^Case 3/);
  assert.match(await copied(page), /--case 3/);
  await page.click("#previous");
  await says(page, "[role=status]", /^Uncovered/);
  await page.click("#faults li:first-child button");
  await says(page, "[role=status]", /^Overlap: Snakes 1 and 2/);
});

test("a fault far into the largest answer is found", async () => {
  session.shell("echo 500 | kilim solve carpet | sed '400s/^[0-9]* /1 /' > large");
  const page = await view("carpet --from large");
  await page.click("#next");
  await says(page, "[role=status]", /Snake 399/);
  assert.equal(session.shell(await copied(page)).status, 0);
});

test("steps have a slider, arrow keys, play and pause", async () => {
  const page = await view("queens --size 4 --steps --delay 20", "#step=5");
  assert.equal(await page.inputValue("input[type=range]"), "5");
  await page.keyboard.press("ArrowLeft");
  await says(page, "h1", /step 4$/);
  assert.equal(await copied(page), "kilim queens --size 4 --steps 4 -o view.png");
  await page.click("#play");
  await says(page, "h1", /step 8$/);
  await says(page, "#play", /^Play$/);
  await page.press("input[type=range]", "Home");
  await says(page, "h1", /step 1$/);
});

test("on a phone it fits the screen, and answers to a tap and a pinch", async () => {
  const page = await view("carpet 60", "", PHONE);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const [x, y] = await middleOf(page);
  await page.touchscreen.tap(x, y);
  await says(page, "[role=status]", /Snake \d+: length/);
  const touch = await page.context().newCDPSession(page);
  const fingers = (apart) => [-1, 1].map((side) => ({ x: x + side * apart, y, id: side + 1 }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
  for (const apart of [40, 60, 80]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await painted(page);
  const [, , left, right] = await cropOf(page);
  assert.ok(right - left < 25, `${left} to ${right}`);
});

test("it follows dark mode unless a theme was chosen, and speaks the figure's language", async () => {
  const ground = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const page = await view("carpet 5 --lang zh", "#snake=3", { ...DESKTOP, colorScheme: "dark" });
  assert.equal(await ground(page), "rgb(13, 17, 23)");
  await says(page, "[role=status]", /^(蛇 3|第 3 条蛇)/);
  assert.doesNotMatch(await page.innerText("#viewer"), /[A-Za-z]{3}/);
  const dark = await page.locator("#board").screenshot();
  await page.emulateMedia({ colorScheme: "light" });
  await painted(page);
  assert.ok(!dark.equals(await page.locator("#board").screenshot()));
  assert.equal(await ground(await view("carpet 5 --theme light", "", { ...DESKTOP, colorScheme: "dark" })), "rgb(255, 255, 255)");
});

test("words stay text, and without scripts the figure still shows", async () => {
  const attack = "<img src=x onerror=alert(1)></script>";
  writeFileSync(join(session.folder, "evil"), `1 3\n1 1\n1 2 ${attack.replaceAll(" ", "/")}\n`);
  const page = await view(`carpet --from evil --title '${attack}' --mark '1:1=${attack}'`);
  assert.equal(await page.textContent("h1"), attack);
  await says(page, "#faults ol", /<img/);
  const plain = watched(await session.open(session.write("carpet 9"), "", { ...DESKTOP, javaScriptEnabled: false }));
  assert.ok((await plain.locator("#still").boundingBox()).width > 600);
});
