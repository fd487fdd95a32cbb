// The editor with a manifest: saving, following the disk, and losing nothing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { edit, read, write } from "./editing.js";
import { says, session, useSession } from "./fixture.js";
import { DESKTOP } from "./session.js";

useSession();

const MANIFEST = `# Mine.
formats = ["svg"]
flags = "--cell 30"

[[figure]]
name = "a"   # the first
command = "kilim carpet 9"

[[figure]]
name = "b"
command = 'queens b.txt'
`;

async function editManifest(folder) {
  write(`${folder}/m.toml`, MANIFEST);
  write(`${folder}/b.txt`, "77 1\n1 1\n");
  return edit(`${folder}/m.toml`);
}

async function save(user) {
  await user.button("Save").click();
  await user.drawn();
  await says(user.page, "#where", /saved and built/);
}

test("figures are added, duplicated, renamed, moved and deleted, and Save builds them", async () => {
  const user = await editManifest("list");
  await user.page.locator("nav img").nth(1).waitFor();
  await user.button("Duplicate").click();
  await user.set("Name", "five");
  await user.set("Snakes", "5");
  await user.set("Caption", "Five snakes.");
  await user.button("Move later").click();
  await user.button("New figure").click();
  await user.button("b").click();
  await user.button("Delete").click();
  await user.drawn();
  assert.deepEqual(await user.page.locator("nav .name").allInnerTexts(), ["a", "five", "carpet"]);
  await user.button("Undo").click();
  await says(user.page, "#where", /not saved/);
  await save(user);
  const added = `
[[figure]]
name = "five"
command = "kilim carpet 5"
caption = "Five snakes."

[[figure]]
name = "carpet"
command = "carpet 9"
`;
  assert.equal(read("list/m.toml"), MANIFEST + added);
  assert.equal(session.shell("kilim gallery list/m.toml --check").status, 0);
  await user.button("Undo").click();
  await save(user);
  assert.doesNotMatch(read("list/m.toml"), /"carpet"/);
});

test("Download and the copied command give the gallery's bytes, and the snippets name its file", async () => {
  const user = await editManifest("out");
  await save(user);
  const command = await user.copied();
  assert.equal(command, "kilim carpet 9 --cell 30 -o a.svg");
  session.shell(command);
  await user.button("Download").click();
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.button("svg").click()]);
  assert.equal(download.suggestedFilename(), "a.svg");
  assert.equal(readFileSync(await download.path(), "utf8"), read("out/a.svg"));
  assert.equal(read("a.svg"), read("out/a.svg"));
  await user.button("Snippets").click();
  await says(user.page, "#pasteable", /!\[Snake carpet.*\]\(a\.svg\)/);
});

test("the page follows the manifest and the inputs, but never over an unsaved edit", async () => {
  const user = await editManifest("follow");
  await user.button("b").click();
  write("follow/b.txt", "1 2 3\n4 5 6\n7 8 9\n");
  await user.page.waitForSelector("#figure[alt*='Three']");
  write("follow/m.toml", "[[figure");
  await says(user.page, "[role=alert]", /m\.toml:1/);
  write("follow/m.toml", MANIFEST.replace("b.txt", "4"));
  await user.has("queens 4 --cell 30");

  await user.enter("queens 5");
  await user.drawn();
  const theirs = MANIFEST.replace("b.txt", "6");
  write("follow/m.toml", theirs);
  await user.button("Save").click();
  await says(user.page, "[role=alert]", /On this page: queens 5\sIn the file: queens 6/);
  assert.equal(read("follow/m.toml"), theirs);
  await user.button("Take the file's").click();
  await user.has("queens 6 --cell 30");
});

test("without a manifest Save asks for a name, and a pasted board is saved as the input", async () => {
  write("new/notes.txt", "");
  const user = await edit("", DESKTOP, "new");
  await user.paste("1 2\n3 4");
  await user.has("queens -");
  await user.page.keyboard.press("Control+s");
  assert.equal(await user.page.getByLabel("File name").inputValue(), "gallery.toml");
  await user.say();
  await says(user.page, "#where", /^gallery.toml · saved and built/);
  assert.equal(read("new/gallery.toml"), `[[figure]]\nname = "queens"\ncommand = "queens -"\ninput = '''\n1 2\n3 4\n'''\n`);
  assert.ok(readFileSync(join(session.folder, "new/queens.png")).length > 0);
});

test("unsaved work outlasts a bad command, a reload and the server", async () => {
  const user = await edit("carpet 9");
  const { page } = user;
  const warns = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await warns(), false);
  await user.enter("carpet 6");
  await user.drawn();
  await user.enter("carpet 6 --highlight 7");
  await says(page, "[role=alert]", /no snake 7/);
  await user.shows(/N = 6/);
  assert.equal(await page.getAttribute("#figure", "class"), "stale");
  assert.equal(await warns(), true);

  await user.button("Copy").click();
  await says(page, "[role=alert]", /not copied/);

  await page.fill("#command", "kilim carpet 6 --title half");
  await page.reload();
  await says(page, "[role=alert]", /no snake 7/);
  assert.equal(await page.inputValue("#command"), "kilim carpet 6 --title half");
  await page.keyboard.press("Escape");
  await user.button("Undo").click();
  await user.has("carpet 6");
  user.server.stop();
  await says(page, "[role=alert]", /server has stopped/);
  assert.equal(await user.copied(), "kilim carpet 6");
});

test("a long search shows its progress, and the next edit ends it", async () => {
  const user = await edit("carpet 3");
  await user.enter("queens --random --size 100");
  await says(user.page, "[role=status]", /Searching for \d+ s/);
  await user.enter("carpet 4");
  await user.shows(/N = 4/);
});
