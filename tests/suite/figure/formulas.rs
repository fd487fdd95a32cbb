//! Mathematics in an author's words, and figures as TikZ. `tests/renderers` compiles the TikZ.

use hayro_syntax::Pdf;
use hayro_syntax::content::ops::TypedInstruction;
use kilim::carpet::Carpet;
use kilim::{ErrorKind, Export, Figure, Format, Length, Limit, Mark, Preset, Side, Warning};
use proptest::prelude::*;

use crate::support::sandbox::Sandbox;

fn carpet() -> Figure {
    Figure::carpet(Carpet::classic(5).unwrap())
}

fn written(figure: &Figure, format: Format) -> String {
    let mut bytes = Vec::new();
    kilim::write(figure, format, &mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

fn height(figure: &Figure) -> u64 {
    Export::new(figure, Format::Png).unwrap().size().unwrap().1
}

#[test]
fn every_text_of_an_author_takes_a_formula() {
    let sandbox = Sandbox::new();
    let line = r"carpet 9 --title '$a_1$' --subtitle 'so $b_2$' --note '$c_3$.' --mark '1:1=$d_4$'
        --shade 'row:5=$e_5$' --arrow '2:6,2:8=$f_6$' --brace 'top:1..5=$\lceil g\rceil$' --write '3:3=$h_8$'";
    let words = sandbox.words(line);
    for text in ["a1", "so b2", "c3.", "d4", "e5", "f6", "⌈g⌉", "h8"] {
        assert!(words.contains(&text.into()), "{text}: {words:?}");
    }
    // The terminal and the description have the source.
    let svg = sandbox.ok(&format!("{line} --format svg")).out;
    for told in [&sandbox.ok(line).out, &svg] {
        assert!(
            ["a_1", "so b_2", "c_3.", r"\lceil g\rceil"].iter().all(|text| told.contains(text))
        );
        assert!(!told.contains(['$', '\u{2}', '\u{3}', '\u{1f}']));
    }
    assert!(svg.contains("<title>a_1</title>"));
}

#[test]
fn prices_stay_text_and_need_no_font() {
    let sandbox = Sandbox::new();
    let line = r"carpet 5 --title 'From $5 to $6' --note '\$x\$'";
    let words = sandbox.words(line);
    assert!(words.contains(&"From $5 to $6".into()) && words.contains(&"$x$".into()));
    assert!(!sandbox.ok(&format!("{line} --format pdf")).out.contains("KaTeX"));
    assert!(written(&carpet().title("$x$"), Format::Pdf).contains("+KaTeXMath-Italic"));
}

#[test]
fn a_formula_that_cannot_be_set_is_drawn_as_typed_with_its_fault() {
    let deep = format!("{}x{}", "{".repeat(13), "}".repeat(13));
    for (source, fault) in [
        (r"\nosuch", r"Undefined control sequence: \nosuch"),
        (r"\def\a{b}\a", "defines a macro"),
        (r"\href{a}{b}", "holds a link"),
        (r"\includegraphics{a}", "names a file"),
        ("5%x", "holds a comment"),
        (r"\color{red}x", "sets a colour"),
        (r"\rule{1000000em}{1em}", "50 em across"),
        (r"\left(\rule{1em}{1000000em}\right)", "8 em down"),
        (r"a\smash{\raisebox{90em}{b}}", "8 em down"),
        (&deep, "12 levels"),
        (&"x".repeat(501), "500 characters"),
    ] {
        let figure = carpet().note(&format!("${source}$"));
        let warnings = Export::new(&figure, Format::Svg).unwrap().warnings();
        let [Warning::FormulaAsTyped { cause, .. }] = &warnings[..] else {
            panic!("{source}: {warnings:?}")
        };
        assert!(cause.contains(fault), "{source}: {cause}");
        let as_text = carpet().note(&format!(r"\${source}\$"));
        let [ours, typed] =
            [figure, as_text].map(|figure| Export::new(&figure, Format::Png)?.pixels());
        assert!(ours == typed, "{source}");
    }
}

#[test]
fn a_line_grows_for_a_tall_formula_and_never_breaks_one() {
    let tall = r"$\dfrac{\dfrac12}{3}$";
    assert_eq!(height(&carpet().title("$x$")), height(&carpet().title("x")));
    assert!(height(&carpet().title(tall)) > height(&carpet().title("x")) + 20);
    let braced = |text| height(&carpet().mark(Mark::brace(Side::Top, 1..=2, text)));
    assert!(braced(tall) > braced("x") + 10);

    let words = Sandbox::new().words(&format!(
        "carpet 5 --title '{0}' --note '{0}'",
        "so $(1, 2) + f(a, b) = N - 1$ ".repeat(5)
    ));
    assert_eq!(words.iter().flat_map(|line| line.matches("(1,2)+f(a,b)=N−1")).count(), 10);
}

#[test]
fn a_long_formula_widens_a_free_page_and_shrinks_on_a_fixed_one() {
    let figure = carpet().note(&format!("${}z$", "a + ".repeat(24)));
    let free = Export::new(&figure, Format::Png).unwrap();
    assert!(free.size().unwrap().0 > 550 && free.warnings().is_empty());
    let fixed = Export::new(&figure.width(Length::px(300.0)), Format::Png).unwrap();
    assert!(matches!(fixed.warnings()[..], [Warning::SmallText { .. }]));
    let pixels = fixed.pixels().unwrap();
    assert!(pixels.rgba().chunks(300 * 4).all(|row| row.ends_with(&[255; 16])));
}

#[test]
fn no_script_is_under_five_points() {
    let smallest = |text: &str| {
        let figure = carpet().preset(Preset::Paper).show([]).note(text);
        let mut bytes = Vec::new();
        kilim::write(&figure, Format::Pdf, &mut bytes).unwrap();
        let pdf = Pdf::new(bytes).unwrap();
        let mut operations = pdf.pages()[0].typed_operations();
        let mut smallest = f64::MAX;
        while let Some(operation) = operations.next() {
            if let TypedInstruction::TextFont(font) = operation {
                smallest = smallest.min(font.1.as_f64());
            }
        }
        smallest
    };
    // The note itself has 8 pt.
    let points = |text| 8.0 * smallest(text) / smallest("x");
    assert!((points("$x_k$") - 5.6).abs() < 0.01);
    assert!((5.0..5.1).contains(&points("$x^{2^k}$")));
}

#[test]
fn tikz_is_one_readable_picture_that_names_what_it_needs() {
    let sandbox = Sandbox::new();
    let tikz = |line: &str| sandbox.ok(&format!("{line} --format tikz")).out;
    let plain = tikz(r"carpet 9 --brace 'top:1..5=$H=\lceil N/2\rceil$'");
    assert!(plain.starts_with("% Needs \\usepackage{tikz}.\n"));
    assert_eq!(plain.matches(r"\begin{tikzpicture}").count(), 1);
    for part in [r"{$H=\lceil N/2\rceil$}", r"\definecolor{kilimInk}", "% snake 9\n", "kilim/.try"]
    {
        assert!(plain.contains(part), "{part}");
    }
    let snake = r"(0.5,4.5) -- (4.5,4.5) -- (4.5,0.5)";
    assert_eq!(plain.split_whitespace().collect::<Vec<_>>().join(" ").matches(snake).count(), 1);
    assert!(plain.lines().count() < 300, "{}", plain.lines().count());
    let needy = tikz(r"carpet 3 --title '$\binom{n}{2} \in \mathbb{N}$'");
    assert!(needy.starts_with("% Needs \\usepackage{tikz,amsmath,amssymb}.\n"));

    // A command that is not known to be harmless stays out, though kilim can draw it.
    let outlined = tikz(r"carpet 3 --title '$\cancel{x}$'");
    assert!(!outlined.contains("cancel") && outlined.contains("% words as outlines"));
}

#[test]
fn tikz_names_cells_as_the_origin_says_and_by_their_panel() {
    let sandbox = Sandbox::new();
    let tikz = |line: &str| sandbox.ok(&format!("{line} --format tikz")).out;
    let crop = tikz("carpet 9 --origin 0 --coords chess --crop 0:2,3:4");
    assert!(crop.contains("{0,...,2}") && crop.contains("{3,...,4}") && !crop.contains("alias"));
    let board = tikz("queens --size 4 --coords 0");
    assert!(["from 1] in {4,3,2,1}", "{a,b,c,d}"].iter().all(|list| board.contains(list)));
    let tree = tikz("queens --size 4 --tree");
    assert!(tree.contains(r"\coordinate (node-8) at") && !tree.contains("cell-"));
    let sheet = sandbox.ok("sheet --format tikz carpet 3 + queens --size 4 --origin 0").out;
    for part in [r"(p1-cell-\row-\column)", r"alias=p2-\file\rank", "{1,...,2}", "from 0]"] {
        assert!(sheet.contains(part), "{part}");
    }
}

#[test]
fn tikz_refuses_what_pdflatex_cannot_hold() {
    let large = |n| Figure::carpet(Carpet::classic(n).unwrap());
    for figure in [large(500), large(140).cell(30), carpet().width(Length::mm(6000.0))] {
        let error = Export::new(&figure, Format::Tikz).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Tikz));
        assert!(error.hint().unwrap().contains("pdf"));
    }
}

#[test]
fn a_gallery_inputs_its_tikz() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "m.toml",
        "formats = ['pdf', 'tikz']\n[[figure]]\nname = 'a'\ncommand = 'carpet 3'\n",
    );
    sandbox.ok("gallery m.toml --out site");
    let tikz = sandbox.text("site/a.tikz");
    assert_eq!(tikz, sandbox.ok("carpet 3 --format tikz").out);
    assert!(sandbox.text("site/README.md").contains(r"\input{a.tikz}"));
    sandbox.write("site/a.tikz", tikz.replace('\n', "\r\n"));
    sandbox.ok("gallery m.toml --out site --check");
}

/// Bits of TeX, harmless and not, of which a text is put together.
const FRAGMENTS: [&str; 28] = [
    "$",
    "$",
    "$",
    "x",
    " ",
    "{",
    "}",
    "^",
    "_",
    "^^5c",
    "%",
    "#",
    "&",
    "~",
    "\\",
    "\n",
    "é",
    ", ",
    r"\input",
    r"\write",
    r"\frac",
    r"\text{",
    r"\sqrt",
    r"\left(",
    r"\right)",
    r"\kern-9em ",
    r"\begin{matrix}",
    r"\end{matrix}",
];

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_words_become_a_command_in_tikz(
        before in prop::collection::vec(prop::sample::select(&FRAGMENTS[..]), 0..4),
        inside in prop::collection::vec(prop::sample::select(&FRAGMENTS[3..]), 0..5),
    ) {
        let text = format!("{}$a{}b$", before.concat(), inside.concat());
        let tikz = written(&carpet().show([]).title(&text), Format::Tikz);
        for node in tikz.lines().filter(|line| line.contains(r"\node")) {
            let bare = [r"\\", r"\%", r"\#", r"\{", r"\}", r"\$"].iter().fold(node.to_owned(), |line, escape| line.replace(escape, ""));
            prop_assert!(![r"\input", r"\write", "^^", "%", "#"].iter().any(|bad| bare.contains(bad)), "{node}");
            prop_assert_eq!(bare.matches('{').count(), bare.matches('}').count(), "{}", node);
            prop_assert_eq!(bare.matches('$').count() % 2, 0, "{}", node);
        }
    }
}
