//! Limits, failed writes, signals and text that tries to be more than text.

use crate::support::sandbox::{Run, Sandbox};

#[test]
fn input_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    for (line, limit) in [
        ("carpet 0", "N has a limit of 1 to 10000"),
        ("carpet 10001", "N has a limit of 1 to 10000"),
        ("carpet 1..5001", "panels or frames than the limit of 5000"),
        ("carpet 9000..10000", "cells are more than the limit of 200020000"),
        ("carpet 500 --cell 4000", "65535 px a side"),
        ("carpet 5000 --cell 9", "1000000000 pixels"),
        ("queens --size 1001", "limit of 1 to 1000 rows"),
        ("queens --size 129 --random", "weights is outside the limit of 1 to 128"),
        ("queens --size 129 --block a1", "blocked squares is outside the limit of 1 to 128"),
        ("queens --size 12 --all", "more placements than the limit of 5000"),
        ("queens --size 19 --all", "limit of 18 × 18"),
        ("queens --size 7 --tree", "limit of 400 nodes"),
        ("queens --size 30 --steps", "panels or frames than the limit of 5000"),
        ("queens --steps 1000001", "limit of 1000000 steps"),
        ("queens --size 13 --steps --search permutations", "limit of 12 × 12"),
        ("queens --size 100 --steps 1..200", "squares are more than the limit of 1000000"),
        ("carpet 9 --height 5", "limit of 16 to 1000000"),
    ] {
        sandbox.refuses(&format!("{line} -o big.png"), limit);
    }
    sandbox.refuses("queens --size 19 --count", "limit of 18 × 18");
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.refuses("queens huge", "128 MiB");
    sandbox.write("many", "1\n".repeat(200_001));
    sandbox.refuses("check carpet many board.txt", "200000 cases");
    sandbox.write("many", "[[1]]\n".repeat(200_001));
    sandbox.refuses("queens many", "200000 cases");
    assert!(!sandbox.path("big.png").exists());
}

#[test]
fn an_output_never_replaces_its_input() {
    let sandbox = Sandbox::new();
    let before = sandbox.read("board.txt");
    sandbox.refuses("queens board.txt -o ./board.txt", "both an input and an output");
    assert_eq!(sandbox.read("board.txt"), before);
}

#[test]
fn titles_and_file_contents_stay_text() {
    let sandbox = Sandbox::new();
    let svg = sandbox.ok("carpet 3 --title '</title><script>&\x01' --format svg").out;
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;</title>"));
    sandbox.write("evil", "1 2\n3 \x1b]0;x\x07\n");
    for (line, code) in [
        ("queens evil", 2),
        ("check carpet carpet-input.txt evil", 1),
        ("carpet --from evil", 0),
        ("carpet 3 --title '\x1b[2J'", 0),
    ] {
        let Run { out, err, .. } = sandbox.run(line).exits(code);
        assert!(!(out + &err).contains(['\x1b', '\x07']), "{line}");
    }
}

#[test]
fn an_error_shows_its_file_line_column_and_source() {
    let sandbox = Sandbox::new();
    sandbox.write("short", "1 2\n3 4x\n");
    sandbox.refuses("queens short", "--> short:2:3\n  |\n2 | 3 4x\n  |   ^^");
    sandbox.write("long", "5 ".repeat(100) + "x");
    sandbox.refuses("solve carpet long", "long:1:201: `x` is not a number");
}

#[test]
fn the_thread_count_never_changes_the_bytes() {
    let sandbox = Sandbox::new();
    for line in [
        "carpet 150 --cell 20 --format png",
        "carpet 5 --steps --format gif",
        "queens --random --size 16 --top 3 --format pdf",
    ] {
        let with = |threads| {
            Run::of(sandbox.command(line).env("RAYON_NUM_THREADS", threads), "").exits(0).bytes
        };
        assert!(with("1") == with("5"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("out/c.png", "old");
    sandbox.shell("ulimit -f 4; exec kilim carpet 30 -o out/c.png").exits(2);
    assert_eq!(
        (sandbox.text("out/c.png"), sandbox.list("out")),
        ("old".into(), vec!["c.png".into()])
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let run =
        Sandbox::new().shell("{ echo 900 | kilim solve carpet; echo exit $? >&2; } | head -n 1");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("450 901\n", "exit 0\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_the_best_placement_so_far() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("queens --random --size 70 --time-limit 600 -o best.json");
    // Tests that run in a shell's background would hand Ctrl-C down as ignored.
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    // Threads start only once the search is under way.
    crate::support::sandbox::eventually(|| {
        sandbox.list(&format!("/proc/{}/task", child.id())).len() > 1
    });
    sandbox.shell(&format!("kill -INT {}", child.id())).exits(0);
    crate::support::sandbox::eventually(|| sandbox.path("best.json").exists());
    assert!(child.wait().unwrap().success());
    assert!(sandbox.text("best.json").contains(r#""status":"feasible""#));
}

#[cfg(unix)]
#[test]
fn a_range_of_seeds_is_refused_before_its_boards_fill_the_memory() {
    let line = "ulimit -d 200000; kilim queens --random --size 128 --seed 1..2100 -o x.svg";
    assert!(Sandbox::new().shell(line).exits(2).err.contains("more than the limit"));
}
