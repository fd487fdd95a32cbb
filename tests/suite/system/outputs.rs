//! Where an output's name leads: inputs, links, streams, and the signals around a write.

use crate::support::sandbox::Sandbox;

#[test]
fn an_input_is_spared_behind_a_folder_that_does_not_exist_yet() {
    let sandbox = Sandbox::new();
    let before = sandbox.read("board.txt");
    sandbox.refuses("queens board.txt -o new/../board.txt", "both an input and an output");
    assert!(sandbox.read("board.txt") == before && !sandbox.path("new").exists());
    sandbox.ok("queens board.txt -o new/../best.svg");
    assert!(sandbox.text("new/../best.svg").contains("<svg"));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_when_it_dangles() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir d; ln -s ../e/real.svg d/b.svg; ln -s d/b.svg a.svg; ln -s c.svg c.svg");
    sandbox.ok("carpet 3 -o a.svg");
    assert!(sandbox.path("a.svg").is_symlink() && sandbox.path("d/b.svg").is_symlink());
    assert!(sandbox.text("e/real.svg").contains("<svg"));
    sandbox.refuses("carpet 3 -o c.svg", "in a circle");
    sandbox.shell("ln -s new/../board.txt d.txt");
    sandbox.refuses("queens board.txt -o d.txt", "both an input and an output");
}

#[cfg(unix)]
#[test]
fn streams_are_written_into_and_a_redirect_keeps_its_content() {
    let sandbox = Sandbox::new();
    let figure = sandbox.ok("carpet 3").out;
    sandbox.shell("ln -s /dev/stdout out.txt; ln -s /dev/fd/3 three.txt; mkfifo pipe.txt");
    assert_eq!(sandbox.ok("carpet 3 -o out.txt").out, figure);
    assert_eq!(sandbox.shell("kilim carpet 3 -o pipe.txt & cat pipe.txt").out, figure);
    sandbox.shell("{ echo a; kilim carpet 3 -o out.txt; echo b; } > log").exits(0);
    sandbox.shell("kilim carpet 3 -o out.txt >> log; kilim carpet 3 -o three.txt 3>> log").exits(0);
    assert_eq!(sandbox.text("log"), format!("a\n{figure}b\n{figure}{figure}"));
}

#[cfg(unix)]
#[test]
fn a_missing_temporary_folder_is_named() {
    let sandbox = Sandbox::new();
    let err = sandbox.shell("TMPDIR=no-such-folder kilim carpet 2700 -o big.json").exits(2).err;
    assert!(err.contains("temporary folder `no-such-folder`") && err.contains("TMPDIR"), "{err}");
    assert!(!sandbox.path("big.json").exists());
}

#[cfg(unix)]
#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    // Opening the pipe waits until kilim reads it, which is after it has set its signals up.
    let run = sandbox.shell(
        "mkfifo in; trap '' INT TERM HUP QUIT; kilim solve carpet in & exec 3> in
         for signal in INT TERM HUP QUIT; do kill -s $signal $!; done
         echo 1 >&3; exec 3>&-; wait $!",
    );
    assert_eq!(run.exits(0).out, "1 1\n1 1\n");
}

#[test]
fn the_short_help_has_a_line_for_each_common_flag_and_stays_short() {
    let sandbox = Sandbox::new();
    for (command, most_lines, flags) in [
        ("", 28, ""),
        ("carpet", 53, "--track --labels --origin --style --brace --mark --split"),
        ("queens", 63, "--labels --origin --brace --place --masks --set"),
        ("check", 44, "--strict"),
    ] {
        let help = sandbox.ok(&format!("{command} -h")).out;
        assert!(help.lines().count() <= most_lines, "{help}");
        assert!(!help.lines().any(|line| line.starts_with(&" ".repeat(7))), "a line wraps: {help}");
        for flag in flags.split_whitespace() {
            assert!(help.contains(&format!("      {flag} ")), "{command} -h lacks {flag}");
        }
    }
    let whole = sandbox.ok("carpet --help").out;
    assert!(["tikz", "{n}", "findings", "rising:2:3"].iter().all(|word| whole.contains(word)));
}
