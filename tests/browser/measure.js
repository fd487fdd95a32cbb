// Prints the viewer's size and speed, and the pace of moving SVGs: KILIM=target/release/kilim node tests/browser/measure.js

import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { painted, startSession } from "./session.js";

const FRAMES = 90;
const MOVING_FRAMES = 1200;
/** In milliseconds: one and a half frames of a screen at 60 Hz. */
const LATE = 25;
const session = await startSession();
session.shell("echo 500 | kilim solve carpet | sed '400s/^[0-9]* /1 /' > wrong-500.txt");

/** The median and the longest time from one frame to the next, while an event comes in each. */
function frameTimes(page, gesture) {
  return page.evaluate(
    async ([gesture, frames]) => {
      const stage = document.querySelector("#stage");
      const times = [];
      stage.setPointerCapture = () => {};
      if (gesture === "pan") stage.dispatchEvent(new PointerEvent("pointerdown", { clientX: 600, clientY: 400 }));
      for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < frames; frame++) {
        if (gesture === "pan") stage.dispatchEvent(new PointerEvent("pointermove", { clientX: 600 - 4 * frame, clientY: 400 - frame }));
        else stage.dispatchEvent(new WheelEvent("wheel", { deltaY: -25, clientX: 700, clientY: 400, cancelable: true }));
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      times.sort((a, b) => a - b);
      return `${times[frames >> 1].toFixed(0)} / ${times.at(-1).toFixed(0)} ms`;
    },
    [gesture, FRAMES],
  );
}

console.log("| Figure | File | Opens in | Zoom, a frame | Pan, a frame |\n|---|---|---|---|---|");
for (const command of ["carpet 500", "carpet 2000", "carpet --from wrong-500.txt", "queens --random --size 128 --time-limit 1"]) {
  const file = session.write(command);
  const whole = await session.open(file);
  const opened = await whole.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(performance.now()))));
  await painted(whole);
  const zoom = await frameTimes(whole, "zoom");
  await whole.close();
  const close = await session.open(file, "#cell=100:120");
  await painted(close);
  const size = `${(statSync(file).size / 1e6).toFixed(2)} MB`;
  console.log(`| \`${command}\` | ${size} | ${opened.toFixed(0)} ms | ${zoom} | ${await frameTimes(close, "pan")} |`);
  await close.close();
}

console.log("\n| Moving SVG | A frame | Frames that came late |\n|---|---|---|");
for (const command of ["carpet 30", "queens 8"]) {
  session.shell(`kilim ${command} --animate -o moving.svg`);
  const address = pathToFileURL(join(session.folder, "moving.svg")).href;
  const page = await session.visit(address, address);
  const times = await page.evaluate(async (frames) => {
    const moments = [];
    while (moments.length <= frames) moments.push(await new Promise(requestAnimationFrame));
    return moments.slice(1).map((now, index) => now - moments[index]);
  }, MOVING_FRAMES);
  const late = times.filter((time) => time > LATE).length;
  console.log(`| \`${command}\` | ${times.sort((a, b) => a - b)[MOVING_FRAMES >> 1].toFixed(0)} ms | ${late} of ${MOVING_FRAMES} |`);
  await page.close();
}
await session.end();
