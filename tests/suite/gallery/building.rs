//! Building and rebuilding a gallery.

use std::fs;
use std::time::SystemTime;

use crate::support::sandbox::{Sandbox, eventually};

const MANIFEST: &str = r#"title = "Mine <b>"
themes = ["light", "dark"]

[[figure]]
name = "three"
command = "carpet 3 --title 'Three; $(touch shell)'"
caption = "<script>alert(1)</script> *x*"

[[figure]]
name = "best"
command = "queens board.csv"
"#;
const BUILD: &str = "gallery figures.toml --out site";
const LEDGER: &str = "site/.kilim-ledger.json";

fn built() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("figures.toml", MANIFEST);
    sandbox.ok(BUILD);
    sandbox
}

/// Runs a command, and names the visible files that it wrote.
fn written_by(sandbox: &Sandbox, line: &str, code: i32) -> Vec<String> {
    let file =
        |name: &str| fs::File::options().write(true).open(sandbox.path("site").join(name)).unwrap();
    sandbox
        .list("site")
        .iter()
        .for_each(|name| file(name).set_modified(SystemTime::UNIX_EPOCH).unwrap());
    sandbox.run(line).exits(code);
    let is_new =
        |name: &String| file(name).metadata().unwrap().modified().unwrap() > SystemTime::UNIX_EPOCH;
    sandbox.list("site").into_iter().filter(|name| !name.starts_with('.') && is_new(name)).collect()
}

#[test]
fn the_built_in_series_needs_nothing_and_fits_in_5_mb() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok("gallery").err.replace('\\', "/");
    assert!(!said.contains("warning"), "{said}");
    assert!(said.ends_with(" gallery/index.html\n"), "{said}");
    let names = sandbox.list("gallery");
    let in_both = |name: &&String| {
        name.strip_suffix(".png")
            .is_some_and(|stem| !stem.ends_with("-dark") && names.contains(&format!("{stem}.svg")))
    };
    assert!(names.iter().filter(in_both).count() >= 12);
    assert!(
        names.iter().map(|name| sandbox.read(&format!("gallery/{name}")).len()).sum::<usize>()
            < 5_000_000
    );
    assert!(!sandbox.text("gallery/index.html").contains("http"));
}

#[test]
fn figures_have_the_commands_bytes_and_words_stay_text() {
    let sandbox = built();
    assert!(
        sandbox.read("site/best-dark.png")
            == sandbox.ok("queens board.csv --theme dark --format png").bytes
    );
    assert!(!sandbox.path("shell").exists());
    for page in ["site/index.html", "site/README.md"].map(|name| sandbox.text(name)) {
        assert!(
            (page.contains("&lt;script&gt;alert") || page.contains("&#60;script&#62;alert"))
                && !page.contains("<script>alert")
                && !page.contains("Mine <b>")
        );
        assert!(page.contains(r#"srcset="best-dark.svg""#) && page.contains("\\includegraphics"));
    }
}

#[test]
fn a_rebuild_touches_only_what_changed_or_was_damaged() {
    let sandbox = built();
    assert!(sandbox.ok(BUILD).err.contains("0 drawn, 2 unchanged, 0 files written"));
    sandbox.write("site/three.png", "damaged");
    assert_eq!(written_by(&sandbox, BUILD, 0), ["three.png"]);
    assert_eq!(sandbox.text("site/three.kept-1.png"), "damaged");
    sandbox.write("board.csv", "1,2,3,4\n5,6,7,9\n4,4,2,1\n8,1,1,3\n");
    assert!(written_by(&sandbox, &format!("{BUILD} --only three"), 0).is_empty());
    assert_eq!(
        written_by(&sandbox, BUILD, 0),
        ["README.md", "best-dark.png", "best-dark.svg", "best.png", "best.svg", "index.html"]
    );
}

#[test]
fn check_names_stale_files_and_writes_nothing() {
    let sandbox = built();
    let check = format!("{BUILD} --check");
    sandbox.ok(&check);
    sandbox.write("site/three.png", "damaged");
    fs::remove_file(sandbox.path("site/best.svg")).unwrap();
    assert_eq!(
        sandbox.run(&check).out.replace('\\', "/"),
        "stale: site/three.png\nmissing: site/best.svg\n"
    );
    assert!(written_by(&sandbox, &check, 1).is_empty());
}

#[test]
fn a_bad_manifest_names_its_line_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (from, to, line) in [
        ("caption", "captoin", 7),
        ("\"best\"", "\"THREE\"", 10),
        ("\"best\"", "\"three-dark\"", 10),
        ("\"best\"", "\"../best\"", 10),
        ("board.csv", "board.csv -o x.png", 11),
        ("board.csv", "board.csv --nope", 11),
        ("board.csv", "board.csv --seed 1", 11),
        ("queens board.csv", "gallery", 11),
    ] {
        sandbox.write("figures.toml", MANIFEST.replace(from, to));
        sandbox.refuses(BUILD, &format!("figures.toml:{line}:"));
        assert!(!sandbox.path("site").exists());
    }
}

#[test]
fn a_blank_manifest_is_refused_and_removes_nothing() {
    let sandbox = built();
    let before = sandbox.list("site");
    for blank in ["", " \r\n\t\n", "\u{feff}"] {
        sandbox.write("figures.toml", blank);
        sandbox.refuses(BUILD, "the manifest is empty");
        assert_eq!(sandbox.list("site"), before);
    }
}

#[test]
fn a_blank_title_still_names_the_page() {
    let sandbox = Sandbox::new();
    sandbox.write("figures.toml", MANIFEST.replace("Mine <b>", " "));
    sandbox.ok(BUILD);
    assert!(sandbox.text("site/index.html").contains("<title>Figures</title>"));
}

#[test]
fn a_failing_figure_is_named_and_the_others_are_built() {
    let sandbox = Sandbox::new();
    sandbox.write("figures.toml", MANIFEST.replace("board.csv", "absent.csv"));
    sandbox.refuses(BUILD, "figure `best`");
    assert!(sandbox.path("site/three.png").exists());
}

#[test]
fn a_figure_that_fails_shows_its_error_and_not_its_old_picture() {
    let sandbox = built();
    sandbox.write("figures.toml", MANIFEST.replace("board.csv", "<absent>.csv"));
    sandbox.refuses(BUILD, "figure `best`");
    for page in ["site/index.html", "site/README.md"].map(|name| sandbox.text(name)) {
        assert!(page.contains("error: cannot read") && page.contains(r#"src="three.svg""#));
        assert!(!page.contains("best-dark") && !page.contains(r#""best.svg""#), "{page}");
    }
    assert!(!sandbox.text("site/index.html").contains("<absent>"));
    assert!(sandbox.path("site/best.svg").exists());
}

#[test]
fn an_unproven_figure_says_so_and_is_drawn_again() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "figures.toml",
        MANIFEST.replace("board.csv", "--random --size 30 --time-limit 0 --cell 4"),
    );
    sandbox.ok(BUILD);
    assert!(
        sandbox.ok(BUILD).err.contains("unproven")
            && sandbox.text("site/best.svg").contains("unproven")
    );
}

#[test]
fn only_the_gallerys_own_files_are_replaced_or_removed() {
    let sandbox = built();
    let theirs = ["site/photo.png", "site/four.png", "outside.png"];
    theirs.iter().for_each(|name| sandbox.write(name, "mine"));
    sandbox.write(
        LEDGER,
        sandbox
            .text(LEDGER)
            .replace("\"three.svg\"", "\"../outside.png\"")
            .replace("three-dark.svg", "photo.png"),
    );
    sandbox.write("figures.toml", MANIFEST.replace("\"three\"", "\"four\""));
    sandbox.refuses(BUILD, "four.png` is in the way");
    assert!(theirs.iter().all(|name| sandbox.text(name) == "mine"));
    sandbox.ok(&format!("{BUILD} --force"));
    let theirs = ["site/photo.png", "site/four.kept-1.png", "outside.png"];
    assert!(theirs.iter().all(|name| sandbox.text(name) == "mine"));
    assert!(!sandbox.path("site/three.png").exists() && sandbox.path("site/four.svg").exists());
}

#[cfg(unix)]
#[test]
fn the_run_after_a_killed_one_finishes_the_job() {
    let sandbox = Sandbox::new();
    let figures =
        (3..40).map(|n| format!("[[figure]]\nname = 'c{n}'\ncommand = 'carpet {n} --cell 12'\n"));
    let figures: String = figures.collect();
    // Its standard input is never closed, so the last figure keeps the build from ending.
    let waiting = "[[figure]]\nname = 'waits'\ncommand = 'queens /dev/stdin'\n";
    sandbox.write("figures.toml", figures.clone() + waiting);
    let mut command = sandbox.command(BUILD);
    command
        .env("RAYON_NUM_THREADS", "1")
        .stdin(std::process::Stdio::piped())
        .stderr(std::process::Stdio::null());
    let mut child = command.spawn().unwrap();
    eventually(|| sandbox.list("site").len() > 6);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(sandbox.text("site/.kilim-journal").contains("c3.svg"));
    assert!(!sandbox.path(LEDGER).exists(), "the build had ended before the kill");
    sandbox.write("figures.toml", figures);
    assert!(!sandbox.ok(BUILD).err.contains("warning"));
    assert_eq!(sandbox.list("site").len(), 2 * 37 + 3);
    sandbox.ok(&format!("{BUILD} --check"));
}

#[test]
fn watch_rebuilds_and_survives_mistakes() {
    struct Watcher(std::process::Child);
    impl Drop for Watcher {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let sandbox = built();
    let log = fs::File::create(sandbox.path("log")).unwrap();
    let _watcher =
        Watcher(sandbox.command(&format!("{BUILD} --watch")).stderr(log).spawn().unwrap());
    eventually(|| sandbox.text("log").contains("2 unchanged"));
    sandbox.write("figures.toml", "[[figrue]]");
    eventually(|| sandbox.text("log").contains("figrue"));
    sandbox.write("board.csv", "1,oops\n2,3\n");
    sandbox.write("figures.toml", MANIFEST);
    eventually(|| sandbox.text("log").contains("1 figure failed"));
    sandbox.write("board.csv", "1\n77\n");
    eventually(|| sandbox.text("site/best.svg").contains("best score 77"));
}

/// These files are as version 1 stored them, and must never be edited.
#[test]
fn a_manifest_and_ledger_of_version_1_open_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("figures.toml", include_str!("../../stored/manifest-1.toml"));
    sandbox.write(LEDGER, include_str!("../../stored/ledger-1.json"));
    sandbox.write("site/old.txt", "1\n");
    assert!(!sandbox.ok(BUILD).err.contains("warning"));
    // It shares no figure with the ledger, so it removes nothing.
    assert_eq!(
        sandbox.list("site").join(" "),
        ".kilim-ledger.json README.md index.html old.txt one-print.pdf one-print.preview.svg \
         one.json wrong.svg"
    );
    sandbox.write(LEDGER, r#"{"version": 3}"#);
    sandbox.refuses(BUILD, "newer kilim");
    assert!(!sandbox.path("site/.kilim-journal").exists());
}
