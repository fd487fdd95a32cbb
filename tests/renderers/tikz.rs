//! TikZ as pdflatex sets it, beside kilim's own PDF. It needs TeX Live's LaTeX and its pictures.

use std::fs;
use std::process::Command;

use image::{RgbaImage, imageops};

use crate::Sandbox;
use crate::pdf::rendered;
use crate::samples::worst_of_blocks;

/// Compiles a document into `page.pdf`, and gives the log.
#[track_caller]
pub fn pdflatex(sandbox: &Sandbox, preamble: &str, body: &str) -> String {
    sandbox.write("page.tex", format!("{preamble}\\begin{{document}}\n{body}\n\\end{{document}}"));
    let output = Command::new("pdflatex")
        .args(["-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "page.tex"])
        .current_dir(sandbox.0.path())
        .output()
        .expect("pdflatex is installed");
    let log = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{log}");
    log
}

/// A page as large as the picture. `preamble` may give it the style `kilim`.
fn compiled(sandbox: &Sandbox, line: &str, preamble: &str) -> Vec<u8> {
    let tikz = sandbox.text(line, "tikz");
    let packages = tikz.lines().next().unwrap().strip_prefix("% Needs ").unwrap();
    let packages = packages.trim_end_matches('.');
    sandbox.write("figure.tikz", &tikz);
    let log = pdflatex(
        sandbox,
        &format!(r"\documentclass{{article}}{packages}{preamble}\pdfobjcompresslevel=0 "),
        r"\setbox0\hbox{\input{figure.tikz}}
        \pdfpagewidth=\wd0 \pdfpageheight=\ht0 \hoffset=-1in \voffset=-1in \shipout\box0",
    );
    assert!(!log.contains("Warning"), "{line}: {log}");
    let pdf = fs::read(sandbox.0.path().join("page.pdf")).unwrap();
    assert!(!String::from_utf8_lossy(&pdf).contains("/Type3"), "{line}: a bitmap font");
    pdf
}

/// The worst difference of blocks with this side. TeX's lengths may round the page by a pixel.
fn difference(side: u32, theirs: &RgbaImage, ours: &RgbaImage) -> i32 {
    assert!(
        theirs.width().abs_diff(ours.width()) <= 1 && theirs.height().abs_diff(ours.height()) <= 1
    );
    let width = theirs.width().min(ours.width()) / side * side;
    let height = theirs.height().min(ours.height()) / side * side;
    let [theirs, ours] =
        [theirs, ours].map(|page| imageops::crop_imm(page, 0, 0, width, height).to_image());
    worst_of_blocks(side, &theirs, &ours)
}

#[test]
fn figures_without_words_are_the_same_as_in_the_pdf() {
    let sandbox = Sandbox::new();
    for line in [
        "carpet 9 --bare --labels none --mark snake:8 --arrow 1:1,1:4",
        "carpet 9 --bare --labels none --track --dominoes --theme dark",
        "carpet 30 --bare --labels none --crop 3:8,14:22 --theme print",
        "carpet 60 --bare --labels none --cell 5",
        "queens --size 8 --bare --place d5,b8 --attacks",
        "queens --size 1000 --bare --place 500:500 --attacks --crop 498:503,498:503",
    ] {
        let theirs = rendered(compiled(&sandbox, line, ""));
        let worst = difference(4, &theirs, &rendered(sandbox.file(line, "pdf")));
        assert!(worst <= 6, "{line}: {worst}");
    }
}

/// The typefaces differ, so only large blocks can agree.
#[test]
fn every_kind_of_figure_compiles_with_its_words_near_those_of_the_pdf() {
    let sandbox = Sandbox::new();
    for line in [
        r#"carpet 9 --title '50% #1 & \input{x} ~_^ "×" <a|b> $5' --brace 'left:1..5=$H=\lceil N/2\rceil$'"#,
        r"carpet 9 --note '$\binom{n}{2} ≤ \text{a < b} \in \mathbb{N}$' --mark '1:1=$\cancel{x}$ ♛'",
        "carpet 15 --shape 2x60 --width 500",
        "carpet 300 --shape 2x22575 --crop 1:2,20000:20010",
        "carpet --from carpet-wrong.txt",
        "carpet 7 8 --cell 32",
        "queens board.csv --heat --theme dark",
        "queens --size 6 --place b6,d5 --masks",
        "queens --size 4 --random --seed 7 --tree --search bound",
    ] {
        let theirs = rendered(compiled(&sandbox, line, ""));
        let worst = difference(32, &theirs, &rendered(sandbox.file(line, "pdf")));
        assert!(worst <= 50, "{line}: {worst}");
    }
}

#[test]
fn a_document_draws_on_the_cells_that_it_names() {
    let sandbox = Sandbox::new();
    for (line, name, centre) in [
        ("queens --size 8", "d5", (140, 140)),
        ("queens --size 8", "cell-2-7", (260, 60)),
        ("carpet 9 --origin 0 --crop 1:3,4:8", "cell-2-4", (20, 60)),
    ] {
        let style = format!(
            r"\tikzset{{kilim/.style={{execute at end picture={{\fill[green] ({name}) circle[radius=3pt];}}}}}}"
        );
        let page = rendered(compiled(&sandbox, &format!("{line} --bare --cell 40"), &style));
        let green: Vec<_> =
            page.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [0, 255, 0, 255]).collect();
        let is_near =
            |&(x, y, _): &(u32, u32, _)| x.abs_diff(centre.0) <= 4 && y.abs_diff(centre.1) <= 4;
        assert!(green.len() > 20 && green.iter().all(is_near), "{line}: {name}");
    }
}

/// Babel does this to `-` in Czech and Slovak, to `^` in Slovak, and to `=`, `:` and `!` in Turkish.
#[test]
fn a_picture_compiles_where_signs_are_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("figure.tikz", sandbox.text("queens 4 --note '$a^2=-b$: yes!'", "tikz"));
    let commands = "-^=:!".bytes().map(|sign| format!(r"\catcode{sign} 13 "));
    let body = String::from_iter(commands) + r"\input{figure.tikz}\ifnum\catcode45<13 \nosuch\fi";
    pdflatex(&sandbox, r"\documentclass{article}\usepackage{tikz}", &format!("{{{body}}}"));
}

#[test]
fn a_slide_fits_a_wide_frame_of_beamer() {
    let sandbox = Sandbox::new();
    sandbox.write("figure.tikz", sandbox.text("queens board.csv --preset slide", "tikz"));
    let preamble = r"\documentclass[aspectratio=169]{beamer}\usepackage{tikz}";
    let log = pdflatex(&sandbox, preamble, r"\begin{frame}\input{figure.tikz}\end{frame}");
    assert!(!log.contains("Overfull"), "{log}");
}
