//! A document's comments as a gallery's figures.

use crate::support::sandbox::{Sandbox, eventually};

fn post(commands: &[&str]) -> String {
    commands.iter().map(|command| format!("<!-- kilim {command} -->\n\ntext\n\n")).collect()
}

fn files(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.list(folder).into_iter().filter(|name| !name.starts_with('.')).collect()
}

#[test]
fn each_kind_of_comment_gives_what_its_command_would() {
    let sandbox = Sandbox::new();
    let expected = sandbox.pipe("1 2\n3 4\n", "queens - --title 'A b' --lang zh").exits(0).out;
    for (name, text) in [
        (
            "a.md",
            "<!-- kilim flags --lang zh -->\n<!--\nkilim queens b.txt\n--title 'A b' -o o/x.txt-->",
        ),
        (
            "a.qmd",
            "- item\n\n  <!--- kilim queens - --title 'A b' --lang zh -o o/x.txt <<END\n  1 2\n  3 4\n  END\n  --->",
        ),
        (
            "a.HTML",
            "<p>\n\t<!--kilim\u{a0}queens b.txt --title 'A b' \\\n --lang zh -o o/x.txt -->",
        ),
        (
            "a.tex",
            "% kilim flags --lang zh\n  %kilim queens b.txt \\\n  %   --title 'A b' -o o/x.txt\n% words",
        ),
        (
            "a.typ",
            "// kilim queens - --title 'A b' \\\n// --lang zh -o o/x.txt <<'END'\n// 1 2\n// 3 4\n// END",
        ),
    ] {
        for (index, line_end) in ["\n", "\r\n", "\r"].into_iter().enumerate() {
            let folder = format!("{name}{index}");
            sandbox.write(&format!("{folder}/b.txt"), "1 2\n3 4\n");
            sandbox.write(
                &format!("{folder}/{name}"),
                format!("\u{feff}{}", text.replace('\n', line_end)),
            );
            sandbox.run(&format!("gallery {folder}/{name} --check")).exits(1);
            assert_eq!(sandbox.list(&folder), [name, "b.txt"]);
            sandbox.ok(&format!("gallery {folder}/{name}"));
            assert_eq!(sandbox.text(&format!("{folder}/o/x.txt")), expected, "{name}");
            assert_eq!(files(&sandbox, &folder), [name, "b.txt", "o"]);
            sandbox.ok(&format!("gallery {folder}/{name} --check"));
        }
    }
}

#[test]
fn code_and_prose_hold_no_figure() {
    let sandbox = Sandbox::new();
    let html = "<!-- kilim carpet 3 -o x.txt -->";
    for (name, text, example) in [
        (
            "a.md",
            format!("```\n{html}\n```\n\n    {html}\n\n`a\nb {html}` {html}\n<!-- kilim draws -->"),
            "<!--",
        ),
        ("a.html", format!("<!--\n{html}"), "<!--"),
        (
            "a.tex",
            "\\begin{verbatim}\n% kilim carpet 3 -o x.txt\n\\end{verbatim}\n% % kilim carpet 3"
                .into(),
            "% ",
        ),
        ("a.typ", "```\n// kilim carpet 3 -o x.txt\n```".into(), "// "),
    ] {
        sandbox.write(name, text);
        let err = sandbox.run(&format!("gallery {name}")).exits(2).err;
        assert!(
            err.contains("has no figure") && err.contains(&format!("as in {example}")),
            "{err}"
        );
    }
}

#[test]
fn an_error_quotes_its_line_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    for (command, cause) in [
        ("carpet 3", "needs -o"),
        ("carpet 3 -o -", "needs -o"),
        ("carpet 3 --titel x -o b.svg", "--titel"),
        ("carpet 3 -o ../../b.svg", "outside"),
        ("carpet 3 -o /b.svg", "outside"),
        ("carpet 3 -o '{n}/b.svg'", "cannot name"),
        ("carpet 4 -o ./A.svg", "line 1 also writes"),
        ("queens - -o b.svg", "has no input"),
        ("flags --nope", "not a flag"),
        ("carpet 3 -o b.svg | cat", "'|'"),
    ] {
        sandbox.write("doc/a.md", post(&["carpet 3 -o a.svg", command]));
        let err = sandbox.run("gallery doc/a.md").exits(2).err;
        assert!(err.contains(cause) && err.contains("a.md:5") && err.contains(command), "{err}");
        assert_eq!(sandbox.list("doc"), ["a.md"]);
    }
    sandbox.write("doc/a.md", post(&["carpet 3 -o a.svg", "carpet 3 --highlight 9 -o b.svg"]));
    sandbox.refuses("gallery doc/a.md", "a.md:5");
    assert_eq!(files(&sandbox, "doc"), ["a.md", "a.svg"]);
    sandbox.refuses("gallery doc/a.md --out site", "--out");
}

#[cfg(unix)]
#[test]
fn a_link_leads_no_file_out() {
    let sandbox = Sandbox::new();
    let elsewhere = Sandbox::new();
    std::os::unix::fs::symlink(elsewhere.path(""), sandbox.path("img")).unwrap();
    sandbox.write("a.md", post(&["carpet 3 -o img/a.svg"]));
    sandbox.refuses("gallery a.md", "outside");
}

#[test]
fn files_follow_their_figures_from_folder_to_folder() {
    let sandbox = Sandbox::new();
    let reader = "carpet --from data/a.json -o ../shared/b.txt";
    let series = "carpet 2 3 -o old/all.txt -o 'old/s{n}.txt'";
    sandbox.write("doc/a.md", post(&[reader, "carpet 3 -o data/a.json", series, series]));
    sandbox.ok("gallery doc/a.md");
    assert_eq!(files(&sandbox, "doc/old"), ["all.txt", "s2.txt", "s3.txt"]);
    assert!(sandbox.ok("gallery doc/a.md").err.contains("3 unchanged"));

    sandbox.write("doc/old/s2.txt", "mine now");
    sandbox.write("doc/a.md", post(&[reader]));
    assert!(sandbox.run("gallery doc/a.md --check").exits(1).out.contains("doc/old/s3.txt"));
    sandbox.ok("gallery doc/a.md");
    assert_eq!(files(&sandbox, "doc/old"), ["s2.txt"]);
    assert_eq!(files(&sandbox, "doc/data"), ["a.json"]);
    assert_eq!(files(&sandbox, "shared"), ["b.txt"]);
}

#[test]
fn documents_and_manifests_keep_each_others_files() {
    let sandbox = Sandbox::new();
    let manifest = "index = false\nformats = ['txt']\n[[figure]]\nname = 'm'\ncommand = 'carpet 5'";
    sandbox.write("img/gallery.toml", manifest);
    sandbox.write("a.md", post(&["carpet 3 -o img/both.txt", "carpet 2 -o img/a.txt"]));
    sandbox.write("b.md", post(&["carpet 3 -o img/both.txt"]));
    sandbox.ok("gallery a.md img b.md");
    let both = sandbox.text("img/both.txt");

    sandbox.write("b.md", post(&["carpet 4 -o img/both.txt", "carpet 4 -o img/m.txt"]));
    let err = sandbox.run("gallery b.md a.md").exits(2).err;
    assert!(err.contains("written by `a.md`") && err.contains("by `img/gallery.toml`"), "{err}");
    assert_eq!(sandbox.text("img/both.txt"), both);

    sandbox.write("b.md", post(&["carpet 4 -o img/b.txt", "carpet 4 -o img/later.txt"]));
    sandbox.ok("gallery a.md b.md --only b");
    sandbox.refuses("gallery a.md b.md --only c", "no figure `c`");
    sandbox.write("b.md", post(&["carpet 4 -o img/b.txt"]));
    sandbox.ok("gallery b.md");
    assert_eq!(files(&sandbox, "img"), ["a.txt", "b.txt", "both.txt", "gallery.toml", "m.txt"]);
}

#[test]
fn a_document_is_never_its_own_output() {
    let sandbox = Sandbox::new();
    let text = post(&["carpet 3 -o a.html"]);
    sandbox.write("a.html", &text);
    sandbox.refuses("gallery a.html --force", "is an input");
    assert_eq!(sandbox.text("a.html"), text);
}

#[test]
fn a_watched_document_is_built_at_each_save() {
    let sandbox = Sandbox::new();
    sandbox.write("a.md", "No figure yet.");
    let mut command = sandbox.command("gallery a.md --watch");
    let mut watching = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    for name in ["img/a.txt", "img/b.txt"] {
        sandbox.write("a.md", post(&[&format!("carpet 3 -o {name}")]));
        eventually(|| sandbox.path(name).exists());
    }
    eventually(|| !sandbox.path("img/a.txt").exists());
    watching.kill().unwrap();
    watching.wait().unwrap();
}
