// A moving SVG in Chromium, beside the frames that kilim samples from the same motion.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { session, useSession, watched } from "./fixture.js";

useSession();

/** The share of pixels in which two renderers' smoothed edges may differ much. */
const EDGES = 0.002;

function drawn(command, format) {
  const run = session.shell(`kilim ${command.replace(/^\w+/, `$& -o figure.${format}`)}`);
  assert.equal(run.status, 0, run.stderr);
  return readFileSync(join(session.folder, `figure.${format}`));
}

async function showing(html, options = {}) {
  const file = join(session.folder, "page.html");
  writeFileSync(file, `<!doctype html><body style="margin:0"><style>body>svg,img{display:block}</style>${html}`);
  const address = pathToFileURL(session.folder).href;
  return watched(await session.visit(pathToFileURL(file).href, address, { viewport: { width: 1500, height: 1100 }, ...options }));
}

/** Runs in the page: the share of pixels in which two frames differ much. */
async function difference(pictures) {
  const pixels = async ([base64, frameIndex]) => {
    const data = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const { image } = await new ImageDecoder({ data, type: "image/png" }).decode({ frameIndex });
    const canvas = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.displayWidth, image.displayHeight).data;
  };
  const [ours, theirs] = await Promise.all(pictures.map(pixels));
  let count = 0;
  for (let at = 0; at < ours.length; at += 4) {
    if ([0, 1, 2].some((channel) => !(Math.abs(ours[at + channel] - theirs[at + channel]) <= 90))) count++;
  }
  return count / (ours.length / 4);
}

async function unlike(page, selector, png, frame = 0) {
  const shot = await page.locator(selector).screenshot();
  return page.evaluate(difference, [[png.toString("base64"), frame], [shot.toString("base64"), 0]]);
}

/** When each frame of an APNG starts, and when the last ends, in milliseconds. */
function starts(apng) {
  const times = [0];
  for (let at = 8; at < apng.length; at += 12 + apng.readUInt32BE(at)) {
    if (apng.toString("latin1", at + 4, at + 8) === "fcTL") times.push(times.at(-1) + apng.readUInt16BE(at + 28));
  }
  return times;
}

for (const command of [
  "carpet 7 --track --animate --cell 40",
  "carpet 12 --crop 2:5,4:10 --animate --mark '3:5=$x^2$'",
  "carpet 6 --style cells --animate --theme dark",
  "queens 4 --random --animate",
  "sheet --animate --cell 24 queens 4 --steps + queens 4 --tree --steps 1..8",
]) {
  test(`the SVG and the frames of \`${command}\` are one motion`, async () => {
    const apng = drawn(command, "apng");
    const times = starts(apng);
    const page = await showing(drawn(command, "svg"));
    assert.equal(await page.evaluate(() => document.getAnimations()[0].effect.getTiming().duration), times.at(-1));
    const last = times.length - 2;
    for (const frame of [0, 0.13, 0.31, 0.52, 0.77, 1].map((share) => Math.round(share * last))) {
      await page.evaluate((time) => document.getAnimations().forEach((animation) => (animation.pause(), (animation.currentTime = time))), times[frame] + 0.4);
      const share = await unlike(page, "body>svg", apng, frame);
      assert.ok(share < EDGES, `frame ${frame}: ${share}`);
    }
    assert.ok((await unlike(page, "body>svg", apng, 0)) > 2 * EDGES, "the opening is another picture");
  });
}

test("with reduced motion it is the finished figure, in the page's scheme", async () => {
  const svg = drawn("carpet 9 --bare --animate --theme auto", "svg");
  for (const colorScheme of ["light", "dark"]) {
    const page = await showing(svg, { colorScheme, reducedMotion: "reduce" });
    assert.ok((await unlike(page, "body>svg", drawn(`carpet 9 --bare --theme ${colorScheme}`, "png"))) < EDGES, colorScheme);
  }
});

test("two figures in one page each follow its scheme", async () => {
  const commands = ["carpet 9 --crop 1:4,3:8 --cell 40 --mark 2:4=here", "queens board.csv --heat --cell 40"];
  const svgs = commands.map((command) => drawn(`${command} --theme auto`, "svg")).join("");
  for (const colorScheme of ["light", "dark"]) {
    const page = await showing(svgs, { colorScheme });
    for (const [index, command] of commands.entries()) {
      const share = await unlike(page, `body>svg:nth-of-type(${index + 1})`, drawn(`${command} --theme ${colorScheme}`, "png"));
      assert.ok(share < EDGES, `${command}, ${colorScheme}: ${share}`);
    }
  }
});
