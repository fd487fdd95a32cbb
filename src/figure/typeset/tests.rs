//! Typesetting with pinned fonts. None of it looks at the system's.

use std::sync::{Arc, LazyLock};

use dejavu::{sans, sans_condensed, sans_mono, serif};
use skrifa::{FontRef, MetadataProvider};
use unicode_script::Script;

use super::catalogue::{CjkRegion, Likeness, Listing, stand_in};
use super::characters::script_runs;
use super::font_files::{cff, collection, variable, with_fs_type, with_table};
use super::*;
use crate::error::ErrorKind;
use crate::scene::{Color, EM, Item, Text};

const REGULAR: fn(f64, Color) -> TextStyle = TextStyle::regular;
const STYLES: [fn(f64, Color) -> TextStyle; 3] = [REGULAR, TextStyle::bold, TextStyle::title];

fn listings(files: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Vec<Arc<Listing>> {
    let mut database = fontdb::Database::new();
    files.into_iter().for_each(|file| database.load_font_data(file.into()));
    Listing::all(database)
}

fn on_system(mut setter: Typesetter, system: fn() -> &'static [Arc<Listing>]) -> Typesetter {
    for case in &mut setter.cases {
        case.fonts.system = system;
        case.fonts.system_for_chinese = || &[];
    }
    setter
}

/// A typesetter that must do without the system's fonts.
fn in_family(font: Font) -> Typesetter {
    on_system(Typesetter::with_fonts(Some(font), None, "en"), || panic!("the system was asked"))
}

fn set(setter: &Typesetter, text: &str, style: fn(f64, Color) -> TextStyle) -> Text {
    let Item::Text(text) = setter.set(text, (0.0, 0.0), style(1.0, Color::BLACK)) else { panic!() };
    text
}

/// The PostScript name of each run's face.
fn faces(text: &Text) -> Vec<String> {
    let fonts =
        text.line.runs.iter().map(|run| FontRef::from_index(run.face.bytes(), run.face.index));
    let name = skrifa::string::StringId::POSTSCRIPT_NAME;
    fonts.map(|font| font.unwrap().localized_strings(name).next().unwrap().to_string()).collect()
}

fn face_of_each_style(setter: &Typesetter) -> [String; 3] {
    STYLES.map(|style| faces(&set(setter, "a", style)).remove(0))
}

fn glyphs(text: &Text) -> Vec<u16> {
    text.line.runs.iter().flat_map(|run| &run.glyphs).map(|glyph| glyph.id).collect()
}

/// The font under another family name.
fn renamed(font: &[u8], family: &str) -> Vec<u8> {
    let text: Vec<_> = family.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let record = |id| [3, 1, 0x409, id, text.len() as u16, 0];
    let head = [&[0, 2, 30][..], &record(1), &record(6)].concat();
    let table: Vec<_> = head.into_iter().flat_map(u16::to_be_bytes).chain(text.clone()).collect();
    with_table(font, b"name", b"name", &table)
}

/// A font that draws all of Chinese, and its punctuation, with DejaVu's Latin glyphs.
fn chinese(family: &str) -> Vec<u8> {
    let groups =
        [[0x20, 0x7e, 3], [0x2018, 0x201d, 36], [0x4e00, 0x4eff, 36], [0xff0c, 0xff0c, 15]];
    let head = [1, 3 << 16 | 10, 12, 12 << 16, 64, 0, 4];
    let table: Vec<_> =
        head.into_iter().chain(groups.concat()).flat_map(u32::to_be_bytes).collect();
    renamed(&with_table(sans::regular(), b"cmap", b"cmap", &table), family)
}

fn chinese_system() -> &'static [Arc<Listing>] {
    static FONTS: LazyLock<Vec<Arc<Listing>>> =
        LazyLock::new(|| listings(["A Sans JP", "A Sans SC", "A Serif SC"].map(chinese)));
    &FONTS
}

#[test]
fn wrapped_lines_fit_and_lose_nothing() {
    let setter = Typesetter::default();
    let look = TextStyle::bold(20.0, Color::BLACK);
    let text = "A title that goes on, with Donaudampfschifffahrtsgesellschaft in it\nand a break";
    let lines = setter.wrap(text, look, 150.0);
    assert!(lines.iter().all(|line| setter.width(line, look) <= 150.0), "{lines:?}");
    assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    assert_eq!(lines.last().unwrap(), "and a break");
}

#[test]
fn lines_keep_glued_phrases_and_chinese_punctuation() {
    let wrapped =
        |text, most| wrap::wrap(text, |line| line.replace('\u{2060}', "").chars().count() <= most);
    assert_eq!(wrapped("Three, no\u{a0}place", 10), ["Three,", "no\u{a0}place"]);
    assert_eq!(wrapped("no\u{a0}place", 6), ["no", "place"]);
    assert_eq!(wrapped("三个皇\u{2060}后", 3), ["三个", "皇\u{2060}后"]);
    assert_eq!(wrapped("三个，（蛇）。", 1), ["三", "个，", "（蛇）。"]);
}

#[test]
fn one_long_word_is_measured_in_linear_work() {
    for (length, most) in [(40_000, 30), (400_000, 30), (400_000, 50_000)] {
        let word = "a".repeat(length);
        let measured = std::cell::Cell::new(0);
        let lines = wrap::wrap(&word, |line| {
            measured.set(measured.get() + line.len());
            line.len() <= most
        });
        assert_eq!((lines.concat(), lines.len()), (word, length.div_ceil(most)));
        assert!(measured.get() < 60 * length, "{} letters for {length}", measured.get());
    }
}

#[test]
fn a_turned_line_reads_upwards_from_its_origin() {
    let setter = Typesetter::default();
    let look = TextStyle::regular(10.0, Color::BLACK).centred();
    let Item::Text(level) = setter.set("1 to 9", (50.0, 200.0), look) else { panic!() };
    let text = Text { line: Arc::new(level.line.turned()), ..level };
    assert_eq!(text.bounds().y1, text.origin.y);
    assert!((text.bounds().height() - setter.width("1 to 9", look)).abs() < 1e-9);
    let inks = text.line.outlines.iter().map(|placed| text.transform().apply(placed.bounds()));
    let inks: Vec<_> = inks.collect();
    assert!(inks.is_sorted_by(|a, b| a.y0 > b.y0));
    assert!(inks.iter().all(|&ink| text.bounds().inflate(0.5, 0.5).contains_rect(ink)));
}

#[test]
fn runs_part_where_the_script_or_the_direction_does() {
    let runs = |text: &'static str| -> Vec<_> {
        script_runs(text)
            .into_iter()
            .map(|run| (&text[run.bytes], run.script, run.right_to_left))
            .collect()
    };
    assert_eq!(
        runs("N = 9 हिन्दी"),
        [("N = 9 ", Script::Latin, false), ("हिन्दी", Script::Devanagari, false)]
    );
    assert_eq!(runs("ab אב cd")[1], ("אב", Script::Hebrew, true));
    let setter = in_family(Font::named("DejaVu Sans").unwrap());
    let [both, arabic] = ["שלום سلام", "سلام"].map(|text| glyphs(&set(&setter, text, REGULAR)));
    assert!(both.starts_with(&arabic) && arabic.len() == 3, "lam and alef join");
}

#[test]
fn invisible_characters_leave_no_box_and_no_warning() {
    let setter = in_family(Font::from_bytes(serif::regular()).unwrap());
    for hidden in "\u{1}\u{ad}\u{34f}\u{61c}\u{115f}\u{180e}\u{200d}\u{2060}\u{2066}\u{3164}\u{fe0f}\u{feff}\u{e0041}".chars() {
        let text = set(&setter, &format!("x{hidden}y{hidden}"), REGULAR);
        assert_eq!(glyphs(&text), glyphs(&set(&setter, "xy", REGULAR)), "{hidden:?}");
    }
    assert!(set(&setter, "\t\u{3000}\u{2028}\u{202f}", REGULAR).line.outlines.is_empty());
    assert_eq!((set(&setter, "", REGULAR).bounds().width(), setter.missing()), (0.0, vec![]));
}

#[test]
fn only_what_is_set_counts_as_missing() {
    let setter = on_system(Typesetter::default(), || &[]);
    assert!(setter.can_set("a\u{2060}é") && !setter.can_set("皇"));
    set(&setter, "a 蛇", REGULAR);
    assert_eq!(setter.missing(), ['蛇']);
}

#[test]
fn a_mark_stays_in_the_face_of_its_base() {
    let setter = in_family(Font::from_bytes(serif::regular()).unwrap());
    assert_eq!(faces(&set(&setter, "aא", REGULAR)), ["DejaVuSerif", "DejaVuSans"]);
    for text in ["א\u{307}", "x\u{20d7}"] {
        assert_eq!(faces(&set(&setter, text, REGULAR)).len(), 1, "{text}");
    }
}

#[test]
fn digits_are_measured_in_the_real_font() {
    let embedded = Typesetter::default();
    let mono = in_family(Font::from_bytes(sans_mono::regular()).unwrap());
    for (setter, style, width) in [
        (&embedded, REGULAR, 0.637),
        (&embedded, STYLES[1], USUAL_BOLD_DIGIT),
        (&mono, REGULAR, 0.602),
    ] {
        assert!((setter.digit_width(style(10.0, Color::BLACK)) - 10.0 * width).abs() < 0.01);
    }
    let zero = set(&mono, "0", REGULAR);
    assert!(zero.transform().apply(zero.line.outlines[0].bounds()).center().y.abs() < 1.0 / EM);
    assert_eq!(set(&embedded, "0", REGULAR).origin.y, 0.365);
}

#[test]
fn a_name_finds_the_upright_faces_of_normal_width() {
    let fonts = listings([
        serif::italic(),
        dejavu::serif_condensed::regular(),
        serif::bold(),
        serif::regular(),
        sans_condensed::regular(),
    ]);
    let named = |name| face_of_each_style(&in_family(Font::among(&fonts, name).unwrap()));
    assert_eq!(named("dejavu SERIF"), ["DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSerif-Bold"]);
    assert_eq!(named("DejaVu Sans Condensed"), ["DejaVuSansCondensed"; 3]);
    let error = Font::among(&fonts, "DejaVu Serf").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Font);
    assert!(error.hint().unwrap().contains("are `DejaVu Serif`"), "{error}");
}

#[test]
fn a_file_finds_its_bold_and_a_title_takes_the_file_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in [
        ("a.ttf", sans_mono::bold()),
        ("b.ttf", serif::regular()),
        ("c.TTF", serif::bold()),
        ("d.ttf", b"broken"),
    ] {
        std::fs::write(folder.path().join(name), file).unwrap();
    }
    let opened = Font::open(folder.path().join("b.ttf")).unwrap();
    let both = Font::from_bytes(collection(&[serif::bold(), serif::regular()])).unwrap();
    for font in [opened.clone(), both] {
        assert_eq!(face_of_each_style(&in_family(font))[..2], ["DejaVuSerif", "DejaVuSerif-Bold"]);
    }
    let titled = Typesetter::with_fonts(None, Some(opened), "en");
    assert_eq!(face_of_each_style(&titled), ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif"]);
    for name in ["d.ttf", "absent.ttf"] {
        let error = Font::open(folder.path().join(name)).unwrap_err();
        assert!(error.kind() == ErrorKind::Font && error.message().contains(name), "{error}");
    }
}

#[test]
fn a_variable_font_is_never_left_thin() {
    let setter = in_family(Font::from_bytes(variable(serif::regular())).unwrap());
    let weights = STYLES.map(|style| set(&setter, "a", style).line.runs[0].face.weight);
    assert_eq!(weights, [400.0, 700.0, 700.0].map(Some));
}

#[test]
fn postscript_outlines_are_read_in_the_fonts_units() {
    let setter = in_family(Font::from_bytes(cff(serif::regular())).unwrap());
    let ink = set(&setter, "a", REGULAR).line.outlines[0].bounds();
    assert_eq!([ink.x0, ink.x1, ink.y1], [100.0, 600.0, 0.0]);
}

#[test]
fn a_stand_in_matches_the_weight_and_the_serifs() {
    let fonts = listings([
        sans_mono::regular(),
        sans::bold(),
        sans::regular(),
        serif::bold(),
        serif::regular(),
    ]);
    for (bold, serifs, index) in
        [(true, false, 1), (false, false, 2), (true, true, 3), (false, true, 4)]
    {
        let found =
            stand_in(&fonts, &['a'], Likeness { bold, serifs, region: CjkRegion::Simplified });
        assert!(Arc::ptr_eq(&found.unwrap(), &fonts[index].face(bold).unwrap()), "{bold} {serifs}");
    }
}

#[test]
fn the_language_picks_the_face_and_its_punctuation() {
    let used = |family, language| {
        let setter = on_system(Typesetter::with_fonts(family, None, language), chinese_system);
        faces(&set(&setter, "“中”，", REGULAR))
    };
    assert_eq!(used(None, "zh-Hans"), ["A Sans SC"]);
    assert_eq!(used(None, "ja"), ["DejaVuSans", "A Sans JP", "DejaVuSans", "A Sans JP"]);
    assert_eq!(used(Font::from_bytes(serif::regular()).ok(), "zh-Hans"), ["A Serif SC"]);
    let both = Font::from_bytes(collection(&[&chinese("B JP"), &chinese("B SC")])).ok();
    assert_eq!([used(both.clone(), "ja"), used(both, "zh-Hans")], [["B JP"], ["B SC"]]);
}

#[test]
fn a_restricted_font_is_named_in_a_warning() {
    let setter = in_family(Font::from_bytes(with_fs_type(serif::regular(), 2)).unwrap());
    set(&setter, "a", REGULAR);
    assert_eq!(setter.warnings(), [crate::Warning::FontOutlined { family: "DejaVu Serif".into() }]);
}

#[test]
fn a_font_names_the_bold_file_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("regular.ttf"), serif::regular()).unwrap();
    std::fs::write(path("other.ttf"), sans::bold()).unwrap();
    let beside = || Font::open(path("regular.ttf")).unwrap().files_beside();
    assert!(beside().is_empty());
    std::fs::write(path("bold.ttf"), serif::bold()).unwrap();
    assert_eq!(beside(), [path("bold.ttf")]);
}

#[test]
fn computer_modern_is_built_in() {
    let font = Font::named("computer modern").unwrap();
    assert_eq!(font.family(), "Computer Modern");
    let setter = in_family(font);
    assert_eq!(face_of_each_style(&setter)[..2], ["KaTeX_Main-Regular", "KaTeX_Main-Bold"]);
    assert_eq!(faces(&set(&setter, "N = 9: 5 × 9, −3 * (a)", REGULAR)), ["KaTeX_Main-Regular"]);
}

#[test]
fn computer_modern_puts_its_accents_on_its_letters() {
    let setter = in_family(Font::named("computer modern").unwrap());
    let text = set(&setter, "Erdős, Pólya, naïve, Émile, François", REGULAR);
    assert_eq!(faces(&text), ["KaTeX_Main-Regular"]);
    for (accented, plain) in [("é", "e"), ("É", "E"), ("ï", "ı")] {
        let [accented, plain] = [accented, plain].map(|it| set(&setter, it, REGULAR).line);
        assert_eq!(accented.bounds, plain.bounds);
        let [accent, letter] = [0, 1].map(|index| accented.outlines[index].bounds());
        assert!(accent.y1 < letter.y0 && (accent.center().x - letter.center().x).abs() <= 1.0);
    }
}

#[test]
fn a_formula_that_cannot_be_meant_as_it_stands_is_named() {
    let warnings = |typed: &str| {
        let setter = Typesetter::default();
        set(&setter, &crate::words::notation(typed), REGULAR);
        String::from_iter(setter.warnings().iter().map(ToString::to_string))
    };
    for (typed, cause) in [
        (r"$\begin{alignedat}{99999999999}a\end{alignedat}$", "limit of 50"),
        (r"$\begin{aligned at} {9 9 9}a\end{alignedat}$", "limit of 50"),
        (r"$\begin{alignat*}{\char57 9}a\end{alignat*}$", "limit of 50"),
        (r"$\begin{\char97 lignedat}{999}a\end{alignedat}$", "no plain name"),
        ("$ k^2 $", "a space"),
        (r"$\text{if $k$}$", "within a formula"),
    ] {
        assert!(warnings(typed).contains(cause), "{typed}: {}", warnings(typed));
    }
    assert_eq!(warnings(r"$\begin{alignedat}{2}a&=b\end{alignedat}$ $$k^2$$ \(k\)"), "");
}

#[test]
fn a_font_that_is_written_over_stays_as_it_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("both.ttc");
    std::fs::write(&path, collection(&[serif::regular(), &chinese("A Sans SC")])).unwrap();
    let mut database = fontdb::Database::new();
    database.load_font_file(&path).unwrap();
    let like = Likeness { bold: false, serifs: true, region: CjkRegion::Japan };
    let face = stand_in(&Listing::all(database), &['中'], like).unwrap();
    // A mapped file would now raise SIGBUS.
    std::fs::write(&path, "").unwrap();
    assert!(face.has('中') && face.has_ink('x'));
}
