// Opens the editor, and works it as a user would.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { session, watched } from "./fixture.js";
import { DESKTOP } from "./session.js";

/** Runs in the page, to note where the last picture has its cells. */
function overhear() {
  const { fetch } = window;
  let asked = 0;
  window.fetch = async (route, options) => {
    if (route !== "draw") return fetch(route, options);
    const turn = ++asked;
    const response = await fetch(route, options);
    const picture = await response.clone().json();
    if (picture.panels?.length > 0 && turn > (window.picture?.turn ?? 0)) window.picture = { ...picture, turn };
    return response;
  };
}

export function write(name, text) {
  mkdirSync(dirname(join(session.folder, name)), { recursive: true });
  writeFileSync(join(session.folder, name), text);
}

export function read(name) {
  return readFileSync(join(session.folder, name), "utf8");
}

export async function edit(words, options = DESKTOP, within = ".") {
  const server = await session.serve(words, within);
  const page = watched(await session.visit(server.address, server.address, options, overhear));
  const button = (name) => page.getByRole("button", { name, exact: true });
  const drawn = () => page.waitForSelector("#paper[aria-busy=false]", { state: "attached" });

  /** The middle of a cell on the screen. Row or column 0 is where the labels stand. */
  const point = async ([row, column], panel = 0) => {
    await drawn();
    await page.locator("#stage").scrollIntoViewIfNeeded();
    const box = await page.locator("#paper").boundingBox();
    const { size, bands } = await page.evaluate((at) => ({ size: window.picture.size, bands: window.picture.panels[at].bands }), panel);
    const band = bands.findLast(({ window }) => window[1] <= Math.max(column, 1));
    const along = (line, first) => (line === 0 ? -12 : ((line - first + 0.5) * band.cell * box.width) / size[0]);
    return [box.x + (band.x * box.width) / size[0] + along(column, band.window[1]), box.y + (band.y * box.width) / size[0] + along(row, band.window[0])];
  };

  const user = {
    page,
    server,
    button,
    drawn,
    point,
    tool: (name) => page.getByRole("toolbar").getByRole("button", { name }).click(),
    click: async (cell, panel) => (options.hasTouch ? page.touchscreen.tap(...(await point(cell, panel))) : page.mouse.click(...(await point(cell, panel)))),
    async drag(from, to, panel) {
      const end = await point(to, panel);
      await page.mouse.move(...(await point(from, panel)));
      await page.mouse.down();
      await page.mouse.move(...end, { steps: 2 });
      await page.mouse.up();
    },
    /** Types in whatever has the focus, and presses Enter. */
    say: (text = "") => page.keyboard.type(`${text}\n`),
    async enter(command) {
      await page.getByRole("textbox", { name: "Command" }).fill(command);
      await page.keyboard.press("Enter");
    },
    async set(label, value) {
      const control = page.getByLabel(label, { exact: true }).and(page.locator("aside *")).last();
      if (typeof value === "boolean") return control.setChecked(value);
      if (await control.evaluate((element) => element.matches("select"))) return control.selectOption({ label: value });
      await control.fill(value);
      return control.blur();
    },
    /** The command is this one, but for its outputs and inputs, and kilim draws it. */
    async has(command) {
      const shown = async () => (await page.inputValue("#command")).replace(/ -o \S+| \d?<<'END[^]*/g, "");
      for (let tries = 0; tries < 100 && (await shown()) !== `kilim ${command}`; tries++) await page.waitForTimeout(100);
      assert.equal(await shown(), `kilim ${command}`);
      await drawn();
      assert.deepEqual(await page.locator("#alert .error").allInnerTexts(), []);
    },
    async shows(pattern) {
      await drawn();
      assert.match(await page.getAttribute("#figure", "alt"), pattern);
    },
    paste: (text) =>
      page.evaluate((pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", pasted);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      }, text),
    /** Drags a file over an element, and lets it go. */
    async drop(name, selector) {
      const { x, y } = await page.locator(selector).boundingBox();
      const devTools = await page.context().newCDPSession(page);
      const data = { items: [], files: [join(session.folder, name)], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"]) await devTools.send("Input.dispatchDragEvent", { type, x: x + 10, y: y + 10, data });
    },
    async copied() {
      await drawn();
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await button("Copy").click();
      return page.evaluate(async () => {
        for (let tries = 0; tries < 200 && !(await navigator.clipboard.readText()); tries++) await new Promise((done) => setTimeout(done, 20));
        return navigator.clipboard.readText();
      });
    },
    async download(format) {
      await button("Download").click();
      const [download] = await Promise.all([page.waitForEvent("download"), button(format).click()]).catch(async () => {
        assert.fail(`no ${format} of ${await page.inputValue("#command")}: ${await page.innerText("#alert")}`);
      });
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    /** The copied command is the one in the box, and run in bash it writes the download. */
    async copiesTheDownload(format) {
      const { name, bytes } = await user.download(format);
      const command = await user.copied();
      assert.equal(command, await page.inputValue("#command"));
      rmSync(join(session.folder, within, name), { force: true });
      const run = session.shell(`cd ${within} && ${command}`);
      // A wrong answer is drawn, and exits with 1.
      assert.ok(run.status <= 1, `${command}\n${run.stderr}`);
      assert.ok(bytes.equals(readFileSync(join(session.folder, within, name))), `${format}: ${command}`);
    },
  };
  await drawn();
  return user;
}
