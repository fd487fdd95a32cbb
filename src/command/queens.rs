//! `kilim queens`.

use std::path::Path;

use super::args::QueensArgs;
use super::args::declare::{Affects, Data};
use super::inputs::reading_remarks;
use super::job::{Count, Job, Made};
use super::remark::Remark;
use super::rules::{is_shown, refuse, require};
use super::square_numbers::ValueSource;
use super::style::with;
use super::values::Squares;
use super::world::{FileKind, SearchLimit};
use crate::figure::{check_cells, check_panels};
use crate::queens::{
    Board, Placement, Square, States, count, parse_placement, read_boards, read_placements,
    read_states, read_values, resembles_placements,
};
use crate::{
    Coords, Error, ErrorKind, Figure, Format, Origin, QueensFigure, QueensView, Search,
    SquareValues,
};

type QueenSets = Vec<Vec<Square>>;

pub(crate) const USUAL_SIZE: usize = 8;
const USUAL_ARRAY: &str = "loc";
/// The search on a larger board may take long, so the picture's refusals come first.
const LARGEST_INSTANT: usize = 12;

pub(super) fn counts(args: &QueensArgs, job: &mut Job<'_>) -> Result<Made, Error> {
    let Given { boards, .. } = given(args, job)?;
    let counted = |(case, board): (usize, Board)| {
        Ok(Count { case, size: board.size(), count: count(&board)? })
    };
    (job.output.case.unwrap_or(1)..)
        .zip(boards)
        .map(counted)
        .collect::<Result<_, _>>()
        .map(Made::Counts)
}

pub(super) fn figure(args: &QueensArgs, job: &mut Job<'_>) -> Result<Figure, Error> {
    let Given { boards, placed, states, values } = given(args, job)?;
    refuse(
        args.symmetries && placed.as_ref().is_some_and(|sets| sets.len() > 1),
        &["symmetries"],
        "--symmetries turns one placement, but there are several",
        "pick one with --case K",
    )?;
    let view = view(args, placed, states);
    let takes_several = matches!(view, QueensView::Best | QueensView::Placed(_));
    refuse(
        boards.len() > 1 && !takes_several,
        &["all", "unique", "top", "tree", "steps", "symmetries", "seed"],
        "this view shows one board, but there are several",
        "pick one with --case K",
    )?;
    doubts(args, &boards, &view, job)?;
    let panels = match &view {
        QueensView::Best => Some(boards.len()),
        QueensView::Placed(sets) => Some(boards.len().max(sets.len())),
        QueensView::Top(count) => Some(*count),
        _ => None,
    };
    panels.map_or(Ok(()), |panels| preview(&boards, panels, args, job))?;
    let diagonals = args.labels.unwrap_or_default();
    let mut figure = QueensFigure::new(boards)
        .view(view)
        .numbered_from(job.output.case.unwrap_or(1))
        .at_most(job.capacity())
        .attacks(args.attacks)
        .heat(args.heat.is_some())
        .by(args.by.unwrap_or_default())
        .rejected(args.rejected)
        .masks(args.masks)
        .labels(diagonals.labels)
        .label_constant(diagonals.constant);
    if let Some((low, high)) = args.heat.flatten() {
        figure = figure.heat_between(low, high);
    }
    let has_values = values.is_some();
    figure = with(figure, values, QueensFigure::values);
    let value_name = args.values.as_ref().and_then(|values| values.name.as_deref());
    figure = with(figure, value_name, QueensFigure::value_name);
    if let Some(name) = &args.array {
        let name = name.as_deref().unwrap_or(USUAL_ARRAY);
        figure = figure.array(name, job.output.origin.unwrap_or_default());
    }
    // Rows of weights need no search, so they do not wait for one.
    if job.targets.iter().all(|target| target.format.is_rows())
        && !has_values
        && args.states.is_none()
    {
        return figure.view(QueensView::Placed(vec![Vec::new()])).build();
    }
    // Only the optimiser has a best so far to keep.
    let keeps_best = !(args.all || args.unique || args.tree || job.command.has("steps"));
    let limit = SearchLimit { keeps_best, ..SearchLimit::of(args.time_limit) };
    job.inputs.search(args.minimize, limit, |solver| figure.solver(solver.clone()).build())
}

fn view(args: &QueensArgs, placed: Option<QueenSets>, states: Option<States>) -> QueensView {
    match states {
        Some(states) if args.tree => return QueensView::TreeOfStates(states, args.steps.chosen()),
        Some(states) => return QueensView::States(states, args.steps.chosen().unwrap_or_default()),
        None if args.symmetries => {
            return QueensView::Symmetries(placed.and_then(|mut sets| sets.pop()));
        }
        None => {}
    }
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
    let loses_squares =
        |board: &Board| board.has_weights() && (board.has_blocks() || !board.fixed().is_empty());
    if job.targets.iter().any(|target| target.format.is_rows()) && boards.iter().any(loses_squares)
    {
        job.remarks.push(Remark::Note(
            "a grid of weights has no place for --fix and --block; give them again with the file"
                .into(),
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
    if args.minimize && !whole.contains(&true) && args.values.is_none() {
        job.remarks.push(Remark::Warning(
            "--minimize has no effect: only a whole placement is compared with the lowest score"
                .into(),
        ));
    }
    refuse(
        args.masks && !whole.contains(&false),
        &["masks"],
        "--masks shows the next row, but every row has its queen",
        "place fewer queens, or use --steps",
    )
}

/// Lays out empty boards in the figure's place, to refuse now what no search could mend.
fn preview(boards: &[Board], panels: usize, args: &QueensArgs, job: &Job<'_>) -> Result<(), Error> {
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
    let empty = job.styler.styled(empty.labels(args.labels.unwrap_or_default().labels).build()?);
    job.targets.iter().try_for_each(|target| target.exports(&empty).map(drop))
}

/// The boards with all that the flags change in them, and what to put on them.
struct Given {
    boards: Vec<Board>,
    placed: Option<QueenSets>,
    states: Option<States>,
    values: Option<SquareValues>,
}

fn given(args: &QueensArgs, job: &mut Job<'_>) -> Result<Given, Error> {
    let by = args.by.unwrap_or_default();
    let values = args.values.as_ref().map(|values| values_from(&values.source, job)).transpose()?;
    let size = match &values {
        Some(SquareValues::Table(table)) => args.size.or(Some(table.size())),
        _ => args.size,
    };
    let read = args.file.as_deref().map(|path| boards_in(path, args, job)).transpose()?;
    let sizes = match &read {
        Some(boards) => boards.iter().map(|board| Some(board.size())).collect(),
        None => vec![size],
    };
    let placements = placements(args, &sizes, job)?;
    let read_own = |path| {
        let source = job.inputs.source(path, FileKind::Placements)?;
        read_states(&source, sizes[0], job.output.origin.unwrap_or_default(), by)
    };
    let states = args.states.as_deref().map(read_own).transpose()?;
    let size = size.or(states.as_ref().map(States::size));
    let mut boards = match read {
        Some(boards) => boards,
        None => made_boards(args, size, placements.as_deref().unwrap_or_default(), job)?,
    };
    let first = job.output.case.unwrap_or(1);
    let lists = args.fix.iter().chain(&args.block).chain(args.set.iter().map(|set| &set.squares));
    let last_named = lists.clone().filter_map(|squares| squares.board).max();
    if let Some(number) = last_named.filter(|_| job.output.case.is_none()) {
        let cause = format!("there is no board {number}");
        let hint = format!("before the /, give a number from 1 to {}", boards.len());
        refuse(number > boards.len(), &["set", "fix", "block"], &cause, &hint)?;
    }
    job.note_counting(lists.flat_map(|squares| &squares.names).any(|name| name.is_numbered()));
    for (number, board) in (first..).zip(&mut boards) {
        require(job.command, Data::Weights, board.has_weights())?;
        change(board, number, args, job.output.origin.unwrap_or_default())?;
    }
    let placed =
        placements.map(|all| all.iter().map(|placement| placement.queens_by(by)).collect());
    Ok(Given { boards, placed, states, values })
}

fn values_from(source: &ValueSource, job: &mut Job<'_>) -> Result<SquareValues, Error> {
    let path = match source {
        ValueSource::File(path) => path,
        ValueSource::Computed(values) => return Ok(values.clone()),
    };
    let source = job.inputs.source(path, FileKind::Boards).map_err(|error| match error.kind() {
        ErrorKind::Io => error.with_hint("--values takes a file, or uses, best or conflicts"),
        _ => error,
    })?;
    Ok(SquareValues::Table(read_values(&source)?.told(&source, &mut job.remarks).remove(0)))
}

/// Without a file: a plain board, or a random one for each seed, as large as the placements.
fn made_boards(
    args: &QueensArgs,
    size: Option<usize>,
    placements: &[Placement],
    job: &Job<'_>,
) -> Result<Vec<Board>, Error> {
    let mut sizes: Vec<_> = placements.iter().map(Placement::size).collect();
    if sizes.windows(2).all(|pair| pair[0] == pair[1]) {
        sizes = vec![sizes.first().copied().or(size).unwrap_or(USUAL_SIZE)];
    }
    if !args.random {
        return sizes.into_iter().map(Board::plain).collect();
    }
    let seeds = args.seed.clone().unwrap_or(0..=0);
    let count = usize::try_from(seeds.end() - seeds.start()).unwrap_or(usize::MAX);
    check_panels(count.saturating_add(1)).map_err(|error| error.about("--seed"))?;
    let mut seeds: Vec<_> = seeds.collect();
    if args.has_several_seeds() {
        refuse(
            sizes.len() > 1,
            &["seed"],
            "the placements differ in size, so they cannot share the seeds' boards",
            "give one --seed, or placements of one size",
        )?;
        seeds = job.cases(seeds)?;
    }
    // Refused before the boards fill the memory.
    let is_one_picture = is_shown(Affects::Sheets, job.command, job.targets);
    if seeds.len() > 1 && is_one_picture && job.output.crop.is_none() {
        let squares = (sizes[0] as u64).saturating_pow(2);
        check_cells(0, squares.saturating_mul(seeds.len() as u64))?;
    }
    let boards_of = |seed| sizes.iter().map(move |&size| Board::random(size, seed));
    seeds.into_iter().flat_map(boards_of).collect()
}

/// Applies `--block`, `--fix` and `--set` to the board with this number.
fn change(
    board: &mut Board,
    number: usize,
    args: &QueensArgs,
    origin: Origin,
) -> Result<(), Error> {
    let is_here = |list: &&Squares| list.board.is_none_or(|named| named == number);
    let size = board.size();
    for name in args.block.iter().filter(is_here).flat_map(|list| &list.names) {
        let blocked = name.on(size, origin).and_then(|square| board.block(square));
        blocked.map_err(|error| error.blaming(["block"]))?;
    }
    for name in args.fix.iter().filter(is_here).flat_map(|list| &list.names) {
        let fixed = name.on(size, origin).and_then(|square| board.fix(square));
        fixed.map_err(|error| error.blaming(["fix"]))?;
    }
    for set in args.set.iter().filter(|set| is_here(&&set.squares)) {
        for name in &set.squares.names {
            let square =
                name.on(size, origin).map_err(|error| error.about("--set").blaming(["set"]))?;
            board.set_weight(square, set.weight)?;
        }
    }
    Ok(())
}

fn boards_in(path: &Path, args: &QueensArgs, job: &mut Job<'_>) -> Result<Vec<Board>, Error> {
    let name = job.inputs.world.locate(path);
    refuse(
        args.random,
        &["random"],
        &format!("--random cannot be used with the file `{}`", name.display()),
        "give the random board's size with --size",
    )?;
    let source = job.inputs.source(path, FileKind::Boards)?;
    let boards = read_boards(&source)?.told(&source, &mut job.remarks);
    if args.from.is_none() && args.place.is_empty() && resembles_placements(&boards) {
        let note = format!(
            "`{}` is read as a board; if it holds queens that are already placed, draw them with --from",
            source.name()
        );
        job.remarks.push(Remark::Note(note));
    }
    // A case is one of the placements, unless each has a board of its own.
    let has_placements = args.from.is_some() || args.place.len() > 1;
    if has_placements && boards.len() == 1 { Ok(boards) } else { job.cases(boards) }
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
    job.note_counting(args.place.iter().any(|typed| typed.contains(':')));
    let parse = |(typed, &size): (&String, &Option<usize>)| {
        parse_placement(typed, size, origin)
            .map_err(|error| error.about("--place").blaming(["place", "origin"]))
    };
    let placements: Vec<Placement> = match (&args.place[..], &args.from) {
        ([], None) => return Ok(None),
        ([], Some(path)) => {
            let source = job.inputs.source(path, FileKind::Placements)?;
            let size = sizes.first().copied().flatten().filter(|_| is_one_size);
            let all = read_placements(&source, size, origin)?.told(&source, &mut job.remarks);
            let boards_are_cases = args.file.is_some() || args.has_several_seeds();
            if all.len() == 1 && boards_are_cases { all } else { job.cases(all)? }
        }
        ([only], _) => sizes.iter().map(|size| parse((only, size))).collect::<Result<_, _>>()?,
        (several, _) => {
            let picked = job.cases(several.iter().collect())?;
            picked.into_iter().zip(sizes.iter().cycle()).map(parse).collect::<Result<_, _>>()?
        }
    };
    if args.from.is_none() {
        job.remarks.extend(reading_remarks(&Placement::notes(&placements), "--place"));
    }
    Ok(Some(placements))
}
