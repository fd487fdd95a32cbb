//! `check` as a judging system's checker, and what it says of layout and cut-off output.

use crate::support::sandbox::Sandbox;

const RIGHT: &str = "1 3\n1 1\n1 2 1 3\n";

fn with_answers() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("in", "2\n"),
        ("right", RIGHT),
        ("wrong", "1 3\n1 2\n1 1 1 3\n"),
        ("words", "no idea\n"),
        ("one-line", "1 3 1 1 1 2 1 3\n"),
        ("empty", ""),
        ("feedback/other", ""),
    ] {
        sandbox.write(name, text);
    }
    sandbox
}

#[test]
fn testlib_gets_its_codes_and_its_words_on_standard_error() {
    let sandbox = with_answers();
    for (files, code, start) in [
        ("in right right", 0, "ok 1 case"),
        ("in one-line right", 0, "ok "),
        ("in wrong right", 1, "wrong answer case 1"),
        ("in words right", 2, "wrong output format "),
        ("in empty right", 2, "wrong output format "),
        ("in absent right", 2, "wrong output format "),
        ("in one-line right --strict", 2, "wrong output format "),
        ("in right wrong", 3, "FAIL "),
        ("in right absent", 3, "FAIL "),
        ("words right right", 3, "FAIL "),
        ("in right", 3, "FAIL "),
    ] {
        let run = sandbox.run(&format!("check carpet --protocol testlib {files}")).exits(code);
        assert!(run.err.starts_with(start) && run.out.is_empty(), "{files}: {}", run.err);
    }
    sandbox.run("check carpet --protocol testlib in right right --no-such-flag").exits(3);
}

#[test]
fn testlibs_report_file_has_the_message_and_is_never_an_input() {
    let sandbox = with_answers();
    sandbox.run("check carpet --protocol testlib in wrong right report").exits(1);
    assert!(sandbox.text("report").contains("no shared edge"));
    sandbox.run("check carpet --protocol testlib in wrong right right").exits(3);
    assert_eq!(sandbox.text("right"), RIGHT);
    sandbox.refuses("check carpet in wrong right report", "--protocol");
}

#[test]
fn testlibs_own_flags_are_taken_and_appes_gets_xml() {
    let sandbox = with_answers();
    sandbox.write("markup", "<b>&蛇\n");
    let checker = "check carpet --protocol testlib --testset tests --group 0";
    for (files, code, outcome) in [
        ("in right right", 0, "accepted"),
        ("in wrong right", 1, "wrong-answer"),
        ("in right wrong", 3, "fail"),
        ("in markup right", 2, "presentation-error"),
    ] {
        sandbox.run(&format!("{checker} {files} report -appes")).exits(code);
        let report = sandbox.text("report");
        assert!(report.contains(&format!(r#"?><result outcome = "{outcome}">"#)), "{report}");
        assert!(report.is_ascii() && report.matches('<').count() == 3, "{report}");
    }
    assert!(sandbox.text("report").contains("&#60;b&#62;&#38;&#34503;"));
    sandbox.run(&format!("{checker} in right right -appes")).exits(3);
    sandbox.run(&format!("{checker} in right right report more")).exits(3);
}

#[test]
fn a_carpets_jury_may_leave_a_placeholder_but_no_wrong_answer() {
    let sandbox = with_answers();
    sandbox.write("refusal", "0 0\n");
    for (jury, testlib, kattis) in
        [("empty", 0, 42), ("words", 0, 42), ("refusal", 3, 2), ("wrong", 3, 2), ("absent", 3, 2)]
    {
        sandbox.run(&format!("check carpet --protocol testlib in right {jury}")).exits(testlib);
        let flags = "case_sensitive float_tolerance 1e-6 -1";
        let validator = format!("check carpet --protocol kattis in {jury} feedback/ {flags}");
        sandbox.pipe(RIGHT, &validator).exits(kattis);
    }
    sandbox.run("check carpet --protocol testlib in wrong words").exits(1);
    assert_eq!(sandbox.ok("check carpet in right words").err, "");
}

#[test]
fn an_error_of_usage_spells_out_the_users_escape_codes() {
    let sandbox = Sandbox::new();
    for line in ["carpet 9 '--\x1b]0;x\x07'", "carpet '\x1b[2J'", "'\x1b[2J' --protocol testlib"] {
        let mut command = sandbox.command(line);
        let said = crate::support::sandbox::Run::of(command.env("CLICOLOR_FORCE", "1"), "").err;
        assert!(said.contains("\\u{1b}") && !said.contains(['\x1b', '\x07']), "{said:?}");
    }
}

#[test]
fn kattis_gets_its_codes_and_a_judge_message() {
    let sandbox = with_answers();
    for (output, jury, code, message) in [
        (RIGHT, "right", 42, "accepted"),
        (RIGHT, "empty", 42, "accepted"),
        ("0 0\n", "right", 43, "no carpet exists"),
        (RIGHT, "wrong", 2, "jury"),
    ] {
        sandbox
            .pipe(output, &format!("check carpet --protocol kattis in {jury} feedback/"))
            .exits(code);
        assert!(sandbox.text("feedback/judgemessage.txt").contains(message), "{message}");
    }
}

#[test]
fn scores_out_of_width_5_get_one_warning_or_fail_a_strict_check() {
    let sandbox = Sandbox::new();
    let loose = "542\n616\n605\n";
    let warnings = sandbox.pipe(loose, "check queens boards.txt -").exits(0).err;
    assert_eq!(warnings.matches("width 5").count(), 1, "{warnings}");
    sandbox.pipe(loose, "check queens boards.txt - --strict").exits(1);
    sandbox.pipe(" +542\n 0616\n  605\n", "check queens boards.txt - --strict").exits(1);
    assert_eq!(
        sandbox.pipe("  542\n  616\n  605\n", "check queens boards.txt - --strict").exits(0).err,
        ""
    );
}

#[test]
fn the_cases_after_a_cut_are_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "2\n".repeat(30));
    let report = sandbox.pipe(&format!("{RIGHT}1 3\n1 1\n1 2 1"), "check carpet in -").exits(1).out;
    assert!(report.contains("crashed") && report.ends_with("cases 3 to 30: missing\n"), "{report}");
}
