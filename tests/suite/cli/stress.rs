//! `stress` and `generate`, with shell scripts around `kilim solve` as the programs.

#![cfg(unix)]

use serde_json::Value;

use crate::support::sandbox::{KILIM, Run, Sandbox};

/// A folder whose `solution` is this script, in which `solve` answers its standard input.
fn with_solution(puzzle: &str, script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("solution", format!("solve() {{ '{KILIM}' solve {puzzle} \"$@\"; }}\n{script}"));
    sandbox
}

fn stress(sandbox: &Sandbox, flags: &str) -> Run {
    // Only a program that never ends should pass its time on a busy machine.
    let timeout = if flags.contains("--timeout") { "" } else { "--timeout 60" };
    sandbox.run(&format!("stress {flags} {timeout} -- sh solution"))
}

fn failure(sandbox: &Sandbox, flags: &str) -> Value {
    stress(sandbox, &format!("{flags} --format json")).exits(1).records().remove(0)
}

/// A right program, except that it does this for a single N that passes the test.
fn carpets_except(test: &str, mistake: &str) -> Sandbox {
    with_solution(
        "carpet",
        &format!(
            "for n in $(cat); do if [ {test} ]; then {mistake}; else echo $n | solve; fi; done"
        ),
    )
}

#[test]
fn a_right_program_passes_and_nothing_is_written() {
    let sandbox = with_solution("carpet", "solve");
    let report = stress(&sandbox, "carpet --sizes 1..6,9 --save case -o why.png").exits(0).out;
    assert!(report.starts_with("ok: N = 1..6, 9 accepted") && report.contains("slowest run"));
    assert!(!sandbox.path("case").exists() && !sandbox.path("why.png").exists());
    let run = stress(&with_solution("queens", "solve"), "queens --cases 3 --format json").exits(0);
    let report = run.records().remove(0);
    assert_eq!((&report["verdict"], &report["input"]), (&"ok".into(), &Value::Null));
}

#[test]
fn the_smallest_failure_is_found_on_any_number_of_threads() {
    // The smaller size fails later than the larger ones.
    let sandbox = carpets_except("$n -ge 3", "[ $n = 3 ] && sleep 0.2; echo oops >&2; exit 7");
    for threads in ["1", "8"] {
        let mut command =
            sandbox.command("stress carpet --timeout 60 --format json -- sh solution");
        let report = Run::of(command.env("RAYON_NUM_THREADS", threads), "").exits(1).records();
        let facts = ["verdict", "input", "exit_code", "stderr"].map(|key| &report[0][key]);
        assert_eq!(serde_json::json!(facts), serde_json::json!(["crash", "3\n", 7, "oops\n"]));
    }
}

#[test]
fn a_wrong_carpet_is_saved_drawn_and_repeated() {
    let sandbox = carpets_except("$((n % 2)) = 0", "echo $n | solve | sed '2s/.*/0 0/'");
    let report = stress(&sandbox, "carpet --sizes 1..9 --save case -o why.svg").exits(1).out;
    assert!(report.starts_with("wrong answer on N = 2\n"), "{report}");
    assert!(report.contains("every even N from 2 fails, tried up to 9"), "{report}");
    assert!(sandbox.text("why.svg").contains("Snake 1 reaches"));
    sandbox.run("check carpet case/input.txt case/output.txt").exits(1);
    let repeat = report.lines().find_map(|line| line.strip_prefix("to repeat: ")).unwrap();
    assert_eq!(sandbox.shell(repeat).out, sandbox.text("case/output.txt"));
}

#[test]
fn saving_replaces_only_what_stress_saved() {
    let sandbox = carpets_except("$n -ge 2", "echo 0 0");
    sandbox.write("input.txt", "my sample");
    sandbox.write("output.txt", "my answer");
    assert_eq!(stress(&sandbox, "carpet --sizes 2 --save .").err.matches("is kept as").count(), 2);
    assert!(!stress(&sandbox, "carpet --sizes 3 --save .").err.contains("is kept as"));
    sandbox.write("input.txt", "edited");
    stress(&sandbox, "carpet --sizes 4 --save .").exits(1);
    let kept = ["input.txt", "input.kept-1.txt", "input.kept-2.txt", "output.kept-1.txt"];
    assert_eq!(kept.map(|name| sandbox.text(name)), ["4\n", "my sample", "edited", "my answer"]);
    assert!(!sandbox.path("output.kept-2.txt").exists());
    for output in ["case/output.txt", "./case/../case/input.txt"] {
        let line = format!("stress carpet --save case -o {output} -- sh solution");
        sandbox.refuses(&line, "both -o and --save");
    }
}

#[test]
fn ordinary_slips_are_named() {
    for (script, flags, hint) in [
        ("solve > output.txt", "", "freopen"),
        ("solve; exit 5", "", "the output is right, but a judge also wants exit code 0"),
        ("solve; kill -SEGV $$", "", "the output is right, but the program crashed"),
        ("sleep 600", "--timeout 0.1", "--timeout gives"),
        ("if [ -e ran ]; then solve; else touch ran; echo 0 0; fi", "", "is unsteady"),
    ] {
        let sandbox = with_solution("carpet", script);
        let report = stress(&sandbox, &format!("carpet --sizes 3 {flags}")).exits(1).out;
        assert!(report.lines().nth(1).unwrap().contains(hint), "{report}");
    }
    let steady = with_solution("carpet", "echo 0 0");
    assert_eq!(failure(&steady, "carpet --sizes 3")["unsteady"], false);
    let quoted = steady.run("stress carpet --sizes 3 -- sh -c 'echo 0 0'").out;
    assert!(quoted.contains("POSIX shell"), "{quoted}");
}

#[test]
fn state_between_cases_is_shrunk_to_two_and_named() {
    let stale =
        with_solution("carpet", "for n in $(cat); do : ${first:=$n}; echo $first | solve; done");
    let report = stress(&stale, "carpet --sizes 1..5").exits(1).out;
    assert!(report.starts_with("wrong answer on N = 1, 2\n"), "{report}");
    assert!(report.contains("state is left over"), "{report}");
    let report = stress(&with_solution("carpet", "head -1 | solve"), "carpet --sizes 1..5").out;
    assert!(report.contains("not to read them all") && !report.contains("crashed"), "{report}");
}

#[test]
fn a_wrong_score_is_explained_and_its_board_can_be_printed_again() {
    let sandbox = with_solution("queens", "solve --minimize");
    let report = failure(&sandbox, "queens --cases 4 --seed 9");
    assert!(report["cases"][0]["hints"][0].as_str().unwrap().contains("minimum"), "{report}");
    let generate = report["repeat"].as_str().unwrap().split_once(" | ").unwrap().0;
    assert_eq!(sandbox.shell(generate).out, report["input"]);
}

#[test]
fn the_figure_numbers_a_board_as_the_report_does() {
    let third = "'{KILIM}' generate queens --only 3".replace("{KILIM}", KILIM);
    let script = format!(r#"in=$(cat); [ "$in" = "$({third})" ] && echo 1 || echo "$in" | solve"#);
    let sandbox = with_solution("queens", &script);
    let report = stress(&sandbox, "queens --cases 3 -o 'why{n}.pdf' -o r.json").exits(1).out;
    assert!(report.starts_with("wrong answer on board 3\ncase 3 "), "{report}");
    let words = crate::export::formats::texts(sandbox.read("why1.pdf")).join(" ");
    assert!(words.contains("Board 3") && !words.contains("Board 1"), "{words}");
    assert!(sandbox.text("r.json").contains(r#""cases":[{"case":1,"#));
}

#[test]
fn the_width_of_scores_is_a_warning_unless_strict() {
    let sandbox = with_solution("queens", "solve | tr -d ' '");
    assert!(stress(&sandbox, "queens --cases 2").exits(0).err.contains("width 5"));
    let report = failure(&sandbox, "queens --cases 2 --strict");
    assert_eq!(report["cases"][0]["faults"][0]["kind"], "presentation");
}

#[test]
fn unruly_programs_get_a_verdict() {
    for (script, flags, verdict) in [
        ("exec <&- >&- 2>&-; sleep 600", "--timeout 0.1", "timeout"),
        ("yes >&2", "--timeout 0.1", "timeout"),
        ("yes 1", "", "too-much-output"),
        ("kill -SEGV $$", "", "crash"),
        ("exit 0", "", "wrong"),
    ] {
        let report =
            failure(&with_solution("carpet", script), &format!("carpet --sizes 1 {flags}"));
        assert_eq!(report["verdict"], verdict, "{script}");
        assert!(report["stderr"].as_str().unwrap().len() <= 4096);
    }
}

#[cfg(target_os = "linux")]
mod leftovers {
    use super::*;
    use crate::support::sandbox::eventually;

    /// Starts two sleepers, of which one leaves the program's session, and waits for their ids.
    const FORKS: &str = "rm -f b; sleep 600 & echo $! > a;
        setsid sh -c 'echo $$ > b; exec sleep 600' &
        until [ -s b ]; do sleep 0.01; done; touch started";

    fn survivors(sandbox: &Sandbox) -> usize {
        let is_alive =
            |name: &&str| std::fs::exists(format!("/proc/{}", sandbox.text(name).trim()));
        ["a", "b"].iter().filter(|name| is_alive(name).unwrap()).count()
    }

    #[test]
    fn what_a_program_starts_ends_with_it() {
        let sandbox = with_solution("carpet", FORKS);
        assert_eq!(failure(&sandbox, "carpet --sizes 1")["verdict"], "wrong");
        assert_eq!(survivors(&sandbox), 0);
    }

    #[test]
    fn a_signal_ends_the_program_and_all_that_it_started() {
        for signal in ["INT", "TERM"] {
            let sandbox = with_solution("carpet", &format!("{FORKS}; wait"));
            let mut command =
                sandbox.command("stress carpet --sizes 1 --timeout 600 -- sh solution");
            let mut kilim = command.spawn().unwrap();
            eventually(|| sandbox.path("started").exists());
            assert_eq!(survivors(&sandbox), 2);
            sandbox.shell(&format!("kill -{signal} {0}; kill -TERM {0}", kilim.id()));
            assert_eq!(kilim.wait().unwrap().code(), None);
            assert_eq!(survivors(&sandbox), 0);
        }
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let sandbox = with_solution("carpet", "solve");
    for (line, cause) in [
        ("stress carpet -- ./absent", "cannot start `./absent`"),
        ("stress carpet -- solution", "write `./solution`"),
        ("stress carpet -- 'sh solution'", "no shell"),
        ("stress carpet --sizes 0..3 -- sh solution", "1 to"),
        ("stress carpet --sizes 2001 -- sh solution", "2000"),
        ("stress carpet --cases 3 -- sh solution", "--cases"),
        ("stress carpet -o why.doc -- sh solution", "why.doc"),
        ("generate queens --sizes 3", "--sizes"),
        ("generate queens --cases 0", "--cases"),
    ] {
        sandbox.refuses(line, cause);
    }
}

#[test]
fn a_manifest_runs_no_program() {
    let sandbox = with_solution("carpet", "touch ran");
    let figure = "[[figure]]\nname = \"a\"\ncommand = \"stress carpet -- sh solution\"\n";
    sandbox.write("gallery.toml", figure);
    sandbox.refuses("gallery gallery.toml --out built", "stress");
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn generated_inputs_are_the_judges() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("generate carpet --sizes 5,1..3,5").out, "5\n1\n2\n3\n5\n");
    let boards = sandbox.ok("generate queens").out;
    assert_eq!(sandbox.pipe(&boards, "solve queens").out.lines().count(), 160);
    assert!(
        boards.split_whitespace().skip(1).all(|w| (1..=99).contains(&w.parse::<u8>().unwrap()))
    );
    assert_ne!(sandbox.ok("generate queens --seed 1").out, boards);
}
