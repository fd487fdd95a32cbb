//! A manifest's keys, and the commands and snippets on its pages.

use crate::gallery::keeping::{figures, manifest, svgs};
use crate::support::sandbox::Sandbox;

const BUILD: &str = "gallery a.toml --out site";

/// Builds a manifest, and returns its README and its messages.
fn build(sandbox: &Sandbox, text: String) -> (String, String) {
    sandbox.write("a.toml", text);
    let err = sandbox.ok(BUILD).err;
    (sandbox.text("site/README.md"), err)
}

fn commands(readme: &str) -> Vec<&str> {
    readme.lines().filter(|line| line.starts_with("kilim ")).collect()
}

#[test]
fn the_manifest_is_found_and_names_its_folder() {
    let sandbox = Sandbox::new();
    let head = "out = 'img'\nindex = false\nlang = 'zh'\nformats = ['pdf']";
    sandbox.write("gallery.toml", manifest(head, &[("a", "carpet 2")]));
    sandbox.ok("gallery");
    assert_eq!(sandbox.list("img"), [".kilim-ledger.json", "a.pdf"]);
    sandbox.write("gallery/gallery.toml", manifest(head, &[("b", "carpet 2")]));
    sandbox.ok("gallery");
    sandbox.ok("gallery gallery --out other");
    assert_eq!([figures(&sandbox, "gallery/img"), figures(&sandbox, "other")], ["b.pdf"; 2]);
}

#[test]
fn a_figure_takes_the_shared_flags_that_it_can() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", "..*.\n....\n....\n....\n");
    let head = "formats = ['svg']\nflags = '--cell 20 --heat --columns=2 --labels none --delay 99'";
    let figures = [
        ("a", "carpet 3 --width 300"),
        ("b", "carpet 2..3 --cell 9"),
        ("c", "queens plain.txt"),
        ("d", "queens -- board.txt"),
    ];
    let (readme, err) = build(&sandbox, manifest(head, &figures));
    assert_eq!(
        commands(&readme),
        [
            "kilim carpet 3 --width 300 --columns 2 --labels none -o a.svg",
            "kilim carpet 2..3 --cell 9 --columns 2 --labels none -o b.svg",
            "kilim queens plain.txt --cell 20 --columns 2 -o c.svg",
            "kilim queens board.txt --cell 20 --heat --columns 2 -o d.svg",
        ]
    );
    assert!(err.contains("`--delay 99` applies to no figure") && !err.contains("--heat"));
    for ((name, _), command) in figures.iter().zip(commands(&readme)) {
        sandbox.ok(&command["kilim ".len()..]);
        assert!(sandbox.read(&format!("{name}.svg")) == sandbox.read(&format!("site/{name}.svg")));
    }
    assert!(sandbox.ok(BUILD).err.contains("4 unchanged, 0 files written"));
}

#[test]
fn shared_flags_may_need_each_other_and_yield_to_a_figures_themes() {
    let head =
        "formats = ['svg']\nflags = '--seed 3 --delay 50 --case 1 --pattern random --theme dark'";
    let text = manifest(head, &[("a", "carpet 3 --shape 2x3"), ("b", "queens --size 4")]);
    let text = text + "themes = ['print']";
    assert_eq!(
        commands(&build(&Sandbox::new(), text).0),
        [
            "kilim carpet 3 --shape 2x3 --seed 3 --pattern random --theme dark -o a.svg",
            "kilim queens --size 4 --theme print -o b-print.svg"
        ]
    );
}

#[test]
fn a_shared_flag_that_misses_a_figure_is_skipped_alone() {
    let head = "formats = ['svg']\nflags = '--shape 3x15 --highlight 6 --mark 3:1 --mark 1:1 --crop 1:3,1:2 --fix h1 --track'";
    let figures =
        [("a", "carpet 9"), ("b", "carpet 3"), ("c", "queens 4"), ("d", "carpet 8 --crop odd")];
    assert_eq!(
        commands(&build(&Sandbox::new(), manifest(head, &figures)).0),
        [
            "kilim carpet 9 --shape 3x15 --highlight 6 --mark 3:1 --mark 1:1 --crop 1:3,1:2 -o a.svg",
            "kilim carpet 3 --mark 1:1 --track -o b.svg",
            "kilim queens 4 --mark 3:1 --mark 1:1 --crop 1:3,1:2 -o c.svg",
            "kilim carpet 8 --crop odd --highlight 6 --mark 3:1 --mark 1:1 -o d.svg",
        ]
    );
}

#[test]
fn a_mistake_in_the_shared_keys_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.toml", "page = 3");
    for (head, cause) in [
        ("flags = '--nope'", "`--nope` is not a flag"),
        ("flags = '--bare 3'", "`3` is not a flag"),
        ("flags = '--cell big'", "invalid value 'big'"),
        ("flags = '--cell'", "a value is required"),
        ("flags = '-o x.png'", "cannot have -o"),
        ("flags = '--theme broken.toml'", "not set to a colour"),
        ("flags = '--theme dark'\nthemes = ['print']", "--theme too"),
        ("lang = 'fr'", "`en` or `zh`"),
        (r"prefix = 'img\'", "backslash"),
    ] {
        sandbox.write("a.toml", manifest(head, &[("a", "carpet 2")]));
        sandbox.refuses(BUILD, cause);
    }
}

#[test]
fn a_series_has_a_file_and_a_card_for_each_panel() {
    let sandbox = Sandbox::new();
    let text = svgs(&[("s{n}", "carpet 3 --steps")]) + "caption = 'Step {n}'";
    let (readme, _) = build(&sandbox, text);
    assert_eq!(figures(&sandbox, "site"), "s1.svg s2.svg s3.svg");
    assert!(readme.contains("](s3.svg)") && readme.contains(r"\caption{Step 2}"));
    sandbox.ok(&commands(&readme)[0]["kilim ".len()..]);
    assert!(sandbox.read("s2.svg") == sandbox.read("site/s2.svg"));
    build(&sandbox, svgs(&[("s{n}", "carpet 2 --steps"), ("s0", "carpet 2")]));
    assert_eq!(figures(&sandbox, "site"), "s0.svg s1.svg s2.svg");
    sandbox.write("a.toml", svgs(&[("s{n}", "carpet 2 --steps"), ("S2", "carpet 2")]));
    sandbox.refuses(BUILD, "the figure `S2` also writes `s2.svg`");
}

#[test]
fn snippets_of_a_plain_board_fit_a_column_and_a_prefix_without_its_slash_is_doubted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", manifest("formats = ['svg']\nprefix = 'img'", &[("a", "queens")]));
    assert!(sandbox.ok(BUILD).err.contains("for a folder, write `img/`"));
    let readme = sandbox.text("site/README.md");
    assert!(readme.contains(r#" style="max-width: 100%">"#), "{readme}");
    let size = readme.split(r#"image("imga.svg", width: "#).nth(1).unwrap();
    let percent: u32 = size.split('%').next().unwrap().parse().unwrap();
    assert!((55..=70).contains(&percent), "{percent}");
}

#[test]
fn snippets_keep_the_prefix_and_width_and_fit_the_page() {
    let head = "formats = ['pdf']\nprefix = 'my img/'";
    let figures = [("tall", "carpet 5 --shape 5x3 --bare"), ("50% #1", "carpet 9 --width 8.5cm")];
    let text = manifest(head, &figures) + "caption = 'a ≤ \"b\" #2'";
    let sandbox = Sandbox::new();
    let (readme, _) = build(&sandbox, text);
    for snippet in [
        r"{\catcode35=12 \catcode37=12 \includegraphics[width=85mm,height=0.8\textheight,keepaspectratio]{my img/50% #1.pdf}}",
        r#"\caption{a \(\le\) \texttt{"}b\texttt{"} \#2}"#,
        r#"image("my img/50% #1.preview.svg", width: 85mm,"#,
        r#"caption: "a ≤ \"b\" #2","#,
        r#"image("my img/tall.preview.svg", height: 75%,"#,
        "](my%20img/50%25%20%231.preview.svg)",
        r#"style="width: 85mm;"#,
        r#"<p><img src="tall.preview.svg""#,
    ] {
        assert!(readme.contains(snippet), "{snippet} is not in {readme}");
    }
    assert!(sandbox.text("site/index.html").contains(r#"<img src="tall.preview.svg""#));
    assert!(sandbox.text("site/tall.preview.svg").contains("<svg"));
}

#[cfg(unix)]
#[test]
fn printed_commands_run_in_a_shell() {
    let sandbox = Sandbox::new();
    let text = svgs(&[("-x", "carpet 2 --title '$(a) b'"), ("y", "carpet 3 --steps --columns 2")]);
    let (readme, _) = build(&sandbox, text + "formats = ['gif', 'svg']");
    commands(&readme).iter().for_each(|command| drop(sandbox.shell(command).exits(0)));
    for name in ["-x.svg", "y.gif"] {
        assert!(sandbox.read(name) == sandbox.read(&format!("site/{name}")), "{name}");
    }
}

#[test]
fn dropped_text_and_reserved_names_get_a_warning() {
    let figures = [("a", "carpet 2 --title Case #1"), ("b", r"carpet 2 --title a\b")];
    let sandbox = Sandbox::new();
    let (_, err) = build(&sandbox, svgs(&figures));
    assert!(err.contains("a: `#1` is dropped") && err.contains("b: the backslash before `b`"));
    if cfg!(unix) {
        let (_, err) = build(&sandbox, svgs(&[("Aux.1", "carpet 2"), ("com10", "carpet 2")]));
        assert!(err.contains("reserves the name `Aux.1.svg`") && !err.contains("com10"));
    }
}

#[test]
fn toml_files_take_every_encoding_and_line_end() {
    let sandbox = Sandbox::new();
    let theme = "# Dark, but red\nbase = 'dark'\npage = '#400000'\n";
    sandbox.write("t.toml", theme);
    let text = svgs(&[("a", "queens - --theme t.toml")]) + "input = '''\n1 2\n3 4\n'''\n";
    build(&sandbox, text.clone());
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}\x1a").into(),
        |text| text.replace(" = ", "\u{a0}=\u{3000}").into(),
        |text| {
            let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
    ];
    for form in forms {
        sandbox.write("a.toml", form(&text));
        sandbox.write("t.toml", form(theme));
        sandbox.ok(&format!("{BUILD} --check"));
    }
}

#[test]
fn the_theme_auto_is_one_file_for_both_modes_and_a_moving_svg_is_shown() {
    let sandbox = Sandbox::new();
    let figure = "[[figure]]\nname = 'a'\ncommand = 'carpet 3 --animate'\n";
    sandbox.write("m.toml", format!("formats = ['gif', 'svg']\nthemes = ['auto']\n{figure}"));
    sandbox.ok("gallery m.toml --out auto");
    let drawn = sandbox.ok("carpet 3 --animate --theme auto --format svg").out;
    assert_eq!(sandbox.text("auto/a.svg"), drawn);
    let page = sandbox.text("auto/README.md");
    assert!(
        page.contains("--theme auto -o a.svg") && page.contains(r#"<img src="a.svg""#),
        "{page}"
    );
    assert!(!page.contains("<picture>"), "{page}");
}
