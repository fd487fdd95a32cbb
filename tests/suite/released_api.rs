//! Uses the public API of the first release. It must compile and run unchanged.

use std::time::Duration;

use kilim::carpet::{self, Carpet, Cell, Fault, FaultKind, MAX_N, Pattern, Snake, Verdict};
use kilim::queens::{self, Board, Solution, Solver, Square, Status};
use kilim::{Error, Figure, Format, Source, Theme};

fn shared<T: Clone + Send + Sync + std::fmt::Debug>(value: T) -> T {
    value
}

#[test]
fn the_first_releases_api_holds() -> Result<(), Error> {
    let classic = shared(Carpet::classic(9)?);
    let last: Snake<'_> = classic.snakes().last().unwrap();
    let head: Cell = last.cells().next().unwrap();
    assert_eq!((classic.n(), classic.height(), classic.width()), (9, 5, 9));
    assert_eq!((last.length(), last.turns(), head), (9, 1, (5, 1)));
    let square = Carpet::shaped(8, 6, 6, Pattern::Random { seed: 2 })?;
    assert_ne!(square, Carpet::shaped(8, 6, 6, Pattern::Hilbert)?);

    let error: Error = shared(carpet::read_input(&Source::new("in", "3\nx\n")).unwrap_err());
    assert!(
        error.position() == Some((2, 1)) && !error.message().is_empty() && error.hint().is_some()
    );
    let _: Box<dyn std::error::Error> = Carpet::classic(MAX_N + 1).unwrap_err().into();

    let answer = Source::new("out", "2 3\n1 1\n1 2 1 3\n2 1 2 2 2 3\n");
    let verdict: Verdict = shared(carpet::check(&[3], &answer).remove(0));
    let fault: &Fault = &verdict.faults()[0];
    let (message, hints): (&str, &[String]) = (fault.message(), verdict.hints());
    assert_eq!((fault.kind(), fault.line()), (FaultKind::Parity, Some(4)));
    assert_eq!(
        (verdict.case(), verdict.n(), verdict.is_ok(), verdict.fault_count()),
        (1, 3, false, 1)
    );
    assert!(message.starts_with("Snake 3 "), "{message}");
    assert!(hints.is_empty() && verdict.carpet().is_none());
    let from_zero = carpet::check(&[2], &Source::new("out", "1 3\n0 0\n0 1 0 2\n"));
    assert!(from_zero[0].hints()[0].contains("0-based"));

    let mut plain = Board::plain(8)?;
    plain.fix((5, 2))?;
    plain.block((1, 1))?;
    assert!(
        plain.is_blocked((1, 1)) && plain.fixed() == [(5, 2)] && plain.weight((1, 1)).is_none()
    );
    assert_eq!(queens::count(&plain)?, queens::placements(&plain).count() as u64);
    assert_eq!(
        queens::read_boards(&Source::new("b", "1 2\n3 4"))?,
        [Board::weighted(&[[1, 2], [3, 4]])?]
    );

    let board = shared(Board::random(8, 7)?);
    let solver = shared(Solver::new().minimize(false).time_limit(Duration::from_secs(9)));
    let best: Solution = shared(solver.solve(&board));
    let placed: &[Square] = best.queens();
    assert_eq!((board.size(), best.status(), board.score(placed)), (8, Status::Optimal, Some(545)));
    assert_eq!((best.score(), best.bound(), best.runner_up()), (Some(545), Some(545), Some(514)));
    assert_eq!(
        (best.ties(), best.placements(), solver.top(&board, 3).len()),
        (Some(1), Some(92), 3)
    );

    let parts = [Figure::carpet(classic), Figure::verdict(verdict), Figure::queens(board, best)];
    let sheet =
        shared(Figure::sheet("All", parts).title("T").cell(20).bare(false).transparent(false));
    let themes = [Theme::light(), Theme::dark(), Theme::print(), Theme::default(), Theme::light()];
    for (format, theme) in
        [Format::Png, Format::Svg, Format::Pdf, Format::Apng, Format::Gif].into_iter().zip(themes)
    {
        let mut bytes = Vec::new();
        kilim::write(&sheet.clone().theme(theme), format, &mut bytes)?;
        assert!(bytes.len() > 1000);
    }
    kilim::save(&sheet, tempfile::tempdir().unwrap().path().join("released.png"))?;
    Ok(())
}
