const words = document.body.dataset;
for (const block of document.querySelectorAll(".code")) {
  const button = block.querySelector("button");
  const code = block.querySelector("code");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = words.copied;
    } catch {
      // Some browsers keep the clipboard from a page that was opened as a file.
      getSelection().selectAllChildren(code);
      button.textContent = document.execCommand("copy") ? words.copied : words.selected;
    }
    setTimeout(() => (button.textContent = words.copy), 1500);
  });
}

// A browser would end a line inside a flag, after any of its dashes.
for (const code of document.querySelectorAll(".code code")) {
  const pieces = code.textContent.split(/(--[a-z][a-z-]*)/);
  const flag = (textContent) => Object.assign(document.createElement("span"), { className: "flag", textContent });
  code.replaceChildren(...pieces.map((piece, index) => (index % 2 === 1 ? flag(piece) : piece)));
}

// A long block is folded only here, so that without scripts all of it shows.
const FOLDED_LINES = 6;
const folding = new ResizeObserver((entries) => {
  for (const { target: code } of entries) {
    const lines = code.offsetHeight / parseFloat(getComputedStyle(code).lineHeight);
    const block = code.closest(".code");
    if (lines < FOLDED_LINES + 1.5 || block.querySelector(".more")) continue;
    const more = Object.assign(document.createElement("button"), { type: "button", className: "more", textContent: words.more });
    more.addEventListener("click", () => {
      block.classList.remove("folded");
      block.querySelector("button").focus({ preventScroll: true });
    });
    block.append(more);
    block.classList.add("folded");
  }
});
for (const code of document.querySelectorAll(".code code")) folding.observe(code);

// The enlarged picture has a place in the history, so that Back closes it.
const dialog = document.querySelector("dialog");
const frame = dialog.querySelector("div");
const pictures = [...document.querySelectorAll(".picture")];
function enlarge(index) {
  const picture = pictures[index].firstElementChild.cloneNode(true);
  // A figure for paper gives up its printed size.
  (picture.querySelector("img") ?? picture).style.removeProperty("width");
  frame.replaceChildren(picture);
  dialog.showModal();
  // The keys scroll what has the focus.
  frame.focus();
  frame.scrollTo(0, 0);
}
for (const [index, link] of pictures.entries()) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    enlarge(index);
    history.pushState({ enlarged: index }, "");
  });
}
dialog.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  if (!dialog.open && history.state?.enlarged !== undefined) history.back();
});
function followHistory() {
  if (pictures[history.state?.enlarged]) enlarge(history.state.enlarged);
  else dialog.close();
}
addEventListener("popstate", followHistory);
followHistory();
