// Whatever the figure and the view, the copied command runs and shows what the view shows.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { copied, middleOf, says, session, useSession, view, watched } from "./fixture.js";
import { SIZES, painted } from "./session.js";

useSession();

/** Shell lines that write `v.html`. */
const FIGURES = [
  "kilim carpet 7..10 --highlight 8,10 --mark 2/snake:6=six --shade 1:1 -o v.html",
  "kilim carpet 60 --origin 0 --mark snake:41=a --shade 3..9:4..20=b --arrow 1:1,25:50 --brace top:1..9=c --write row:20=x --shade falling:9:9 -o v.html",
  "kilim carpet 30 --steps --crop 2:12,1:28 --mark head:5 --mark 20/5:5=late -o v.html",
  "kilim carpet --from - --lang zh -o v.html < carpet-wrong.txt",
  "echo 3 9 24 | kilim solve carpet | kilim carpet --from - --highlight 9 -o v.html",
  "echo 70 | kilim solve carpet | sed '60s/^[0-9]* /36 /' | kilim carpet --from /dev/stdin -o v.html",
  "kilim queens --random --size 13 --top 3 --mark 2/c3=here --shade col:k -o v.html",
  "kilim queens --size 6 --steps --masks --mark 3/a6 --shade row:2 -o v.html",
  "kilim queens boards.txt --heat --mark d4,e5 -o v.html",
  "printf 'a4 c3\\nb4 d3 a2 c1\\n' | kilim queens --size 4 --from - --masks -o v.html",
  "kilim queens --size 4 --tree --steps -o v.html",
  "kilim queens --size 6 --place a6,c5 --place b6 --mark 2/b6=second -o v.html",
  "kilim queens --random --seed 1..3 -o v.html",
  "kilim carpet 8..10 --snakes 9,10 --style cells --shade odd -o v.html",
  "kilim carpet 30 --split --style arrows --track --mark even=half -o v.html",
  "kilim queens --size 5 --tree --mark 2/=node --mark 3/a5 -o v.html",
  "kilim queens --size 6 --place a6,c5 --place none --array --attacks -o v.html",
  "kilim sheet -o v.html --theme print carpet 9 --mark 1:1=a + carpet 7..8 + queens board.txt --shade d4",
];
const VIEWS = 4;

/** A seeded stream of numbers from 0 to 1. */
function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

async function viewOf(line, options) {
  const made = session.shell(`rm -f v.html; ${line}`);
  assert.ok(made.status <= 1, made.stderr);
  return watched(await session.open(join(session.folder, "v.html"), "", options));
}

/** Runs a copied command for an SVG, and gives the descriptions of what it draws. */
function drawnBy(command) {
  const run = session.shell(`rm -f view*.svg\n${command.replace(/(-o '?view(\{n\})?)\.png/, "$1.svg")}`);
  assert.ok(run.status <= 1, `${command}\n${run.stderr}`);
  return session.shell("grep -h '<desc>' view*.svg").stdout;
}

for (const [index, line] of FIGURES.entries()) {
  test(line, async () => {
    const random = seeded(1000 + index);
    const page = await viewOf(line, SIZES[index % 2][1]);
    for (let round = 0; round < VIEWS; round++) {
      for (let steps = Math.floor(random() * 3); round > 0 && steps >= 0; steps--) await page.keyboard.press(".");
      if (random() < 0.3) await page.keyboard.press("n");
      if (round > 0) {
        const [x, y] = await middleOf(page);
        await page.mouse.move(x + (random() - 0.5) * 250, y + (random() - 0.5) * 200);
        await page.mouse.wheel(0, -random() * 500);
      }
      const command = await copied(page);
      const drawn = drawnBy(command);
      // A panel that stands alone has no letter.
      const title = (await page.textContent("h1")).replace(/^\([a-z]\) /, "");
      assert.ok(drawn.includes(title), `${command}\nshows ${drawn}\nnot ${title}`);
    }
  });
}

test("a snake's mark stays in a crop, the others keep their accents, and the page names what is left out", async () => {
  const page = await view("carpet 60 --mark 1:60=far --mark snake:41=long --shade 21:5=near", "#cell=21:5");
  await page.keyboard.press("+");
  const command = await copied(page);
  assert.match(command, /--mark snake:41@2=long --shade 21:5@3=near --crop/);
  await says(page, "#omissions", /Left out.*1:60=far/);
  assert.match(drawnBy(command), /long.*near/);
});

test("a highlight keeps the snakes that the panel has", async () => {
  const page = await view("carpet 7..10 --highlight 8,10", "#case=9");
  assert.equal(await copied(page), "kilim carpet --highlight 8 9 -o view.png");
  await page.keyboard.press(",");
  await page.keyboard.press(",");
  await says(page, "#command", /^kilim carpet 7 -o view.png$/);
  await says(page, "#omissions", /--highlight/);
});

test("a chosen fault off the carpet is not cropped away", async () => {
  session.shell("echo 40 | kilim solve carpet | sed '2s/.*/22 30/' > stray");
  const page = await view("carpet --from stray");
  await page.getByRole("button", { name: /Outside|Off/ }).first().click();
  assert.doesNotMatch(await copied(page), /--crop/);
  await says(page, "#omissions", /off the carpet/);
});

test("piped text stays text in the command", async () => {
  writeFileSync(join(session.folder, "piped"), "# $(touch ran) `touch ran`\n1\t2\n3\t4\n");
  const page = await viewOf("kilim queens - -o v.html < piped");
  await painted(page);
  const command = await copied(page);
  assert.ok(command.includes(readFileSync(join(session.folder, "piped"), "utf8")), command);
  drawnBy(command);
  assert.equal(session.shell("test -e ran").status, 1);
});
