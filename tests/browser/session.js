// Runs the built program in a folder of its own, and opens its pages in a browser.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const repository = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const program = resolve(process.env.KILIM ?? join(repository, "target/debug/kilim"));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const SIZES = [["desktop", DESKTOP], ["phone", PHONE]];

function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]).toString().trim();
  return chromium.launch({ executablePath });
}

export async function startSession(launch = launchChromium) {
  const folder = mkdtempSync(join(tmpdir(), "kilim-"));
  cpSync(join(repository, "examples/inputs"), folder, { recursive: true });
  const browser = await launch();
  const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
  let count = 0;

  /** Runs a shell line with `kilim` on the path. */
  const shell = (line) => spawnSync("bash", ["-c", line], { cwd: folder, env, encoding: "utf8", input: "" });

  /** Writes a viewer, and gives its path. */
  const write = (command) => {
    const name = `viewer${count++}.html`;
    const run = shell(`kilim ${command} -o ${name}`);
    if (run.status > 1) throw new Error(run.stderr);
    return join(folder, name);
  };

  /** `page.trouble` gathers errors, dialogs and requests for anything that does not start as `own` does. */
  const visit = async (address, own, options = DESKTOP, runsFirst = () => {}) => {
    const page = await (await browser.newContext(options)).newPage();
    page.setDefaultTimeout(20_000);
    page.trouble = [];
    page.on("pageerror", (error) => page.trouble.push(String(error)));
    page.on("dialog", (dialog) => (dialog.type() === "beforeunload" ? dialog.accept() : page.trouble.push("a dialog") && dialog.dismiss()));
    page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(own) || page.trouble.push(request.url()));
    await page.addInitScript(runsFirst);
    await page.goto(address);
    return page;
  };

  /** Opens a viewer. */
  const open = async (file, fragment = "", options = DESKTOP) => {
    const address = pathToFileURL(file).href;
    const page = await visit(address + fragment, address, options);
    if (options.javaScriptEnabled !== false) await page.waitForFunction(() => document.querySelector("#board").ariaLabel);
    return page;
  };

  const servers = [];
  /** Starts `kilim edit` in a folder of the session. */
  const serve = async (words, within = ".") => {
    const server = spawn("sh", ["-c", `exec kilim edit --no-open ${words}`], { cwd: join(folder, within), env, stdio: ["ignore", "pipe", "ignore"] });
    servers.push(server);
    const [address] = await once(createInterface(server.stdout), "line");
    return { address, pid: server.pid, stop: () => server.kill() };
  };

  const end = async () => {
    for (const server of servers) server.kill();
    await browser.close();
    rmSync(folder, { recursive: true });
  };
  return { folder, browser, shell, write, visit, open, serve, end };
}

/** Waits until all that was asked for is painted. */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), 200)));
}
