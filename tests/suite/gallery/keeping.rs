//! A gallery never destroys bytes that it did not write, and never calls a stale figure a success.

use std::fs;
use std::process::Stdio;

use crate::support::sandbox::{Sandbox, eventually};

const A: &str = "gallery a.toml --out site";
const B: &str = "gallery b.toml --out site";
const LEDGER: &str = "site/.kilim-ledger.json";

pub fn manifest(head: &str, figures: &[(&str, &str)]) -> String {
    let table = |(name, command): &(&str, &str)| {
        format!("[[figure]]\nname = '{name}'\ncommand = '''{command} '''\n")
    };
    format!("{head}\n{}", figures.iter().map(table).collect::<String>())
}

pub fn svgs(figures: &[(&str, &str)]) -> String {
    manifest("formats = ['svg']", figures)
}

fn built() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", svgs(&[("a", "carpet 3"), ("same", "carpet 2")]));
    sandbox.ok(A);
    sandbox
}

/// The visible files but for the pages.
pub fn figures(sandbox: &Sandbox, folder: &str) -> String {
    let mut names = sandbox.list(folder);
    names.retain(|name| !name.starts_with('.') && name != "README.md" && name != "index.html");
    names.join(" ")
}

#[test]
fn every_edit_is_kept_under_a_name_of_its_own() {
    let sandbox = built();
    let drawn = sandbox.read("site/a.svg");
    for edit in ["first", "second"] {
        sandbox.write("site/a.svg", edit);
        assert!(sandbox.ok(A).err.contains("a.svg` was changed since kilim wrote it"));
    }
    assert_eq!(
        sandbox.text("site/a.kept-1.svg") + &sandbox.text("site/a.kept-2.svg"),
        "firstsecond"
    );
    assert!(sandbox.read("site/a.svg") == drawn);
    sandbox.write("site/a.svg", "third");
    sandbox.write("a.toml", svgs(&[("same", "carpet 2")]));
    assert!(sandbox.ok(A).err.contains("stays as it was changed"));
    assert_eq!(sandbox.text("site/a.svg"), "third");
}

#[test]
fn a_page_without_the_line_is_the_users_even_with_force() {
    let sandbox = built();
    let edited = sandbox.text("site/index.html") + "<p>Mine";
    sandbox.write("site/index.html", &edited);
    sandbox.write("site/README.md", "# Mine");
    for flag in ["", "--force", "--check"] {
        sandbox.ok(&format!("{A} {flag}"));
        assert_eq!(sandbox.text("site/README.md"), "# Mine");
    }
    assert_eq!(sandbox.text("site/index.kept-1.html"), edited);
}

#[test]
fn manifests_share_a_folder_and_the_first_keeps_the_pages() {
    let sandbox = built();
    let page = sandbox.text("site/index.html");
    sandbox.write("b.toml", svgs(&[("b", "carpet 4"), ("same", "carpet 2")]));
    assert!(sandbox.ok(B).err.contains("index.html` belongs to `a.toml`"));
    sandbox.write("b.toml", svgs(&[("c", "carpet 4")]));
    sandbox.ok(B);
    sandbox.ok("gallery --out site --only carpet-odd");
    assert_eq!(figures(&sandbox, "site"), "a.svg c.svg carpet-odd.svg same.svg");
    assert_eq!(sandbox.text("site/index.html"), page);
    sandbox.write("b.toml", svgs(&[("c", "carpet 4"), ("a", "carpet 4")]));
    sandbox.refuses(B, "a.svg` is in the way, and written by `a.toml`");
    sandbox.ok(&format!("{A} --check"));
    sandbox.ok(&format!("{B} --force"));
    assert!(sandbox.ok(B).err.ends_with("0 files written\nto see them, open site/index.html\n"));
    assert!(sandbox.run(A).exits(2).err.contains("index.html` belongs to `b.toml`"));
    assert_eq!(sandbox.text("site/index.kept-1.html"), page);
}

#[test]
fn piped_manifests_are_told_apart_by_their_figures() {
    let sandbox = Sandbox::new();
    let pipe = |figures| sandbox.pipe(&svgs(figures), "gallery - --out site").exits(0);
    pipe(&[("a", "carpet 2"), ("b", "carpet 2")]);
    pipe(&[("c", "carpet 2")]);
    pipe(&[("b", "carpet 3")]);
    assert_eq!(figures(&sandbox, "site"), "b.svg c.svg");
}

#[test]
fn a_manifest_stays_the_owner_when_it_is_cloned_or_renamed() {
    let sandbox = built();
    for name in ["site/a.svg", "site/same.svg", "site/index.html", "site/README.md", LEDGER] {
        sandbox.write(&format!("clone/{name}"), sandbox.read(name));
    }
    sandbox.write("clone/a.toml", svgs(&[("b", "carpet 3"), ("c", "carpet 2")]));
    sandbox.ok("gallery clone/site/../a.toml --out ./clone/site");
    assert_eq!(figures(&sandbox, "clone/site"), "b.svg c.svg");
    fs::remove_file(sandbox.path("a.toml")).unwrap();
    sandbox.write("b.toml", svgs(&[("a", "carpet 4")]));
    assert!(sandbox.ok(B).err.starts_with("site: 1 figure"));
    assert_eq!(figures(&sandbox, "site"), "a.svg");
}

#[test]
fn a_failure_or_a_manifest_without_figures_removes_nothing() {
    let sandbox = built();
    let page = sandbox.text("site/README.md");
    sandbox.write("a.toml", "# all comments");
    assert!(sandbox.ok(A).err.contains("has no figure"));
    assert_eq!(sandbox.text("site/README.md"), page);
    sandbox.write("a.toml", svgs(&[("z", "queens typo.txt")]));
    sandbox.refuses(A, "typo.txt");
    assert_eq!(figures(&sandbox, "site"), "a.svg same.svg");
    sandbox.write("a.toml", svgs(&[("z", "carpet 2")]));
    sandbox.ok(A);
    assert_eq!(figures(&sandbox, "site"), "z.svg");
}

#[test]
fn without_a_ledger_equal_files_are_adopted_and_others_need_force() {
    let sandbox = built();
    let ledger = sandbox.text(LEDGER);
    let old = sandbox.read("site/a.svg");
    fs::remove_file(sandbox.path(LEDGER)).unwrap();
    assert_eq!(
        sandbox.ok(A).err,
        "site: 2 figures, 2 drawn, 0 unchanged, 0 files written\nto see them, open site/index.html\n"
    );
    assert_eq!(sandbox.text(LEDGER), ledger);
    sandbox.write(LEDGER, format!("<<<<<<< HEAD\n{ledger}"));
    sandbox.write("a.toml", svgs(&[("a", "carpet 4"), ("same", "carpet 2")]));
    for _ in 0..2 {
        let err = sandbox.run(A).exits(2).err;
        assert!(err.contains("figure `a`") && err.contains("--force") && !err.contains("same"));
    }
    sandbox.ok(&format!("{A} --force"));
    sandbox.ok(&format!("{A} --check"));
    assert!(sandbox.read("site/a.kept-1.svg") == old);
}

#[test]
fn force_never_takes_a_figures_own_input() {
    let sandbox = Sandbox::new();
    let board = sandbox.read("board.txt");
    sandbox.write("a.toml", manifest("formats = ['txt']", &[("board", "queens board.txt")]));
    sandbox.refuses("gallery a.toml --force", "both an input and an output");
    assert_eq!(sandbox.read("board.txt"), board);
}

#[test]
fn a_checkout_with_crlf_is_not_stale() {
    let sandbox = Sandbox::new();
    let figures = [("a", "queens board.txt"), ("b", "queens \\\n - --title 'b\nc'")];
    let text = manifest("formats = ['svg', 'txt', 'json']", &figures);
    sandbox.write("a.toml", text + "input = '''\n1 2\n3 4\n'''\ncaption = '''\nd\ne'''\n");
    sandbox.ok(A);
    let site = sandbox.list("site").into_iter().map(|name| format!("site/{name}"));
    for name in site.chain(["a.toml".into(), "board.txt".into()]) {
        sandbox.write(&name, sandbox.text(&name).replace('\n', "\r\n"));
    }
    sandbox.ok(&format!("{A} --check"));
    assert!(
        sandbox.ok(A).err.ends_with(
            "0 drawn, 2 unchanged, 0 files written\nto see them, open site/index.html\n"
        )
    );
    sandbox.write("a.toml", svgs(&[("a", "carpet 2")]));
    assert!(!sandbox.ok(A).err.contains("warning"));
}

#[test]
fn another_build_redraws_and_changes_one_line_of_the_ledger() {
    let sandbox = built();
    let ledger = sandbox.text(LEDGER);
    assert_eq!(ledger.matches(env!("KILIM_BUILD_ID")).count(), 1);
    sandbox.write(LEDGER, ledger.replace(env!("KILIM_BUILD_ID"), "another"));
    sandbox.ok(&format!("{A} --check"));
    sandbox.ok(&format!("{A} --only a"));
    assert!(sandbox.ok(A).err.contains("1 drawn, 1 unchanged, 0 files written"));
    assert_eq!(sandbox.text(LEDGER), ledger);
}

#[test]
fn a_ledger_of_version_1_goes_to_the_manifest_that_shares_a_figure() {
    let sandbox = Sandbox::new();
    sandbox.write(LEDGER, include_str!("../../stored/ledger-1.json"));
    sandbox.write("site/old.txt", "1\n");
    sandbox.write("b.toml", manifest("index = false\nformats = ['svg']", &[("b", "carpet 2")]));
    sandbox.ok(B);
    assert_eq!(figures(&sandbox, "site"), "b.svg old.txt");
    assert!(sandbox.text(LEDGER).contains(r#""version": 2"#));
    sandbox.write("a.toml", svgs(&[("old", "carpet 2")]));
    assert!(!sandbox.ok(A).err.contains("warning"));
    assert_eq!(figures(&sandbox, "site"), "b.svg old.svg");
}

/// This file is as version 2 stored it, and must never be edited.
#[test]
fn a_ledger_of_version_2_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write(LEDGER, include_str!("../../stored/ledger-2.json"));
    ["site/a1.txt", "site/b.txt"].iter().for_each(|name| sandbox.write(name, "1\n"));
    sandbox.write("a.toml", svgs(&[("new", "carpet 2")]));
    assert!(!sandbox.ok(A).err.contains("warning"));
    assert_eq!(figures(&sandbox, "site"), "b.txt new.svg");
    assert!(sandbox.text(LEDGER).contains(r#""print_width": 8500"#));
}

fn many(extra: i32) -> String {
    let table = |n| format!("[[figure]]\nname = 'c{n}'\ncommand = 'carpet {}'\n", n % 9 + extra);
    format!("formats = ['svg']\n{}", (0..150).map(table).collect::<String>())
}

#[test]
fn a_killed_first_build_has_only_a_journal_and_still_owns_its_files() {
    let sandbox = Sandbox::new();
    // Reading this pipe holds the last figure up, so the build cannot end before it is killed.
    let waits = cfg!(unix) && sandbox.shell("mkfifo never").code == Some(0);
    sandbox.write("a.toml", many(1) + &manifest("", &[("z", "queens never")]));
    let mut child = sandbox.command(A).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.list("site").len() > 9);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(!waits || !sandbox.path(LEDGER).exists(), "the ledger is written once, at the end");
    sandbox.write("a.toml", many(2));
    assert!(!sandbox.ok(A).err.contains("warning"));
    assert_eq!(sandbox.list("site").len(), 150 + 3);
}

#[test]
fn builds_into_one_folder_take_turns() {
    let sandbox = Sandbox::new();
    let start = |name: &str| {
        let text = many(1).replace("name = 'c", &format!("name = '{name}"));
        sandbox.write(&format!("{name}.toml"), text);
        let mut command = sandbox.command(&format!("gallery {name}.toml --out site"));
        command.stderr(Stdio::null()).spawn().unwrap()
    };
    for mut child in ["a", "b", "c"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(sandbox.text(LEDGER).matches(".svg\"").count(), 450);
    assert_eq!(sandbox.list("site").len(), 450 + 3);
}
