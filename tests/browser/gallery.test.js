// The gallery's index page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { addressEndsWith, session, showsWhole, useSession, watched } from "./fixture.js";
import { DESKTOP, SIZES, painted } from "./session.js";

useSession();

const MANIFEST = `
formats = ["svg"]
[[figure]]
name = "wide"
command = "carpet 40 --cell 40"
[[figure]]
name = "paper"
command = "carpet 9 --preset paper"
[[figure]]
name = "clear"
command = "carpet 5 --transparent"
[[figure]]
name = "night"
command = "carpet 5 --transparent --theme dark"
[[figure]]
name = "long"
command = "queens -"
input = '''
${"1 2 3 4 5 6 7 8 9 10 11 12\n".repeat(12)}'''
`;

async function gallery(options, manifest = MANIFEST) {
  writeFileSync(join(session.folder, "figures.toml"), manifest);
  const built = session.shell("kilim gallery figures.toml --out site");
  assert.equal(built.status, 0, built.stderr);
  const folder = pathToFileURL(join(session.folder, "site")).href;
  return watched(await session.visit(`${folder}/index.html`, folder, options));
}

for (const [size, options] of SIZES) {
  test(`${size}: the keys scroll the enlarged picture, and Back closes it`, async () => {
    const page = await gallery(options);
    await page.focus("#wide .picture");
    const ring = await page.locator("#wide .picture").evaluate((link) => getComputedStyle(link).outlineOffset);
    assert.ok(parseFloat(ring) <= -3, ring);
    await page.keyboard.press("Enter");
    await page.locator("dialog img").evaluate((image) => image.decode());
    const before = await page.evaluate(() => scrollY);
    for (const key of ["ArrowRight", "PageDown"]) await page.keyboard.press(key);
    await page.waitForFunction(() => document.querySelector("dialog div").scrollLeft > 0 && document.querySelector("dialog div").scrollTop > 0);
    assert.equal(await page.evaluate(() => scrollY), before);

    await page.goBack();
    await page.locator("dialog").waitFor({ state: "hidden" });
    await addressEndsWith(page, "index.html");
    // Closing it in another way leaves no entry behind for Back to stop at.
    await page.click("#wide .picture");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => history.state === null);
  });

  test(`${size}: figures show at their size and on their ground, and a long command unfolds`, async () => {
    const page = await gallery({ ...options, colorScheme: "dark" });
    const paper = await page.locator("#paper img").boundingBox();
    assert.ok(Math.abs(paper.width - (85 / 25.4) * 96) < 1, `${paper.width} px`);
    const ground = (name) => page.locator(`#${name} img`).evaluate((image) => getComputedStyle(image).backgroundColor);
    assert.deepEqual([await ground("clear"), await ground("night")], ["rgb(255, 255, 255)", "rgb(13, 17, 23)"]);

    await painted(page);
    assert.equal(await page.locator("#paper").getByRole("button", { name: "Show all" }).count(), 0);
    const isCut = () => page.locator("#long pre").first().evaluate((block) => block.scrollHeight > block.clientHeight);
    assert.ok(await isCut());
    await page.locator("#long").getByRole("button", { name: "Show all" }).click();
    assert.ok(!(await isCut()));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("no line ends inside a flag, at any width", async () => {
  const page = await gallery();
  const broken = await page.locator("#night code").first().evaluate((code) => {
    const widths = Array.from({ length: 40 }, (_, step) => 15 + step);
    return widths.filter((width) => {
      code.style.width = `${width}ch`;
      return [...code.querySelectorAll(".flag")].some((flag) => flag.getClientRects().length > 1);
    });
  });
  assert.deepEqual(broken, []);
  assert.deepEqual(await page.locator("#night .flag").allTextContents(), ["--transparent", "--theme"]);
  assert.equal(await page.locator("#night code").first().textContent(), "kilim carpet 5 --transparent --theme dark -o night.svg");
});

for (const [size, options] of SIZES) {
  test(`${size}: the overview fits the first screen, and leads to the cards`, async () => {
    const figures = Array.from({ length: 60 }, (_, index) => `[[figure]]\nname = "c${index}"\ncommand = "carpet ${1 + (index % 12)}"\n`);
    const page = await gallery(options, `formats = ["svg"]\n${figures.join("")}`);
    assert.ok((await showsWhole(page, ".overview")) && (await showsWhole(page, ".overview a:last-child")));
    await page.locator(".overview").getByRole("link", { name: "c58" }).click();
    assert.ok(await showsWhole(page, "#c58 .picture"));
  });
}

test("a card's command makes the picture that is shown, in either mode", async () => {
  const page = await gallery(DESKTOP, 'formats = ["svg"]\nthemes = ["light", "dark"]\n[[figure]]\nname = "a"\ncommand = "carpet 5"');
  const command = () => page.locator("#a code:visible").first().textContent();
  assert.equal(await command(), "kilim carpet 5 -o a.svg");
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await command(), "kilim carpet 5 --theme dark -o a-dark.svg");
});
