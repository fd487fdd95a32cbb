// Prints the time from an edit to the painted picture, and the page's memory over a thousand edits:
// KILIM=target/release/kilim node tests/browser/measure-editor.js

import { startSession } from "./session.js";

const ROUNDS = 21;
const EDITS = 1000;
const session = await startSession();
const { address } = await session.serve("carpet 9");
const page = await session.visit(address, address);
await page.waitForSelector("#figure[src]");

/** Enters the command with a new title each time, and gives the milliseconds until each was on the screen. */
function edit(command, count) {
  return page.evaluate(
    async ([command, count]) => {
      const box = document.querySelector("#command");
      const image = document.querySelector("#figure");
      const times = [];
      while (times.length < count) {
        const start = performance.now();
        const loaded = new Promise((done) => image.addEventListener("load", done, { once: true }));
        box.value = `${command} --title 'Edit at ${start}'`;
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        await loaded;
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b);
    },
    [command, count],
  );
}

console.log("| Figure | Edit to painted picture | The slowest |\n|---|---|---|");
for (const command of ["carpet 9", "carpet 9 --steps", "carpet 30 --cell 32", "queens --random --seed 7", "queens --size 4 --tree", "carpet 500"]) {
  const times = await edit(command, ROUNDS);
  console.log(`| \`${command}\` | ${times[ROUNDS >> 1].toFixed(0)} ms | ${times.at(-1).toFixed(0)} ms |`);
}

console.log("\n| Edits | The script's memory | Nodes |\n|---|---|---|");
const devtools = await page.context().newCDPSession(page);
for (let done = EDITS / 4; done <= EDITS; done += EDITS / 4) {
  await edit("carpet 9", EDITS / 4);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes } = await devtools.send("Memory.getDOMCounters");
  console.log(`| ${done} | ${(usedSize / 2 ** 20).toFixed(1)} MiB | ${nodes} |`);
}
await session.end();
