//! What a program learns from the library beside the bytes: warnings, kinds of error, and pixels.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use kilim::carpet::{Carpet, read_answers};
use kilim::queens::{Board, Judge, Solver};
use kilim::*;

use crate::support::sandbox::Sandbox;

fn nine() -> Figure {
    Figure::carpet(Carpet::classic(9).unwrap())
}

fn bytes(figure: &Figure, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(figure, format, &mut bytes).unwrap();
    bytes
}

#[test]
fn an_export_tells_its_size_its_description_and_its_pixels() {
    let export = Export::new(&nine().width(Length::px(500.0)), Format::Png).unwrap();
    let pixels = export.pixels().unwrap();
    let png = Sandbox::new().png("carpet 9 --width 500");
    assert_eq!(export.size(), Some((500, png.height().into())));
    assert!(pixels.rgba() == png.as_raw().as_slice() && pixels.height() == png.height());
    assert!(
        export.description().contains("holds 9 snakes with 14 turns")
            && export.warnings().is_empty()
    );
    let json = Export::new(&nine(), Format::Json).unwrap();
    assert!(json.size().is_none() && json.pixels().is_err());
}

#[test]
fn warnings_are_typed() {
    let warnings = |figure: Figure, format| Export::new(&figure, format).unwrap().warnings();
    let [Warning::DetailDropped { details, cell: Some(cell), .. }] =
        &warnings(nine().cell(9), Format::Svg)[..]
    else {
        panic!("no detail was dropped")
    };
    assert_eq!(*cell, Length::px(12.0));
    assert_eq!(details, &[Detail::TurnMarkers, Detail::SnakeNumbers]);
    let tiny = warnings(nine().width(Length::mm(20.0)), Format::Pdf);
    assert!(tiny.iter().any(
        |warning| matches!(warning, Warning::SmallText { size, physical: true, .. } if *size < 6.0)
    ));
    assert_eq!(
        warnings(nine().title("\u{10fffd}"), Format::Svg),
        [Warning::MissingGlyphs(vec!['\u{10fffd}'])]
    );
    let steps =
        CarpetFigure::new([Carpet::classic(3).unwrap()]).steps(Steps::Usual).build().unwrap();
    assert!(matches!(
        warnings(steps.delay(10), Format::Gif)[..],
        [Warning::DelayRaised { to: 20, .. }]
    ));

    let stopped = Solver::new().stop_flag(Arc::new(AtomicBool::new(true)));
    let figure =
        QueensFigure::new([Board::random(50, 1).unwrap()]).solver(stopped).build().unwrap();
    assert!(matches!(figure.warnings(), [Warning::Unproven { .. }]));
}

#[test]
fn errors_have_kinds_and_name_no_flag() {
    let export = |figure: Figure, format| Export::new(&figure, format).map(drop);
    let plain = |size| QueensFigure::new([Board::plain(size).unwrap()]);
    let wrong = read_answers(&Source::new("out", "1 3\n1 1\n1 2 1 2\n")).unwrap();
    let cases = [
        (export(nine().crop(1..=6, 1..=2), Format::Svg), ErrorKind::Crop),
        (export(nine().transparent(true), Format::Jpeg), ErrorKind::Transparency),
        (export(nine().width(Length::px(3.0)), Format::Svg), ErrorKind::Limit(Limit::Length)),
        (plain(8).heat(true).build().map(drop), ErrorKind::NeedsWeights),
        (
            plain(8).view(QueensView::Tree { bound: false }).build().map(drop),
            ErrorKind::Limit(Limit::Tree),
        ),
        (
            plain(4)
                .view(QueensView::Steps(Search::Rows, Steps::Only(vec![17..=17])))
                .build()
                .map(drop),
            ErrorKind::NoSuchStep,
        ),
        (
            plain(4).view(QueensView::Placed(vec![vec![(1, 1), (1, 1)]])).build().map(drop),
            ErrorKind::Placement,
        ),
        (CarpetFigure::answers(wrong).track(true).build().map(drop), ErrorKind::NeedsValidCarpet),
    ];
    for (result, kind) in cases {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.hint().is_some_and(|hint| !hint.contains("--")), "{error}");
    }
    let marked = nine().mark(Mark::shade([Place::row(1)])).mark(Mark::outline([Place::snake(10)]));
    assert!(matches!(
        export(marked, Format::Png).unwrap_err().kind(),
        ErrorKind::Mark { index: 1, .. }
    ));
    assert!(matches!(
        export(nine().cell(9000), Format::Png).unwrap_err().kind(),
        ErrorKind::Limit(Limit::Pixels { .. })
    ));
}

#[test]
fn a_check_gives_the_commands_summary_records_and_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "  1\n");
    let boards = queens::read_boards(&Source::new("board", sandbox.read("board.txt"))).unwrap();
    let figure = Figure::scores(
        Judge::new(boards, &Solver::new()).unwrap().check(&Source::new("out", "  1\n")),
    );
    let printed =
        |flags: &str| sandbox.run(&format!("check queens board.txt out {flags}")).exits(1).bytes;
    assert!(figure.is_wrong());
    assert_eq!(figure.summary().unwrap() + "\n", String::from_utf8(printed("")).unwrap());
    for format in [Format::Json, Format::Text, Format::Svg] {
        assert!(
            bytes(&figure, format) == printed(&format!("--format {}", format.extension())),
            "{format:?}"
        );
    }
}

#[test]
fn a_series_has_each_panels_number_and_steps_share_a_canvas() {
    let steps = Steps::Only(vec![2..=3, 8..=usize::MAX]);
    let figure = QueensFigure::new([Board::plain(4).unwrap()])
        .view(QueensView::Steps(Search::Rows, steps))
        .build()
        .unwrap();
    let series = Export::series(&figure, Format::Png).unwrap();
    assert!(
        series.iter().map(|export| export.number().unwrap()).eq([2, 3].into_iter().chain(8..=16))
    );
    assert!(series.iter().all(|export| export.size() == series[0].size()));
    assert!(
        series[0].description().contains("Dead end")
            && series[2].description().contains("solution 1")
    );
}

#[test]
fn top_as_json_takes_more_placements_than_a_sheet() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("queens --random --size 12 --top 6000").len(), 6000);
    sandbox.refuses("queens --random --size 12 --top 6000", "limit of 5000");
    sandbox.refuses("queens --random --size 12 --top 100001 --format json", "limit of 100000");
}

#[test]
fn a_bare_figure_keeps_its_author_s_words_as_the_flag_does() {
    let mut svg = Vec::new();
    kilim::write(&nine().cell(Length::mm(5.0)).bare(true).title("Nine"), Format::Svg, &mut svg)
        .unwrap();
    let line = "carpet 9 --cell 5mm --bare --title Nine --format svg";
    assert_eq!(svg, crate::support::sandbox::Sandbox::new().ok(line).bytes);
}
