//! A gallery knows its inputs, also those that it writes itself, and never moves or removes one.

use crate::support::sandbox::Sandbox;

const BUILD: &str = "gallery m.toml";

fn figure(name: &str, command: &str, format: &str) -> String {
    format!("[[figure]]\nname = '{name}'\ncommand = '{command}'\nformats = ['{format}']\n")
}

/// `b` reads the file of `a`, and stands before it.
fn chain(n: usize) -> String {
    figure("b", "carpet --from a.json", "grid") + &figure("a", &format!("carpet {n}"), "json")
}

fn assert_b_is_carpet(sandbox: &Sandbox, n: usize) {
    assert_eq!(sandbox.text("b.grid"), sandbox.ok(&format!("carpet {n} --format grid")).out);
}

#[test]
fn figures_are_built_in_order_of_need() {
    let sandbox = Sandbox::new();
    for (n, flags) in [(3, ""), (5, ""), (4, "--only b")] {
        sandbox.write("m.toml", chain(n));
        let stale = sandbox.run(&format!("{BUILD} --check")).exits(1).out;
        assert!(stale.contains("a.json") && stale.contains("b.grid"), "{stale}");
        sandbox.ok(&format!("{BUILD} {flags}"));
        assert_b_is_carpet(&sandbox, n);
    }
}

#[test]
fn a_need_is_seen_through_a_series_and_another_spelling_of_the_folder() {
    let sandbox = Sandbox::new();
    let reader = figure("b", "carpet --from ./new/../site/c3.json", "grid");
    sandbox.write("new/file", "");
    sandbox.write("m.toml", reader + &figure("c{n}", "carpet 2..3", "json"));
    sandbox.ok("gallery m.toml --out site");
    assert_eq!(sandbox.text("site/b.grid"), sandbox.ok("carpet 3 --format grid").out);
}

#[test]
fn a_circle_is_refused_and_a_failure_passes_on() {
    let sandbox = Sandbox::new();
    let circle =
        figure("a", "carpet --from b.json", "json") + &figure("b", "carpet --from a.json", "json");
    sandbox.write("m.toml", circle);
    sandbox.refuses(BUILD, "wait for each other");
    sandbox.write("m.toml", chain(3));
    sandbox.ok(BUILD);
    sandbox.write("m.toml", chain(3).replace("carpet 3", "carpet --from absent"));
    sandbox.refuses(BUILD, "`a.json` of the figure `a`, which failed");
}

#[test]
fn an_input_stays_when_its_figure_leaves() {
    let reader = figure("b", "carpet --from a.json", "grid");
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", chain(3));
    sandbox.ok(BUILD);
    sandbox.write("m.toml", &reader);
    assert!(sandbox.ok(BUILD).err.contains("stays as it is an input"));
    sandbox.ok(&format!("{BUILD} --check"));
    assert_b_is_carpet(&sandbox, 3);

    let sandbox = Sandbox::new();
    sandbox.write("m.toml", figure("a", "carpet 3", "json"));
    sandbox.write("other.toml", reader);
    sandbox.ok(BUILD);
    sandbox.ok("gallery other.toml");
    sandbox.write("m.toml", figure("c", "carpet 3", "json"));
    sandbox.ok(BUILD);
    assert!(sandbox.path("a.json").exists(), "another manifest's input was removed");
}

#[test]
fn force_moves_neither_an_input_nor_the_manifest() {
    let sandbox = Sandbox::new();
    let manifest =
        [("board", "carpet 3", "txt"), ("q", "queens board.txt", "svg"), ("m", "carpet 2", "txt")];
    let manifest = manifest.map(|(name, command, format)| figure(name, command, format)).concat();
    sandbox.write("m.txt", &manifest);
    let board = sandbox.text("board.txt");
    let said = sandbox.run("gallery m.txt --force").exits(2).err;
    assert_eq!(said.matches("is an input").count(), 2, "{said}");
    assert_eq!([sandbox.text("board.txt"), sandbox.text("m.txt")], [board, manifest]);
}

#[test]
fn a_manifest_that_out_passes_over_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("gallery.toml", figure("a", "carpet 3", "json"));
    let said = sandbox.ok("gallery --out site --only carpet-9").err;
    assert!(said.starts_with("note: with --out, `gallery.toml` is not read"), "{said}");
    assert!(!sandbox.ok("gallery gallery.toml --out other").err.contains("note"));
}
