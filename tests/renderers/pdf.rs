//! PDF as hayro draws it.

use std::collections::HashSet;

use hayro::hayro_syntax::Pdf;
use image::RgbaImage;

use crate::font_files::{cff, collection, variable, with_fs_type, with_table};
use crate::samples::worst_of_blocks;
use crate::{ONE_DIGIT, Sandbox, worst_block};

pub fn rendered(pdf: Vec<u8>) -> RgbaImage {
    let pdf = Pdf::new(pdf).unwrap();
    let settings =
        hayro::RenderSettings { hinting: false, glyph_caching: false, ..Default::default() };
    // A hair more than 96 dpi, since the renderer rounds the size down.
    let page =
        hayro::render_pdf(&pdf, 1.333_34, Default::default(), &settings, None).unwrap().remove(0);
    RgbaImage::from_raw(page.width().into(), page.height().into(), page.data_as_u8_slice().into())
        .unwrap()
}

#[test]
fn a_pdf_reader_draws_the_png() {
    let sandbox = Sandbox::new();
    for line in [
        "carpet 9 --title 'Office שָׁלוֹם سلام x\u{323}\u{302}'",
        r"carpet 5 --title '$\frac{a}{b} + \sqrt{x^{2^k}}$' --brace 'left:1..3=$\binom{n}{2}$'",
        "carpet 30 --crop 3:8,14:22",
        "carpet --from carpet-wrong.txt",
        "queens board.csv --heat --theme dark",
        "queens --size 4 --tree",
    ] {
        let pdf = sandbox.file(line, "pdf");
        let theirs = rendered(pdf);
        let ours = sandbox.png(line);
        let worst = (worst_block(&theirs, &ours), worst_of_blocks(8, &theirs, &ours));
        assert!(worst.0 <= ONE_DIGIT && worst.1 <= 16, "{line}: {worst:?}");
    }
    let [one, other] = ["N=8", "N=9"].map(|title| format!("carpet 9 --title {title}"));
    let pdf = sandbox.file(&one, "pdf");
    assert!(
        worst_block(&rendered(pdf), &sandbox.png(&other)) > ONE_DIGIT,
        "one digit goes unnoticed"
    );
}

#[test]
fn every_kind_of_font_file_is_drawn_as_in_the_png() {
    let sandbox = Sandbox::new();
    let serif = dejavu::serif::regular();
    for (kind, font) in [
        ("collection", collection(&[serif, dejavu::serif::bold()])),
        ("variable", variable(serif)),
        ("CFF", cff(serif)),
        ("restricted", with_fs_type(serif, 2)),
        ("outlined", with_table(serif, b"post", b"post", &[0])),
    ] {
        sandbox.write("font.ttf", font);
        let line = "carpet 5 --title Serifs --font font.ttf";
        let theirs = rendered(sandbox.file(line, "pdf"));
        assert!(worst_of_blocks(8, &theirs, &sandbox.png(line)) <= 16, "{kind}");
    }
}

#[test]
fn pages_that_share_their_fonts_each_show_their_own_words() {
    let sandbox = Sandbox::new();
    // Only the number on a square tells these pages apart.
    sandbox.write("boards", "[[[1]], [[2]], [[3]]]");
    let pdf = Pdf::new(sandbox.file("queens boards --bare --pages", "pdf")).unwrap();
    let pages =
        hayro::render_pdf(&pdf, 1.0, Default::default(), &Default::default(), None).unwrap();
    let distinct: HashSet<_> = pages.iter().map(|page| page.data_as_u8_slice()).collect();
    assert_eq!((pages.len(), distinct.len()), (3, 3));
}
