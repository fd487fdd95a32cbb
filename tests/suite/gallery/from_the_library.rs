//! Every figure of the built-in gallery, built through the public API.

use kilim::carpet::{Carpet, Half, Pattern, read_answers};
use kilim::queens::{Board, Solver, read_boards};
use kilim::{Part::*, *};

use crate::support::sandbox::{Sandbox, repository};

fn carpets(sizes: &[usize]) -> CarpetFigure {
    CarpetFigure::new(sizes.iter().map(|&n| Carpet::classic(n).unwrap()))
}

fn shaped(n: usize, (height, width): (usize, usize), pattern: Pattern) -> CarpetFigure {
    CarpetFigure::new([Carpet::shaped(n, height, width, pattern).unwrap()])
}

fn random(size: usize, seed: u64) -> QueensFigure {
    QueensFigure::new([Board::random(size, seed).unwrap()])
}

fn plain(size: usize) -> QueensFigure {
    QueensFigure::new([Board::plain(size).unwrap()])
}

fn placed(queens: &[(usize, usize)]) -> QueensFigure {
    plain(8).view(QueensView::Placed(vec![queens.to_vec()]))
}

fn moving(steps: Figure) -> Figure {
    steps.animate(true).theme(Theme::auto())
}

fn block(rows: (i64, i64), columns: (i64, i64)) -> Place {
    Place::block(rows.0..=rows.1, columns.0..=columns.1)
}

/// `input` is the figure's standard input in the manifest.
fn carpet_figure(name: &str, input: &Source) -> Result<Figure, Error> {
    Ok(match name {
        "9" => carpets(&[9]).build()?,
        "sides" => carpets(&[9])
            .build()?
            .title(r"The $\frac{N(N+1)}{2}$ cells of the carpet")
            .hide([Legend, Brackets, Table, Note])
            .mark(Mark::brace(Side::Left, 1..=5, r"$H = \lceil N/2 \rceil$"))
            .mark(Mark::brace(Side::Top, 1..=9, "$W = N$"))
            .mark(Mark::brace(Side::Bottom, 1..=5, r"odd snakes: $\sum_{k=1}^{H} (2k-1) = H^2$"))
            .mark(Mark::brace(Side::Bottom, 6..=9, "even snakes")),
        "odd" => carpets(&[9])
            .highlight(Highlight::Odd)
            .build()?
            .hide([Brackets, Table, Note])
            .mark(Mark::shade([block((1, 4), (1, 4))]).text("1 + 3 + 5 + 7 = 4²"))
            .mark(Mark::outline([Place::cell(5, 5)]).text("one turn")),
        "bands" => carpets(&[9])
            .track(true)
            .build()?
            .title("Two bands")
            .show([Title, Legend, Axes])
            .mark(Mark::shade([block((1, 5), (6, 7))]))
            .mark(Mark::shade([block((1, 5), (8, 9))]))
            .mark(Mark::brace(Side::Top, 6..=7, "down"))
            .mark(Mark::brace(Side::Top, 8..=9, "up"))
            .mark(Mark::brace(Side::Right, 1..=5, "odd side"))
            .mark(Mark::outline([block((5, 5), (7, 8))]).text("into the next band")),
        "track" => {
            let shades = (1..).zip(["2", "4", "6", "8 cells"]).map(|(accent, text)| {
                Mark::shade([Place::snake(2 * accent)]).accent(accent).text(text)
            });
            let track = carpets(&[9]).track(true).build()?.show([Title, Legend, Axes]);
            shades
                .fold(track, Figure::mark)
                .mark(Mark::outline([Place::tail(8)]).accent(4).text("none left over"))
        }
        "dominoes" => carpets(&[9])
            .dominoes(true)
            .highlight(Highlight::Snakes(vec![8]))
            .build()?
            .title("Snake 8 is four dominoes")
            .show([Title, Legend, Axes])
            .mark(Mark::outline([block((4, 4), (8, 9))]).text("first step"))
            .mark(Mark::outline([block((1, 1), (8, 9))]).text("last step")),
        "sheet" => carpets(&[8, 10])
            .track(true)
            .build()?
            .show([Axes, Captions])
            .cell(44)
            .columns(2)
            .mark(Mark::shade([block((1, 2), (5, 9))]).only_in(1).accent(1))
            .mark(Mark::shade([block((3, 4), (5, 9))]).only_in(1).accent(2))
            .mark(Mark::brace(Side::Right, 1..=4, "even").only_in(1))
            .mark(
                Mark::shade([block((1, 5), (6, 7)), block((1, 5), (10, 11))]).only_in(2).accent(1),
            )
            .mark(Mark::shade([block((1, 5), (8, 9))]).only_in(2).accent(2))
            .mark(Mark::brace(Side::Bottom, 6..=11, "even").only_in(2)),
        "moving" => moving(carpets(&[9]).track(true).steps(Steps::Usual).build()?)
            .cell(44)
            .show([Title, Subtitle, Legend]),
        "cells" => {
            let halves = carpets(&[8, 9]).style(CarpetStyle::Cells).split(true).build()?;
            halves.show([Captions]).cell(44).columns(2)
        }
        "arrows" => {
            let tracks = carpets(&[8, 9]).style(CarpetStyle::Arrows).track(true).build()?;
            tracks.crop_to_half(Half::Even).show([Captions, Legend]).cell(44).columns(2)
        }
        "three-ways" => {
            let dominoes = carpets(&[8]).dominoes(true).highlight(Highlight::Snakes(vec![8]));
            let panels = [
                carpets(&[8]).build()?.title("The carpet"),
                carpets(&[8]).track(true).build()?.title("Its track"),
                dominoes.build()?.title("Its dominoes"),
            ];
            Figure::lettered(panels)?.show([Axes]).cell(36)
        }
        "60" => carpets(&[60]).build()?.cell(18).show([Title, Subtitle]),
        "500" => carpets(&[500]).build()?.crop(243..=250, 243..=262).cell(44),
        "square" => shaped(49, (35, 35), Pattern::Hilbert).build()?.cell(22),
        "random" => shaped(24, (15, 20), Pattern::Random { seed: 4 }).build()?.cell(36),
        "print" => shaped(8, (6, 6), Pattern::Hilbert)
            .labels(SnakeLabels::Cells)
            .build()?
            .theme(Theme::print())
            .preset(Preset::Paper),
        "faults" => CarpetFigure::answers(read_answers(input)?).build()?,
        other => panic!("the test does not build carpet-{other}"),
    })
}

fn queens_figure(name: &str, input: &Source) -> Result<Figure, Error> {
    let steps = |search, steps| QueensView::Steps(search, steps);
    let from_zero = |figure: Figure| figure.coords(Coords::Zero).cell(48);
    Ok(match name {
        "best" => random(8, 7).build()?,
        "heat" => random(8, 7).heat(true).solver(Solver::new().minimize(true)).build()?,
        "top" => {
            random(8, 7).view(QueensView::Top(3)).build()?.cell(44).mark(
                Mark::shade([Place::cell(6, 3), Place::cell(6, 4)]).text("the largest weights"),
            )
        }
        "24" => random(24, 1).build()?.cell(34),
        "blocked" => QueensFigure::new(read_boards(input)?).build()?.cell(56),
        "attacks" => from_zero(placed(&[(3, 4)]).attacks(true).build()?),
        "falling" => from_zero(placed(&[(3, 4)]).labels(SquareLabels::RowMinusColumn).build()?)
            .title("Falling diagonals")
            .subtitle("Each square shows r − c.")
            .mark(Mark::shade([Place::falling(3, 4)]).accent(1))
            .mark(Mark::outline([Place::cell(7, 8)]).accent(1).text("6 − 7 = 2 − 3")),
        "rising" => from_zero(placed(&[(3, 4)]).labels(SquareLabels::RowPlusColumn).build()?)
            .title("Rising diagonals")
            .subtitle("Each square shows r + c.")
            .mark(Mark::shade([Place::rising(3, 4)]).accent(2))
            .mark(Mark::outline([Place::cell(1, 6)]).accent(2).text("0 + 5 = 2 + 3")),
        "permutations" => {
            from_zero(random(4, 7).view(steps(Search::Permutations, Steps::Usual)).build()?)
        }
        "dead-ends" => plain(4).view(steps(Search::Rows, Steps::Usual)).build()?.cell(36),
        "tree" => plain(4).view(QueensView::Tree { bound: false }).build()?,
        "rejected" => plain(4).view(QueensView::Tree { bound: false }).rejected(true).build()?,
        "uses" => plain(8).values(SquareValues::Uses).heat(true).build()?.cell(56),
        "moving" => moving(plain(8).view(steps(Search::Rows, Steps::Usual)).build()?).cell(44),
        "growing" => moving(
            plain(4).view(QueensView::GrowingTree { bound: false, steps: Steps::Usual }).build()?,
        ),
        "masks" => from_zero(placed(&[(1, 1), (2, 5), (3, 8)]).masks(true).build()?)
            .title("The masks of row 3"),
        "bound" => random(4, 7)
            .view(steps(Search::Bound, Steps::Only(vec![14..=14])))
            .build()?
            .coords(Coords::Zero)
            .mark(Mark::outline([Place::cell(3, 4), Place::cell(4, 3)]).text("≤ 95 + 94 to come")),
        "bound-tree" => {
            random(4, 7).view(QueensView::Tree { bound: true }).build()?.width(Length::px(900.0))
        }
        "unique" => plain(8).view(QueensView::Unique).build()?.cell(22).mark(
            Mark::arrow([Place::cell(1, 3), Place::cell(8, 6)]).only_in(10).text("a half turn"),
        ),
        "invalid" => placed(&Vec::from_iter((1..).zip([1, 5, 8, 6, 2, 7, 3, 4]))).build()?.cell(56),
        other => panic!("the test does not build queens-{other}"),
    })
}

#[test]
fn the_library_draws_every_gallery_figure_with_the_commands_bytes() {
    let manifest: toml::Table =
        std::fs::read_to_string(repository("gallery/gallery.toml")).unwrap().parse().unwrap();
    let sandbox = Sandbox::new();
    for entry in manifest["figure"].as_array().unwrap() {
        let text = |key: &str| entry.get(key).map_or("", |value| value.as_str().unwrap());
        let input = Source::new("<stdin>", text("input"));
        let figure = match text("name").split_once('-').unwrap() {
            ("carpet", name) => carpet_figure(name, &input),
            (_, name) => queens_figure(name, &input),
        };
        let extension = entry.get("formats").unwrap_or(&manifest["formats"])[0].as_str().unwrap();
        let command = StillCommand::new(&format!("kilim {}", text("command")))
            .crop("--crop {top}:{bottom},{left}:{right}")
            .end("-o view.png");
        let export =
            Export::new(&figure.unwrap(), Format::of_file(format!("a.{extension}")).unwrap())
                .unwrap();
        let mut bytes = Vec::new();
        export.still_command(command).write(&mut bytes).unwrap();
        // A sheet takes its own flags before its first figure.
        let line = text("command").replacen(' ', &format!(" --format {extension} "), 1);
        let printed = sandbox.pipe(text("input"), &line).exits(0);
        assert!(bytes == printed.bytes, "{}", text("name"));
    }
}
