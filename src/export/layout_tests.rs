//! Seeded layouts of every kind of figure, checked on the texts of their scenes.

use std::sync::{LazyLock, OnceLock};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::carpet::{Carpet, Pattern, read_answers};
use crate::figure::{Arrangement, Page};
use crate::queens::Board;
use crate::scene::{Rect, Scene};
use crate::*;

const WRONG: &str = include_str!("../../examples/inputs/carpet-wrong.txt");
const KINDS: usize = 25;
/// Texts closer than this many pixels only touch.
const TOUCH: f64 = 0.05;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1257), failure_persistence: None, ..Config::default() }
}

/// Each is built once, since the search on a large board takes longer than many layouts.
fn kind(index: usize) -> Figure {
    static BUILT: [OnceLock<Figure>; KINDS] = [const { OnceLock::new() }; KINDS];
    BUILT[index].get_or_init(|| built(index)).clone()
}

fn built(index: usize) -> Figure {
    let carpets =
        |sizes: &[usize]| CarpetFigure::new(sizes.iter().map(|&n| Carpet::classic(n).unwrap()));
    let random = |size| QueensFigure::new([Board::random(size, 7).unwrap()]);
    let plain = |size| QueensFigure::new([Board::plain(size).unwrap()]);
    let placed = |queens: &[(usize, usize)]| QueensView::Placed(vec![queens.to_vec()]);
    let built = match index {
        0 => carpets(&[9]).build(),
        1 => carpets(&[12]).labels(SnakeLabels::Cells).build(),
        2 => CarpetFigure::answers(read_answers(&Source::new("wrong", WRONG)).unwrap()).build(),
        3 => random(8).build(),
        4 => random(7).view(placed(&[(1, 1), (2, 2), (5, 1)])).attacks(true).build(),
        5 => plain(6).view(placed(&[(1, 2), (2, 4)])).masks(true).build(),
        6 => plain(8).labels(SquareLabels::RowMinusColumn).build(),
        7 => carpets(&[9]).track(true).build(),
        8 => carpets(&[1]).build(),
        9 => carpets(&[30]).build(),
        10 => carpets(&[1, 3, 9, 20]).build(),
        11 => carpets(&[5]).steps(Steps::Usual).build(),
        12 => carpets(&[100]).build().map(|figure| figure.crop(20..=26, 45..=56)),
        13 => CarpetFigure::new([Carpet::shaped(15, 2, 60, Pattern::Hilbert).unwrap()]).build(),
        14 => random(8).view(QueensView::Top(3)).build(),
        15 => {
            QueensFigure::new([Board::weighted(&[[-500, 3, 12, 0]; 4]).unwrap()]).heat(true).build()
        }
        16 => plain(6).view(QueensView::All).build(),
        17 => random(4).view(QueensView::Steps(Search::Bound, Steps::Usual)).masks(true).build(),
        18 => random(4).view(QueensView::Steps(Search::Permutations, Steps::Usual)).build(),
        19 => random(4).view(QueensView::Tree { bound: true }).build(),
        20 => random(6).view(QueensView::Tree { bound: true }).build(),
        21 => Figure::lettered([kind(0).title("The carpet"), kind(7).show([]), kind(3)]),
        22 => Figure::lettered([kind(2), kind(19).title("A tree, and a title that must wrap")]),
        23 => random(20).build(),
        _ => random(8)
            .view(QueensView::Placed(vec![vec![(1, 1), (2, 2)], vec![(1, 2), (3, 1)]]))
            .build(),
    };
    built.unwrap()
}

/// The embedded font with every Chinese character mapped to its `@`, which is as wide as they are.
fn chinese_stand_in() -> Font {
    const AT_SIGN: u32 = 35;
    let characters = (0x3000..=0x9fff).chain(0xff00..=0xffef);
    let groups: Vec<u32> = characters.flat_map(|code| [code, code, AT_SIGN]).collect();
    let count = groups.len() as u32 / 3;
    // One subtable, for all of Unicode, in format 12.
    let header = [1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    let cmap: Vec<u8> = header.into_iter().chain(groups).flat_map(u32::to_be_bytes).collect();

    let mut file = dejavu::sans::regular().to_vec();
    let record = file.windows(4).position(|tag| tag == b"cmap").unwrap();
    let place = [file.len() as u32, cmap.len() as u32].map(u32::to_be_bytes);
    file[record + 8..record + 16].copy_from_slice(place.as_flattened());
    file.extend(cmap);
    Font::from_bytes(file).unwrap()
}

/// The figure in Chinese, in the system's font if it has one and the stand-in is not `preferred`.
fn in_chinese(figure: Figure, preferred: bool) -> Figure {
    static STAND_IN: LazyLock<Font> = LazyLock::new(chinese_stand_in);
    static HAS_FONT: LazyLock<bool> =
        LazyLock::new(|| page(&kind(8).language(Language::Chinese)).is_ok());
    let figure = figure.language(Language::Chinese);
    if *HAS_FONT && !preferred { figure } else { figure.font_family(STAND_IN.clone()) }
}

#[test]
fn chinese_is_laid_out_even_without_an_installed_font() {
    let page = page(&in_chinese(kind(0), true)).unwrap();
    let scene = page.scene(0);
    let texts = scene.texts();
    let turn = texts.iter().find(|text| text.string == "拐点").unwrap();
    assert!((turn.bounds.width() / turn.size - 2.0).abs() < 0.01, "{turn:?}");
    assert_eq!(page.warnings(), []);
}

#[test]
fn a_bracket_stands_level_with_the_other_half_s_brace_unless_a_text_is_in_its_way() {
    let below_the_brace = |figure: Figure| {
        let scene = page(&figure).unwrap().scene(0);
        let texts = scene.texts();
        let top = |start| texts.iter().find(|it| it.string.starts_with(start)).unwrap().bounds.y0;
        top("Even") - top("H")
    };
    let braced = kind(0).mark(Mark::brace(Side::Bottom, 1..=5, "H"));
    assert!(below_the_brace(braced.clone()).abs() < 4.0);
    assert!(below_the_brace(braced.mark(Mark::outline([Place::cell(5, 7)]).text("here"))) > 30.0);
    let long = Mark::brace(Side::Bottom, 5..=5, "H, the last column of the odd snakes");
    assert!(below_the_brace(kind(0).mark(long)) > 30.0);
}

fn page(figure: &Figure) -> Result<Page, Error> {
    Page::new(figure.content(figure.in_one_picture())?, Arrangement::Sheet)
}

/// No text touches another or leaves the page, and small text comes with a warning.
fn check_texts(page: &Page, scene: &Scene) -> Result<(), TestCaseError> {
    let mut texts = scene.texts();
    texts.sort_by(|a, b| a.bounds.y0.total_cmp(&b.bounds.y0));
    let sheet = Rect::new(0.0, 0.0, scene.width as f64, scene.height as f64).inflate(0.5, 0.5);
    for (index, text) in texts.iter().enumerate() {
        prop_assert!(sheet.contains_rect(text.bounds), "{text:?} leaves {sheet:?}");
        for other in texts[index + 1..].iter().take_while(|other| other.bounds.y0 < text.bounds.y1)
        {
            let shared = text.bounds.intersect(other.bounds);
            prop_assert!(shared.width().min(shared.height()) <= TOUCH, "{text:?} is on {other:?}");
        }
    }
    let density = scene.resolution() / 96.0;
    let is_small = texts.iter().any(|text| text.size / density < 7.97);
    let is_told =
        page.warnings().iter().any(|warning| matches!(warning, Warning::SmallText { .. }));
    prop_assert_eq!(is_small, is_told);
    // At a physical size, lines are 0.25 pt at least wherever the text is legible.
    let thinnest = scene.thinnest_stroke().filter(|_| scene.dpi.is_some() && !is_small);
    prop_assert!(
        thinnest.is_none_or(|width| width / density >= 1.0 / 3.0),
        "a line of {thinnest:?} px"
    );
    Ok(())
}

#[derive(Clone, Debug)]
enum Size {
    Free,
    Cell(u32),
    Width(Length),
    Height(Length),
    Box(Length, Length),
    Preset(Preset),
}

fn sizes() -> impl Strategy<Value = Size> {
    let pixels = || (120.0..1400.0).prop_map(Length::px);
    prop_oneof![
        Just(Size::Free),
        (6_u32..90).prop_map(Size::Cell),
        pixels().prop_map(Size::Width),
        (30.0..190.0).prop_map(|mm| Size::Width(Length::mm(mm))),
        pixels().prop_map(Size::Height),
        (pixels(), pixels()).prop_map(|(width, height)| Size::Box(width, height)),
        select(vec![Preset::Paper, Preset::Slide]).prop_map(Size::Preset),
    ]
}

fn sized(figure: Figure, size: &Size) -> Figure {
    match *size {
        Size::Free => figure,
        Size::Cell(cell) => figure.cell(cell),
        Size::Width(width) => figure.width(width),
        Size::Height(height) => figure.height(height),
        Size::Box(width, height) => figure.width(width).height(height),
        Size::Preset(preset) => figure.preset(preset),
    }
}

/// Marks within the first four rows and six columns, which the first eight kinds all have.
fn marks() -> impl Strategy<Value = Mark> {
    let cell = || (1_i64..=4, 1_i64..=6).prop_map(|(row, column)| Place::cell(row, column));
    let block =
        (1_i64..=3, 1_i64..=4, 0_i64..=1, 0_i64..=2).prop_map(|(row, column, down, right)| {
            Place::block(row..=row + down, column..=column + right)
        });
    let place = prop_oneof![
        cell(),
        block,
        (1_i64..=4).prop_map(Place::row),
        (1_i64..=4, 1_i64..=6).prop_map(|(row, column)| Place::rising(row, column))
    ]
    .boxed();
    let text = || {
        select(vec![
            "x",
            "42",
            "here",
            "H = ⌈N/2⌉",
            "a much longer remark that has to wrap somewhere",
        ])
    };
    let side = select(vec![Side::Top, Side::Bottom, Side::Left, Side::Right]);
    prop_oneof![
        (place.clone(), text()).prop_map(|(place, text)| Mark::outline([place]).text(text)),
        (place.clone(), text()).prop_map(|(place, text)| Mark::shade([place]).text(text)),
        (place, text()).prop_map(|(place, text)| Mark::writing([place], text)),
        (cell(), 1_i64..=4, text()).prop_map(|(from, row, text)| Mark::arrow([
            from,
            Place::cell(row, 6),
            Place::cell(row, 1)
        ])
        .text(text)),
        (side, 1_i64..=2, 0_i64..=2, text()).prop_map(|(side, first, more, text)| Mark::brace(
            side,
            first..=first + more,
            text
        )),
    ]
}

/// The numbers on a figure's first board, in order.
fn numbers_on_the_board(figure: &Figure) -> Vec<String> {
    let scene = page(&figure.clone().bare(true).cell(64)).unwrap().scene(0);
    let mut numbers: Vec<_> = scene
        .texts()
        .iter()
        .map(|text| text.string.to_owned())
        .filter(|text| text.trim_start_matches('−').parse::<u32>().is_ok())
        .collect();
    numbers.sort();
    numbers
}

/// The details that a page leaves out, and the lengths that it advises instead.
fn dropped(page: &Page) -> (Vec<Detail>, [Option<Length>; 2]) {
    let found = page.warnings().into_iter().find_map(|warning| match warning {
        Warning::DetailDropped { details, width, height, .. } => Some((details, [width, height])),
        _ => None,
    });
    found.unwrap_or_default()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn numbers_go_only_after_the_margins_have(
        index in select(vec![0_usize, 1, 3, 4, 6, 7, 9, 12, 23]),
        millimetres in 38.0..120.0,
        is_marked in any::<bool>(),
        chinese in any::<bool>(),
    ) {
        let mut figure = kind(index).preset(Preset::Paper).width(Length::mm(millimetres));
        let window = figure.content(0..1).unwrap().panel(0).window();
        // In points: the page's edges and the row labels, then a brace with two lines of text.
        let mut margins = 18.0;
        if is_marked {
            figure = figure
                .mark(Mark::brace(Side::Left, window.top..=window.top + 3, "H = ⌈N/2⌉ rows"))
                .mark(Mark::outline([Place::cell(window.top + 2, window.right())]).text("the last one"));
            margins += 34.0;
        }
        if chinese {
            figure = in_chinese(figure, true);
        }
        let page = page(&figure).unwrap();
        let (details, _) = dropped(&page);
        let has_numbers = !details.iter().any(|detail| {
            matches!(detail, Detail::SnakeNumbers | Detail::Weights | Detail::Diagonals)
        });
        // Digits of 6 pt, with an eighth of the cell to spare; in every cell they need more.
        let digits = numbers_on_the_board(&kind(index)).iter().map(|number| number.chars().count()).max();
        let needed = (digits.unwrap_or(2) as f64 * 6.0 * 0.7 / 0.82).max(6.0 / 0.64);
        let cell = (millimetres / 25.4 * 72.0 - margins) / window.columns as f64;
        prop_assert!(has_numbers || cell < needed, "cells of {cell} pt lost {details:?}");
    }

    #[test]
    fn the_advised_size_brings_back_what_was_dropped(
        index in 0..KINDS,
        size in sizes(),
        marks in prop::collection::vec(marks(), 0..3),
        chinese in any::<bool>(),
    ) {
        let marks = marks.into_iter().filter(|_| index < 8);
        let mut figure = marks.fold(sized(kind(index), &size), Figure::mark);
        if chinese {
            figure = in_chinese(figure, true);
        }
        let (details, [width, height]) = dropped(&page(&figure).unwrap());
        if details.is_empty() || matches!(size, Size::Free | Size::Cell(_)) {
            return Ok(());
        }
        prop_assert!(width.or(height).is_some(), "no size is advised for {details:?}");
        if let Size::Width(given) = size {
            prop_assert_eq!(width.unwrap().to_string().ends_with("mm"), given.as_inches().is_some());
        }
        figure = width.into_iter().fold(figure, Figure::width);
        figure = height.into_iter().fold(figure, Figure::height);
        let (still, _) = dropped(&page(&figure).unwrap());
        prop_assert_eq!(still, []);
    }
}

proptest! {
    #![proptest_config(seeded(330))]

    #[test]
    fn no_text_overlaps_and_none_is_too_small_without_a_warning(
        index in 0..KINDS,
        size in sizes(),
        chinese in any::<bool>(),
        hidden in subsequence(Part::NAMES.map(|(_, part)| part).to_vec(), 0..6),
        wide_face in any::<bool>(),
    ) {
        let mut figure = sized(kind(index), &size).hide(hidden);
        if wide_face {
            figure = figure.font_family(Font::from_bytes(dejavu::serif::bold()).unwrap());
        }
        if chinese {
            figure = in_chinese(figure, wide_face);
        }
        let page = page(&figure).unwrap();
        let scene = page.scene(0);
        check_texts(&page, &scene)?;
        let fits = |side: u64, length: Length| side as f64 <= length.pixels(scene.resolution()).round();
        match size {
            Size::Width(width) => prop_assert_eq!(scene.width as f64, width.pixels(scene.resolution()).round()),
            Size::Height(height) => prop_assert_eq!(scene.height as f64, height.pixels(96.0).round()),
            Size::Box(width, height) => prop_assert!(fits(scene.width, width) && fits(scene.height, height)),
            Size::Preset(Preset::Slide) => prop_assert_eq!((scene.width, scene.height), (1920, 1080)),
            _ => {}
        }
    }

    #[test]
    fn marks_never_collide_and_never_take_a_number_away(
        index in 0..8_usize,
        size in sizes(),
        marks in prop::collection::vec(marks(), 1..7),
        grey in any::<bool>(),
    ) {
        let plain = kind(index).theme(if grey { Theme::print() } else { Theme::light() });
        let marked = marks.iter().cloned().fold(plain.clone(), Figure::mark);
        let page = page(&sized(marked.clone(), &size)).unwrap();
        check_texts(&page, &page.scene(0))?;
        let mut left = numbers_on_the_board(&marked);
        for number in numbers_on_the_board(&plain) {
            let at = left.binary_search(&number);
            prop_assert!(at.is_ok(), "{number} is gone");
            left.remove(at.unwrap());
        }
    }
}
