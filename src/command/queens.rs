//! `kilim queens`.

use std::path::Path;

use super::args::QueensArgs;
use super::control::Control;
use super::job::{Count, Job};
use super::rules::{refuse, weights_needed};
use super::values::Squares;
use crate::console::report::Remark;
use crate::figure::check_panels;
use crate::queens::{
    Board, Placement, Square, count, parse_placement, read_boards, read_placements,
    resembles_placements,
};
use crate::{Coords, Error, Export, Figure, Format, QueensFigure, QueensView, Search};

type QueenSets = Vec<Vec<Square>>;

const USUAL_SIZE: usize = 8;
/// The search on a larger board may take long, so the picture's refusals come first.
const LARGEST_INSTANT: usize = 12;

pub(super) fn counts(args: &QueensArgs, job: &mut Job<'_>) -> Result<Vec<Count>, Error> {
    let (boards, _) = boards(args, job)?;
    let counted = |(case, board): (usize, Board)| {
        Ok(Count { case, size: board.size(), count: count(&board)? })
    };
    (job.output.case.unwrap_or(1)..).zip(boards).map(counted).collect()
}

pub(super) fn figure(args: &QueensArgs, job: &mut Job<'_>) -> Result<Figure, Error> {
    let (boards, placed) = boards(args, job)?;
    let view = view(args, placed);
    let takes_several = matches!(view, QueensView::Best | QueensView::Placed(_));
    refuse(&[(
        boards.len() > 1 && !takes_several,
        "this view shows one board, but the file has several",
        "pick one with --case K",
    )])?;
    doubts(args, &boards, &view, job)?;
    let panels = match &view {
        QueensView::Best => Some(boards.len()),
        QueensView::Placed(sets) => Some(boards.len().max(sets.len())),
        QueensView::Top(count) => Some(*count),
        _ => None,
    };
    panels.map_or(Ok(()), |panels| preview(&boards, panels, args, job))?;
    let figure = QueensFigure::new(boards)
        .view(view)
        .numbered_from(job.output.case.unwrap_or(1))
        .at_most(job.capacity());
    let figure = figure
        .attacks(args.attacks)
        .heat(args.heat)
        .masks(args.masks)
        .labels(args.labels.unwrap_or_default());
    let is_solved = !(args.all || args.unique || args.tree || args.steps.steps.is_some());
    // Only the optimiser has a best so far to keep, so in the other views Ctrl-C ends the program.
    let control =
        if job.control.is_terminal() && !is_solved { &Control::Unattended } else { job.control };
    control
        .with_solver(args.minimize, args.time_limit, |solver| figure.solver(solver.clone()).build())
}

fn view(args: &QueensArgs, placed: Option<QueenSets>) -> QueensView {
    let search = args.search.unwrap_or_default();
    let bound = search == Search::Bound;
    match (args.steps.chosen(), placed, args.top) {
        (Some(steps), ..) if args.tree => QueensView::GrowingTree { bound, steps },
        (Some(steps), ..) => QueensView::Steps(search, steps),
        (_, Some(sets), _) => QueensView::Placed(sets),
        (.., Some(count)) => QueensView::Top(count),
        _ if args.tree => QueensView::Tree { bound },
        _ if args.all => QueensView::All,
        _ if args.unique => QueensView::Unique,
        _ => QueensView::Best,
    }
}

/// The flags that turn out to have no effect on these boards.
fn doubts(
    args: &QueensArgs,
    boards: &[Board],
    view: &QueensView,
    job: &mut Job<'_>,
) -> Result<(), Error> {
    if args.tree && job.output.coords == Some(Coords::None) {
        job.remarks.push(Remark::Warning(
            "--coords none has no effect on a tree, which has no axes".into(),
        ));
    }
    let QueensView::Placed(sets) = view else { return Ok(()) };
    let is_whole = |index: usize| {
        let board = &boards[index % boards.len()];
        let queens = &sets[index % sets.len()];
        queens.len() + board.fixed().iter().filter(|queen| !queens.contains(queen)).count()
            >= board.size()
    };
    let whole: Vec<_> = (0..boards.len().max(sets.len())).map(is_whole).collect();
    if args.minimize && !whole.contains(&true) {
        job.remarks.push(Remark::Warning(
            "--minimize has no effect: only a whole placement is compared with the lowest score"
                .into(),
        ));
    }
    refuse(&[(
        args.masks && !whole.contains(&false),
        "--masks shows the next row, but every row has its queen",
        "place fewer queens, or use --steps",
    )])
}

/// Lays out empty boards in the figure's place, to refuse now what no search could mend.
fn preview(boards: &[Board], panels: usize, args: &QueensArgs, job: &Job<'_>) -> Result<(), Error> {
    job.check_sheet(panels)?;
    // A board with closed squares may have fewer placements than are asked for.
    let may_be_fewer = args.top.is_some()
        && boards.iter().any(|board| board.has_blocks() || !board.fixed().is_empty());
    let is_drawn = job.targets.iter().any(|target| target.format != Format::Json);
    if may_be_fewer || !is_drawn || boards.iter().all(|board| board.size() <= LARGEST_INSTANT) {
        return Ok(());
    }
    check_panels(panels)?;
    let empty =
        QueensFigure::new(boards.to_vec()).view(QueensView::Placed(vec![Vec::new(); panels]));
    let empty = job.styler.styled(empty.labels(args.labels.unwrap_or_default()).build()?);
    job.targets.iter().try_for_each(|target| {
        if target.is_series() {
            Export::series(&empty, target.format).map(drop)
        } else {
            Export::new(&empty, target.format).map(drop)
        }
    })
}

/// The boards with their fixed and blocked squares, and the sets of queens to put on them.
fn boards(args: &QueensArgs, job: &mut Job<'_>) -> Result<(Vec<Board>, Option<QueenSets>), Error> {
    let read = args.file.as_deref().map(|path| boards_in(path, args, job)).transpose()?;
    // With placements in a file, a case is one of them, unless each has a board of its own.
    let read = read
        .map(|all| if args.from.is_some() && all.len() == 1 { Ok(all) } else { job.cases(all) })
        .transpose()?;
    let sizes = read
        .as_ref()
        .map_or(vec![args.size], |boards| boards.iter().map(|board| Some(board.size())).collect());
    let placements = placements(args, &sizes, job)?;
    let boards = match read {
        Some(boards) => boards,
        None => {
            let mut sizes: Vec<_> = placements.iter().flatten().map(Placement::size).collect();
            if sizes.windows(2).all(|pair| pair[0] == pair[1]) {
                sizes = vec![sizes.first().copied().or(args.size).unwrap_or(USUAL_SIZE)];
            }
            let board = |size| {
                if args.random {
                    Board::random(size, args.seed.unwrap_or(0))
                } else {
                    Board::plain(size)
                }
            };
            sizes.into_iter().map(board).collect::<Result<_, _>>()?
        }
    };
    job.note_counting(
        args.fix
            .iter()
            .chain(&args.block)
            .flat_map(|squares| &squares.0)
            .any(|name| name.is_numbered()),
    );
    let origin = job.output.origin.unwrap_or_default();
    let constrained = |mut board: Board| {
        let size = board.size();
        let squares = |lists: &[Squares]| {
            lists
                .iter()
                .flat_map(|list| &list.0)
                .map(|name| name.on(size, origin))
                .collect::<Result<Vec<_>, _>>()
        };
        squares(&args.block)?.into_iter().try_for_each(|square| board.block(square))?;
        squares(&args.fix)?.into_iter().try_for_each(|square| board.fix(square))?;
        weights_needed(args, board.has_weights()).map(|()| board)
    };
    let sets =
        placements.map(|all| all.iter().map(|placement| placement.queens().to_vec()).collect());
    Ok((boards.into_iter().map(constrained).collect::<Result<_, _>>()?, sets))
}

fn boards_in(path: &Path, args: &QueensArgs, job: &mut Job<'_>) -> Result<Vec<Board>, Error> {
    let source = job.inputs.source(path).map_err(|error| {
        match path.to_str().and_then(|name| name.parse::<usize>().ok()) {
            Some(size) => {
                error.with_hint(format!("for a plain board of that size, use --size {size}"))
            }
            None => error,
        }
    })?;
    let boards = read_boards(&source)?;
    if args.from.is_none() && args.place.is_none() && resembles_placements(&source, &boards) {
        let note = format!(
            "`{}` is read as a board; if it holds queens that are already placed, draw them with --from",
            source.name()
        );
        job.remarks.push(Remark::Note(note));
    }
    Ok(boards)
}

/// `sizes` has each board's side, where it is known.
fn placements(
    args: &QueensArgs,
    sizes: &[Option<usize>],
    job: &mut Job<'_>,
) -> Result<Option<Vec<Placement>>, Error> {
    let origin = job.output.origin;
    let is_one_size = sizes.windows(2).all(|pair| pair[0] == pair[1]);
    let sizes = if is_one_size { &sizes[..sizes.len().min(1)] } else { sizes };
    let placements = match (&args.place, &args.from) {
        (Some(typed), _) => {
            job.note_counting(typed.contains(':'));
            let parsed = sizes.iter().map(|&size| parse_placement(typed, size, origin));
            parsed.collect::<Result<Vec<_>, _>>().map_err(|error| error.about("--place"))?
        }
        (_, Some(path)) => {
            let all = read_placements(
                &job.inputs.source(path)?,
                sizes.first().copied().flatten().filter(|_| is_one_size),
                origin,
            )?;
            if all.len() == 1 && args.file.is_some() { all } else { job.cases(all)? }
        }
        (None, None) => return Ok(None),
    };
    if placements.iter().any(Placement::origin_was_assumed) {
        let (used, other) = if origin == Some(crate::Origin::Zero) { (0, 1) } else { (1, 0) };
        job.remarks.push(Remark::Note(format!("neither a 0 nor an N shows how the queens' numbers count, so they count from {used}; --origin {other} counts from {other}")));
    }
    Ok(Some(placements))
}
