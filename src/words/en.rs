//! English.

#[cfg(feature = "cli")]
use super::interface::PageWord;
use super::interface::ViewerWords;
use super::judgement::{Judgement, WordedFault};
use super::language::{Words, last_term, numerals, series_to, signed};
use super::names::CellNames;
use super::phrase::{
    Alarm, BoardPoint, CarpetPoint, Diagonal, Found, Gap, Label, Line, MarkKind, Method, Phrase,
    PlaceName, SnakeChange, Standing, Topic, ValueKind,
};
#[cfg(feature = "cli")]
use super::stress::{Ending, FailingSizes, Outcome, StressLine, Subject, signal, stretches};
use crate::carpet::{Cause, Excerpt, FaultKind, Half, Hint};
use crate::input::counted;
use crate::queens::{self, By, Direction, Goal};

pub(super) struct English;

const CUT_OFF: &str =
    "The output stops short: the program crashed or ran out of time, perhaps in a later case.";

impl Words for English {
    fn tag(&self) -> &'static str {
        "en"
    }

    fn needs_font(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    fn stops(&self) -> (&'static str, &'static str) {
        (".", " ")
    }

    fn label(&self, label: Label) -> &'static str {
        match label {
            Label::CarpetsTitle => "Snake carpets",
            Label::CarpetsSubtitle => "Snakes of lengths 1 to N cover each rectangle exactly.",
            Label::CarpetStepsSubtitle => "Each step lays the next longer snake.",
            Label::ClassicPattern => {
                "The odd snakes are nested Ls on the left; \
                the even ones are cut from a zigzag track on the right."
            }
            Label::SnakeOfLength => "snake of length k",
            Label::CellOfSnake => "cell of the snake of length k",
            Label::NextCell => "to the next cell",
            Label::Tail => "tail",
            Label::TrackWay => "along the track",
            Label::CellsStyle => "Each snake fills its cells, and heavy lines part the snakes.",
            Label::ArrowsStyle => "An arrow in each cell points to the next.",
            Label::OddKey => "odd",
            Label::EvenKey => "even",
            Label::Turn => "turn",
            Label::TrackStart => "start",
            Label::TrackCut => "cut",
            Label::TrackEnd => "end",
            Label::Domino => "domino",
            Label::Newest => "new",
            Label::SnakeRow => "snake",
            Label::TurnsRow => "turns",
            Label::OddHeading(form) => ["Odd snakes: nested Ls", "Odd snakes", "Odd"][form],
            Label::EvenHeading(form) => {
                ["Even snakes: M-shaped track", "Even snakes", "Even"][form]
            }
            Label::TrackNote => {
                "Cut into lengths 2, 4, 6, …, this one track gives the even snakes."
            }
            Label::DominoNote => {
                "Each even snake is whole, parallel dominoes, so its first and last \
                steps lie on one axis. Every turn swaps the axis, so the number of turns is even."
            }
            Label::ShortSnakesNote => "* Snakes 1 and 2 need no turn.",
            Label::OneSnakeNote => "* Snake 1 needs no turn.",
            Label::ExemptNote => {
                "* Snakes 1 and 2 are exempt. \
                Every other turn count is positive and has its snake’s parity."
            }
            Label::RuleNote => {
                "From snake 3 on, every turn count is positive and has its snake’s parity."
            }
            Label::CellsAreRowColumn => "Cells are (row, column).",
            Label::FaultlessAreGrey => "Faultless snakes are grey.",
            Label::FaultlessAreHollow => "Faultless snakes are hollow.",
            Label::Undecided => "Undecided",
            Label::Blocked => "blocked",
            Label::Fixed => "fixed",
            Label::Attacked => "attacked",
            Label::Free => "free",
            Label::Queen => "queen",
            Label::TakenBack => "taken back",
            Label::DeadEnd => "dead end",
            Label::Pruned => "pruned",
            Label::Solution => "solution",
            Label::ToTheBest => "to the best",
            Label::ToASolution => "to a solution",
            Label::Weight => "weight",
            Label::Mask(Direction::Row) => "rows",
            Label::Mask(Direction::Column) => "columns",
            Label::Mask(Direction::Falling) => "falling",
            Label::Mask(Direction::Rising) => "rising",
            Label::Attack => "Attack",
            Label::ShadedByWeight => "Squares are shaded by weight.",
            Label::LinesShowAttacks => "Lines show what the queens attack.",
            Label::PlacementsInOrder => {
                "In the order of their columns, read from the top row down."
            }
            Label::Stopped => "Unproven: the search was stopped.",
            Label::Unproven => "unproven",
            Label::TreeLevels(By::Rows) => {
                "Each level of the tree adds a queen to the next row, \
                trying its free squares from the left."
            }
            Label::BestIsShown => "The best placement is shown.",
            Label::Row => "row",
            Label::TreeLevels(_) => "Each level of the tree adds a queen to the next column.",
            Label::OwnTreeLevels => "Each level of the tree adds a queen.",
            Label::Disc(By::Rows) => "the new queen’s column",
            Label::Disc(_) => "the new queen’s row",
            Label::RejectedBy => "rejected, and by which queen",
            Label::Rejected => "rejected",
            Label::TriesAreShown => {
                "Each step tries the next square, and rejects it if it is attacked."
            }
            Label::WasHere => "was here",
            Label::AttackingPair => "attack",
            Label::LineOfAttack => "a queen’s lines",
            Label::NothingChanges => "Nothing changes",
            Label::Values(ValueKind::Given) => "value",
            Label::Values(ValueKind::Uses) => "placements with a queen here",
            Label::Values(ValueKind::Best) => "best score with a queen here",
            Label::Values(ValueKind::Lowest) => "lowest score with a queen here",
            Label::Values(ValueKind::Conflicts(By::Rows)) => {
                "attacking pairs with the row’s queen here"
            }
            Label::Values(ValueKind::Conflicts(_)) => {
                "attacking pairs with the column’s queen here"
            }
            Label::NoValue => "none",
            Label::Least => "least",
            Label::ShadedByValue => "Squares are shaded by their numbers.",
            Label::Symmetry(index) => [
                "Original",
                "Turned 90°",
                "Turned 180°",
                "Turned 270°",
                "Left–right mirror",
                "Top–bottom mirror",
                "Diagonal mirror",
                "Antidiagonal mirror",
            ][index],
            Label::CarpetStatesTitle => "Snake carpet, step by step",
            Label::BlockedSquare => "Blocked",
            Label::NoBoard => "no board",
            Label::Animation => "An animation",
        }
    }

    fn say(&self, phrase: Phrase<'_>) -> String {
        match phrase {
            Phrase::Label(label) => self.label(label).into(),
            Phrase::Window { rows, columns } => {
                format!("{}, {}.", span("Row", rows), span("column", columns))
            }
            Phrase::AtTheEnd(description) => format!("At the end: {description}"),
            Phrase::MorePanels(more) => format!("And {more} more"),
            Phrase::Lines([]) => String::new(),
            Phrase::Lines([line]) => format!("line {line}"),
            Phrase::Lines(lines) => format!("lines {}", numerals(lines).join(", ")),
            Phrase::Hint(hint) => format!("Hint: {hint}"),
            Phrase::AndMoreLikeIt { sentence, more } => {
                format!("{sentence} And {more} more like it.")
            }
            Phrase::Mark { kind, places, text } => {
                let all = list(places, 12);
                let text = text.map(|text| format!(": {text}"));
                let what = match kind {
                    MarkKind::Outline => format!("Outline around {all}"),
                    MarkKind::Shade => format!("Shade on {all}"),
                    MarkKind::Arrow => format!("Arrow {}", places.join(" → ")),
                    MarkKind::Brace => format!("Brace along {all}"),
                    MarkKind::Writing => format!("Written in {all}"),
                };
                what + &text.unwrap_or_default()
            }
            Phrase::Place(place) => match place {
                PlaceName::Rows(rows) => span("row", rows),
                PlaceName::Columns(columns) => span("column", columns),
                PlaceName::Block([first, last]) => format!("the block from {first} to {last}"),
                PlaceName::Diagonal(direction, cell) => {
                    format!("the {} diagonal through {cell}", self.label(Label::Mask(direction)))
                }
                PlaceName::Snake(snake) => format!("snake {snake}"),
                PlaceName::Head(snake) => format!("the head of snake {snake}"),
                PlaceName::Half(Half::Odd) => "the odd snakes".into(),
                PlaceName::Half(Half::Even) => "the even snakes".into(),
                PlaceName::Node(step) => format!("the node of step {step}"),
                PlaceName::AtNode(place, step) => format!("{place} at step {step}"),
                PlaceName::Tail(snake) => format!("the tail of snake {snake}"),
            },

            Phrase::CarpetTitle { n, point } => match point {
                CarpetPoint::Whole => format!("Snake carpet, N = {n}"),
                CarpetPoint::Odd => format!("The odd snakes, N = {n}"),
                CarpetPoint::Even => format!("The even snakes, N = {n}"),
                CarpetPoint::Snakes([snake]) => format!("Snake {snake}, N = {n}"),
                CarpetPoint::Snakes(snakes) => {
                    format!("Snakes {}, N = {n}", list(&numerals(snakes), 4))
                }
                CarpetPoint::Track => format!("The even snakes’ track, N = {n}"),
                CarpetPoint::Dominoes => format!("The even snakes as dominoes, N = {n}"),
            },
            Phrase::CarpetStepsTitle { n } => format!("Snake carpet, N = {n}, snake by snake"),
            Phrase::CarpetCaption { case, n, sides } => {
                let case = case.map(|case| format!("Case {case}: ")).unwrap_or_default();
                let sides = sides.map(|(height, width)| format!("{height} × {width}"));
                commas([Some(format!("{case}N = {n}")), sides])
            }
            Phrase::Area { n, height, width } => {
                format!("{height} × {width} = {}{}", counted(height * width, "cell"), series_to(n))
            }
            Phrase::SnakeStep { step, n, turns } => {
                format!("Step {step} of {n}: snake {step} has {}", counted(turns, "turn"))
            }
            Phrase::Snake(snake) => format!("Snake {snake}"),
            Phrase::SnakeFacts { snake, cells, turns, line } => {
                let line =
                    line.map(|line| format!(", on line {line} of the answer")).unwrap_or_default();
                format!("Snake {snake}: length {cells}, {}{line}.", counted(turns, "turn"))
            }
            Phrase::Turns(turns) => counted(turns, "turn"),
            Phrase::Exercise { height, width, drawn: 0, n } => {
                format!(
                    "An empty {height} × {width} grid, to be filled with {}.",
                    counted(n, "snake")
                )
            }
            Phrase::Exercise { height, width, drawn, n } => {
                format!("A {height} × {width} grid shows {drawn} of {}.", counted(n, "snake"))
            }
            Phrase::CarpetHolds { height, width, snakes, turns } => {
                let snakes = counted(snakes, "snake");
                let turns = counted(turns, "turn");
                format!("A {height} × {width} grid holds {snakes} with {turns} in all.")
            }
            Phrase::Highlighted(point) => match point {
                CarpetPoint::Odd => "The odd snakes are highlighted.".into(),
                CarpetPoint::Even => "The even snakes are highlighted.".into(),
                CarpetPoint::Snakes(snakes) => {
                    format!("Highlighted: {}.", list(&numerals(snakes), 12))
                }
                CarpetPoint::Whole | CarpetPoint::Track | CarpetPoint::Dominoes => String::new(),
            },
            Phrase::TotalsNote { n, turns } => {
                format!(
                    "The {n} snakes make {}. {}",
                    counted(turns, "turn"),
                    self.label(Label::RuleNote)
                )
            }
            Phrase::Tally { wrong: 0, cases } => {
                format!("All {} are right.", counted(cases, "case"))
            }
            Phrase::Tally { wrong, cases } => {
                format!("{wrong} of {} wrong.", counted(cases, "case"))
            }
            Phrase::AcceptedCarpet { case, n } => format!("Accepted: case {case}, N = {n}"),
            Phrase::CarpetFaultKind(kind) => match kind {
                FaultKind::Area => "Wrong area",
                FaultKind::Length => "Wrong length",
                FaultKind::Outside => "Off the carpet",
                FaultKind::Jump => "Broken snake",
                FaultKind::Overlap => "Overlap",
                FaultKind::Uncovered => "Uncovered",
                FaultKind::Parity => "Wrong parity",
                FaultKind::Missing => "Missing",
                FaultKind::Extra => "Extra output",
                FaultKind::Presentation => "Wrong layout",
                FaultKind::Syntax => "Unreadable",
            }
            .into(),
            Phrase::UndecidedSnakes(snakes) => format!(
                "The search neither found nor ruled out an order for {} {}.",
                if snakes.len() == 1 { "snake" } else { "snakes" },
                list(&numerals(snakes), 8)
            ),

            Phrase::Placements(count) => counted(count, "placement"),
            Phrase::InvalidPlacements(0) => "No queen attacks another.".into(),
            Phrase::InvalidPlacements(count) => {
                format!("Queens attack each other in {count} of them.")
            }
            Phrase::BlockedPlacements(0) => String::new(),
            Phrase::BlockedPlacements(count) => {
                format!("A queen stands on a blocked square in {count} of them.")
            }
            Phrase::Boards(boards) => counted(boards, "board"),
            Phrase::BoardTitle { size, point, found } => {
                let subject = match point {
                    BoardPoint::Plain | BoardPoint::Values(_) => queens_of(size),
                    BoardPoint::Heat => format!("{} on a heat map", queens_of(size)),
                    BoardPoint::Attacks => format!("{} with lines of attack", queens_of(size)),
                    BoardPoint::Diagonals(diagonal) => {
                        format!("{} and {}", queens_of(size), diagonal_number(diagonal))
                    }
                };
                match found {
                    Found::Placement => subject,
                    _ => format!("{subject}, {}", result(found)),
                }
            }
            Phrase::BoardCaption { case: None, found } => result(found),
            Phrase::BoardCaption { case: Some(case), found } => {
                format!("Board {case}: {}", result(found))
            }
            Phrase::Standing(standing) => match standing {
                Standing::ProvenNone => "It is proven that this board has none.".into(),
                Standing::NothingDecided => {
                    "The search stopped before it found a placement or ruled one out.".into()
                }
                Standing::Only => "The only placement.".into(),
                Standing::FirstOf(all) => format!("The first of {all} placements."),
                Standing::Peaceful => "No two share a row, a column or a diagonal.".into(),
                Standing::Stopped { bound: None, .. } => self.label(Label::Stopped).into(),
                Standing::Stopped { goal, bound: Some(bound) } => {
                    let stopped = self.label(Label::Stopped);
                    let bound = signed(bound);
                    format!("{stopped} No placement scores {} than {bound}.", beyond(goal))
                }
                Standing::Unique { goal, all, next } => {
                    let best = best(goal);
                    let next = signed(next);
                    format!("Unique {best} of {all} placements; the runner-up scores {next}.")
                }
                Standing::Tied { ties: 2, all: 2 } => {
                    "Both placements tie on this board; the first is shown.".into()
                }
                Standing::Tied { ties, all } if ties == all => {
                    format!("All {all} placements tie on this board; the first is shown.")
                }
                Standing::Tied { ties, all } => {
                    format!("{ties} of the {all} placements tie; the first is shown.")
                }
                Standing::Proven(goal) => format!("Proven: no placement scores {}.", beyond(goal)),
            },
            Phrase::BoardNumber(case) => format!("Board {case}"),
            Phrase::OnBoard { case, sentence } => format!("Board {case}. {sentence}"),
            Phrase::EmptyBoard { size, point } => match point {
                BoardPoint::Heat => format!("The {size} × {size} board as a heat map"),
                BoardPoint::Diagonals(diagonal) => {
                    format!("The diagonals by {}", diagonal_number(diagonal))
                }
                BoardPoint::Values(ValueKind::Uses) => {
                    format!("{}: where the placements put them", queens_of(size))
                }
                BoardPoint::Plain | BoardPoint::Attacks | BoardPoint::Values(_) => {
                    format!("The {size} × {size} board")
                }
            },
            Phrase::QueensOnBoard { queens, size } => {
                format!("{} on the {size} × {size} board", counted(queens, "queen"))
            }
            Phrase::LoneQueen { square, attacks: true } => {
                format!("What a queen on {square} attacks")
            }
            Phrase::LoneQueen { square, attacks: false } => format!("A queen on {square}"),
            Phrase::FreeSquares(0) => "No square is left free.".into(),
            Phrase::FreeSquares(1) => "One square is left free.".into(),
            Phrase::FreeSquares(free) => format!("{free} squares are left free."),
            Phrase::Incomplete { queens: 1, size } => format!("A placement needs {size} queens."),
            Phrase::Incomplete { size, .. } => {
                format!("None attacks another; a placement needs {size}.")
            }
            Phrase::Valid(comparison) => match comparison {
                None => "Valid: no two share a row, a column or a diagonal.".into(),
                Some((Gap::Best | Gap::Tied, _)) => "Valid, and no placement does better.".into(),
                Some((Gap::Behind(gap), best)) => {
                    format!("Valid, but {gap} from the best, which scores {}.", signed(best))
                }
                Some((Gap::Unproven, best)) => {
                    format!("Valid. The search was stopped at {}, unproven.", signed(best))
                }
            },
            Phrase::Clash { queens, direction } => {
                let line = match direction {
                    Direction::Row => "row",
                    Direction::Column => "column",
                    Direction::Falling | Direction::Rising => "diagonal",
                };
                format!("{} share a {line}.", list(queens, 8))
            }
            Phrase::MoreClashes(more) => {
                format!("… and {} with two queens or more.", counted(more, "more line"))
            }
            Phrase::MoreBlocked(more) => format!("… and {more} more on blocked squares."),
            Phrase::Attacks(one, other) => format!("{one} attacks {other}"),
            Phrase::Numbered { number, found } => {
                commas([Some(format!("No. {number}")), found.score().map(|_| result(found))])
            }
            Phrase::Gap(gap) => match gap {
                Gap::Unproven => "rank unproven".into(),
                Gap::Best => "the best".into(),
                Gap::Tied => "ties with the best".into(),
                Gap::Behind(gap) => format!("{gap} from the best"),
            },
            Phrase::Rank { rank, gap } => format!("Number {rank}: {}.", self.say(Phrase::Gap(gap))),
            Phrase::Title(size, topic) => queens_of(size) + &about(topic),
            Phrase::OnlyPlacements(count) => {
                format!("The board has only {}.", counted(count, "placement"))
            }
            Phrase::UniqueSubtitle(count) => {
                format!("Turned and mirrored, they give all {}.", counted(count, "placement"))
            }
            Phrase::PlacementOf { number, of, orbit: None } => {
                format!("Placement {number} of {of}.")
            }
            Phrase::PlacementOf { of: 1, orbit: Some(orbit), .. } => {
                format!("The only class: an orbit of {orbit}.")
            }
            Phrase::PlacementOf { number, of, orbit: Some(orbit) } => {
                format!("Class {number} of {of}: an orbit of {orbit}.")
            }
            Phrase::PlacementCaption { score, orbit } => {
                commas([score.map(scored), orbit.map(|orbit| format!("orbit of {orbit}"))])
            }
            Phrase::BoardHolds { size, queens } => match queens {
                [] => format!("The {size} × {size} board has no queens."),
                [only] => format!("The {size} × {size} board has a queen on {only}."),
                _ => format!("The {size} × {size} board has queens on {}.", list(queens, 32)),
            },
            Phrase::Diagonals(diagonal) => {
                format!("Each square shows {}.", diagonal_number(diagonal))
            }
            Phrase::ValuesAre(name) => format!("The numbers on the squares: {name}"),
            Phrase::DifferentImages(count) => {
                let images = match count {
                    1 => "All 8 images are the same".into(),
                    8 => "All 8 images differ".into(),
                    _ => format!("Only {count} of the 8 images differ"),
                };
                format!("{images}. Turns are clockwise.")
            }
            Phrase::SameImage(name) => format!("equals {}", name.to_lowercase()),
            Phrase::MasksOf { line, free: [] } => {
                format!("The masks of {} leave no square free.", named_line(line))
            }
            Phrase::MasksOf { line, free } => {
                format!("The masks of {} leave {} free.", named_line(line), list(free, 12))
            }

            Phrase::SearchSubtitle(method, by) => match method {
                Method::Own => "",
                Method::Permutations if by != By::Rows => {
                    "Each step tries the next order of the rows."
                }
                Method::Rows => "Each step takes the next free square; dead ends go back.",
                Method::Permutations => "Each step tries the next order of the columns.",
                Method::Bound => "A branch is pruned when its bound cannot beat the best so far.",
            }
            .into(),
            Phrase::NotablePermutations { by, has_placement, has_weights } => {
                let lines = if by == By::Rows { "columns" } else { "rows" };
                let rest = match (has_placement, has_weights) {
                    (false, _) => "; no order is a placement",
                    (true, true) => ", then each placement that beats the best so far",
                    (true, false) => ", then the first in which no queen attacks another",
                };
                format!("The first few orders of the {lines}{rest}.")
            }
            Phrase::StepTitle { size, step } => format!("{}, step {step}", queens_of(size)),
            Phrase::StepCaption { step, square: None } => format!("Step {step}"),
            Phrase::StepCaption { step, square: Some(square) } if square.contains(':') => {
                format!("Step {step} at {square}")
            }
            Phrase::StepCaption { step, square: Some(square) } => format!("Step {step}: {square}"),
            Phrase::BackTo { line, .. } => format!("Back to {}", named_line(line)),
            Phrase::QueenGoesOn(square) => format!("A queen goes on {square}."),
            Phrase::DeadEnd { after, line } => {
                let after = after.map(|square| format!("after {square}, ")).unwrap_or_default();
                format!("Dead end: {after}{} has no free square.", named_line(line))
            }
            Phrase::RejectedAt { square, attacker } => {
                format!("Rejected: {attacker} attacks {square}.")
            }
            Phrase::RejectedCaption { attacker } => format!("attacked by {attacker}"),
            Phrase::Change { added, gone } => {
                let [to, from] = [added, gone].map(|squares| list(squares, 4));
                let verb = |count| if count == 1 { "is" } else { "are" };
                match (added.len(), gone.len()) {
                    (0, 0) => self.label(Label::NothingChanges).into(),
                    (1, 1) => format!("A queen moves from {from} to {to}"),
                    (1, 0) => format!("A queen goes on {to}"),
                    (_, 0) => format!("Queens go on {to}"),
                    (0, count) => format!("{from} {} taken back", verb(count)),
                    (new, count) if new == count => format!("Queens move from {from} to {to}"),
                    (new, count) => {
                        format!("{from} {} taken back, and {to} {} new", verb(count), verb(new))
                    }
                }
            }
            Phrase::ChangeCaption { added, gone } => match (added, gone) {
                (0, []) => "no change".into(),
                (1, [from]) => format!("from {from}"),
                (0, [only]) => format!("{only} taken back"),
                _ if added == gone.len() => format!("{added} queens move"),
                _ => commas([
                    (!gone.is_empty()).then(|| format!("{} taken back", gone.len())),
                    (added > 1).then(|| format!("{added} new queens")),
                ]),
            },
            Phrase::AttackingPairs(pairs) => counted(pairs, "attacking pair"),
            Phrase::CarpetStateTitle { step } => format!("Snake carpet, step {step}"),
            Phrase::SnakesChange(change, snakes) => {
                let [one, several] = match change {
                    SnakeChange::TakenBack => ["is taken back", "are taken back"],
                    SnakeChange::Shrinks => ["shrinks", "shrink"],
                    SnakeChange::Moves => ["moves", "move"],
                    SnakeChange::Grows => ["grows", "grow"],
                    SnakeChange::Starts => ["starts", "start"],
                    SnakeChange::Laid => ["is laid", "are laid"],
                };
                match snakes {
                    [snake] => format!("Snake {snake} {one}"),
                    _ => format!("Snakes {} {several}", list(&numerals(snakes), 4)),
                }
            }
            Phrase::PrunedAt { square, bound, best } => {
                format!(
                    "Pruned at {square}: the bound {} cannot beat {}.",
                    signed(bound),
                    signed(best)
                )
            }
            Phrase::AllStand(1, solution) => format!("The queen stands: {solution}."),
            Phrase::AllStand(queens, solution) => format!("All {queens} stand: {solution}."),
            Phrase::SolutionCaption { solution, score } => {
                commas([Some(format!("solution {solution}")), score.map(scored)])
            }
            Phrase::Misplaced(square) => format!("No queen may stand on {square}."),
            Phrase::Ledger { sum, bound, best, improves } => commas(
                [
                    ("sum", sum),
                    ("bound", bound),
                    (if improves { "new best" } else { "best" }, best),
                ]
                .map(|(name, value)| Some(format!("{name} {}", signed(value?)))),
            ),
            Phrase::TreeSubtitle { by, placed, rejected, dead, pruned, solved } => {
                let ends = commas([
                    (rejected > 0).then(|| format!("{rejected} rejected")),
                    Some(counted(dead, "dead end")),
                    (pruned > 0).then(|| format!("{pruned} pruned")),
                ]);
                let placed = counted(placed, "queen");
                let solved = counted(solved, "solution");
                let order = match by {
                    Some(By::Rows) => ", row by row",
                    Some(_) => ", column by column",
                    None => "",
                };
                format!("{placed} placed{order}: {ends} and {solved}.")
            }

            Phrase::AcceptedScore(found) => format!("Accepted: {}", result(found)),
            Phrase::BestPlacement(found) => format!("Right answer: {}", result(found)),
            Phrase::SuspectCaption { claimed } => format!("How to get {}", signed(claimed)),
            Phrase::ScoreFaultKind(kind) => match kind {
                queens::FaultKind::Score => "Wrong score",
                queens::FaultKind::Missing => "Missing",
                queens::FaultKind::Extra => "Extra output",
                queens::FaultKind::Syntax => "Unreadable",
                queens::FaultKind::Presentation => "Wrong layout",
            }
            .into(),

            Phrase::CasesAccepted(cases) => format!("{} accepted", counted(cases, "case")),
            Phrase::Ruling { wrong: 0, cases } => {
                format!("ok: {} accepted", counted(cases, "case"))
            }
            Phrase::Ruling { wrong, cases } => {
                format!("wrong answer in {wrong} of {}", counted(cases, "case"))
            }
            Phrase::CaseFaults(Judgement { case, question, fault_count, .. }) => {
                format!("case {case} ({question}): {}", counted(*fault_count, "fault"))
            }
            Phrase::CasesMissing { first, last } => format!("cases {first} to {last}: missing"),
            Phrase::FaultLine(WordedFault { line, kind, message, .. }) => match line {
                Some(line) => format!("line {line}: {}: {message}", kind.name),
                None => format!("{}: {message}", kind.name),
            },
            Phrase::MoreFaults(count, kind) => {
                format!("… and {}", counted(count, &format!("more {} fault", kind.name)))
            }
            Phrase::HintLine(hint) => format!("hint: {hint}"),
            Phrase::MoreWrongCases(more) => format!("… and {}", counted(more, "more wrong case")),
        }
    }

    fn alarm(&self, alarm: Alarm) -> [String; 2] {
        match alarm {
            Alarm::WrongCarpet { case: None, faults } => {
                ["Wrong answer".into(), format!(": {}", counted(faults, "fault"))]
            }
            Alarm::WrongCarpet { case: Some(case), faults } => {
                [format!("Case {case}"), format!(": {}", counted(faults, "fault"))]
            }
            Alarm::Invalid { pairs } => {
                ["Invalid".into(), format!(": {}", counted(pairs, "attacking pair"))]
            }
            Alarm::OnBlockedSquares { queens: 1 } => {
                ["Invalid".into(), ": a queen on a blocked square".into()]
            }
            Alarm::OnBlockedSquares { queens } => {
                ["Invalid".into(), format!(": {queens} queens on blocked squares")]
            }
            Alarm::WrongScore { printed, found } => {
                let start = format!("Printed {}", printed.map_or("no score".into(), signed));
                match found.score() {
                    Some(best) if printed == Some(best) => [
                        "Wrong output".into(),
                        format!(", though the score {} is right", signed(best)),
                    ],
                    Some(best) => [start, format!("; the best is {}", signed(best))],
                    None => [start, "; the board has no placement".into()],
                }
            }
        }
    }

    fn square(&self, square: queens::Square, names: CellNames) -> String {
        names.square(square)
    }

    fn viewer(&self) -> &'static ViewerWords {
        &ViewerWords {
            jump: "Go to a snake or a cell",
            jump_to_snake: "Go to snake 6, or cell 3:4",
            jump_to_square: "Go to a square, such as d5",
            unknown: "There is no snake or cell “{text}” here.",
            keys: "The figure. The arrow keys move a cursor, + and − zoom, and 0 shows it whole.",
            idle: "Point at a cell. Drag to pan; scroll or pinch to zoom.",
            zoom_in: "Zoom in",
            zoom_out: "Zoom out",
            more: "More tools",
            fit: "Fit",
            copy: "Copy command",
            copied: "Copied",
            selected: "Selected",
            play: "Play",
            pause: "Pause",
            steps: "Step",
            cases: "Panel",
            previous_step: "Previous step",
            next_step: "Next step",
            previous_panel: "Previous panel",
            next_panel: "Next panel",
            fault_position: "{n} of {count}",
            fault_count: "{count} in all",
            no_step: "There is no step {text} here.",
            no_case: "There is no case {text} here.",
            no_fault: "There is no fault {text} here.",
            shell: "For a POSIX shell, such as bash.",
            marks_left_out: "Left out, since they reach outside the view: {words}",
            flags_left_out: "Left out, since this panel alone has no use for it: {words}",
            off_carpet: "Cells off the carpet are left out, since a crop cannot reach them.",
            drawn_whole: "The crop is left out, since it would cut off the cells that lie off the carpet.",
            draws_each: "No flag picks this panel, so the command draws a file for each.",
            crop_left_out: "The crop is left out, since it does not fit every panel.",
            node_alone: "This draws the chosen node’s board. Press Esc for the whole tree.",
            input_left_out: "The piped input is too long to copy. Pipe it into the command again.",
            in_step: "Step {step}, {cell}",
            previous: "Previous fault",
            next: "Next fault",
            cell: "{cell}  ·  {facts}",
            fault: "{label}: {sentence}",
            empty: "No snake lies here.",
            turns_at: "It turns at {cells}.",
            not_laid: "Snake {snake} is not laid yet.",
            value: "{name}: {value}.",
            queen: "A queen stands here.",
            blocked: "Blocked.",
            weight: "Weight {weight}.",
            attacked: "Attacked by {queens}.",
            safe: "No queen attacks it.",
            comma: ", ",
            space: " ",
        }
    }

    #[cfg(feature = "cli")]
    fn page(&self, word: PageWord<'_>) -> String {
        match word {
            PageWord::LanguageTag => self.tag().into(),
            PageWord::EditTheManifest => "edit the manifest instead.".into(),
            PageWord::DefaultTitle => "Figures".into(),
            PageWord::Overview => "All figures".into(),
            PageWord::Command => "Command (POSIX shell)".into(),
            PageWord::Snippets => "Snippets to paste".into(),
            PageWord::Copy => "Copy".into(),
            PageWord::CopyBlock(label) => format!("Copy: {label}"),
            PageWord::Copied => "Copied".into(),
            PageWord::Selected => "Selected".into(),
            PageWord::ShowAll => "Show all".into(),
            PageWord::FullSize => "Full size".into(),
            PageWord::FullSizeFigure => "Full-size figure".into(),
            PageWord::Close => "Close".into(),
            PageWord::OpenViewer(None) => "Open the viewer".into(),
            PageWord::OpenViewer(Some(theme)) => format!("Open the viewer ({theme})"),
            PageWord::NeedsTikzPackage => r"Needs \usepackage{tikz}, and what the file's first line names.".into(),
PageWord::NeedsSvgPackage => {
                r"Needs \usepackage{svg}, Inkscape and -shell-escape. A pdf figure needs none of them."
                    .into()
            }
            PageWord::NeedsChinesePackage => {
                r"The caption needs \usepackage{ctex}, with xelatex or lualatex.".into()
            }
            PageWord::NeedsUnicodeFont => {
                r"The caption needs \usepackage{fontspec} and a font with its characters, with xelatex or lualatex."
                    .into()
            }
        }
    }

    #[cfg(feature = "cli")]
    fn stress(&self, line: StressLine<'_>) -> String {
        match line {
            StressLine::Passed { cases, batches } => {
                let batches = counted(batches, "run");
                format!("ok: {} accepted one at a time, and in {batches} of several", named(cases))
            }
            StressLine::Slowest { run, elapsed } => {
                format!("slowest run: {:.3} s, on {}", elapsed.as_secs_f64(), named(run))
            }
            StressLine::Failed { run, outcome } => {
                let verdict = match outcome {
                    Outcome::Ok => "ok",
                    Outcome::Wrong => "wrong answer",
                    Outcome::Timeout => "timeout",
                    Outcome::Crash => "crash",
                    Outcome::TooMuchOutput => "too much output",
                };
                format!("{verdict} on {}", named(run))
            }
            StressLine::Ended { ending, elapsed } => {
                let how = match ending {
                    Ending::Exited(code) => format!("exited with code {code}"),
                    Ending::Signalled(number) => format!("was ended by signal {}", signal(number)),
                    Ending::TimedOut => "was still running".into(),
                    Ending::Flooded(limit) => format!("had printed over {limit} bytes"),
                };
                format!("the program {how} after {:.3} s", elapsed.as_secs_f64())
            }
            StressLine::StateLeftOver => {
                "each of these cases passes alone, so state is left over from one to the next"
                    .into()
            }
            StressLine::ReadsTooFewCases => {
                "each of these cases passes alone, so the program seems not to read them all".into()
            }
            StressLine::SlowTogether => "each of these cases passes alone: \
                 either they are too slow together, or state is left over"
                .into(),
            StressLine::OtherSizes { failing, up_to } => {
                let sizes = match *failing {
                    FailingSizes::OnlyOne => "no other N fails".into(),
                    FailingSizes::Every { first, step: 1 } => format!("every N from {first} fails"),
                    FailingSizes::Every { first, step: 2 } => {
                        format!("every {} N from {first} fails", ["even", "odd"][first % 2])
                    }
                    FailingSizes::Every { first, step } => {
                        format!(
                            "N = {first}, {}, {} and so on fail",
                            first + step,
                            first + 2 * step
                        )
                    }
                    FailingSizes::These(ref sizes) => format!("N = {} fail", stretches(sizes)),
                };
                format!("{sizes}, tried up to {up_to}")
            }
            StressLine::Unsteady => "the program is unsteady, as this input passes on other runs: \
                 look for an unset variable, an index out of range, \
                 or a file shared by copies that run at once"
                .into(),
            StressLine::PrintedNothing => "the program printed nothing: \
                 if it opens files, as with freopen, use standard input and output instead"
                .into(),
            StressLine::OnlyEndingWrong(ending) => {
                let slip = match ending {
                    Ending::Exited(_) => "a judge also wants exit code 0: return 0 from `int main`",
                    Ending::TimedOut => "the program does not end: stop at the end of the input",
                    _ => "the program crashed after printing it",
                };
                format!("the output is right, but {slip}")
            }
            StressLine::TimeAllowed { limit, flag } => {
                format!(
                    "a run may take {} s; {flag} gives a slow program more",
                    limit.as_secs_f64()
                )
            }
            StressLine::ForPosixShell => "  (quoted for a POSIX shell, such as bash)".into(),
            StressLine::ErrorsEnd => "its standard error ends with:".into(),
            StressLine::Input => "input:".into(),
            StressLine::Repeat(command) => format!("to repeat: {command}"),
        }
    }

    fn carpet_fault(&self, cause: &Cause, names: CellNames) -> String {
        let quoted = |Excerpt { text, more_lines }: &Excerpt| match more_lines {
            0 => format!("`{text}` is"),
            _ => format!("`{text}` and {} are", counted(*more_lines, "more line")),
        };
        match *cause {
            Cause::Refusal => "`0 0` claims that no carpet exists, but every N has one.".into(),
            Cause::Area { n, cells, sides: [ref height, ref width] } => {
                let cells = counted(cells, "cell");
                format!("The carpet is {height} × {width}, but N = {n} needs exactly {cells}.")
            }
            Cause::AnswerEnds { n } => format!("The answer ends before the carpet for N = {n}."),
            Cause::CarpetMissing { n } => format!("The carpet for N = {n} is missing."),
            Cause::SidesMissing => "The case does not start with its height and width.".into(),
            Cause::SnakesMissing { first, last } => match last - first {
                0 => format!("Snake {first} is missing."),
                1 => format!("Snakes {first} and {last} are missing."),
                _ => format!("Snakes {first} to {last} are missing."),
            },
            Cause::Stray(ref excerpt) => format!("{} part of no snake.", quoted(excerpt)),
            Cause::Leftover { ref excerpt, empty_input } => {
                let after = if empty_input { "an empty input" } else { "the last case" };
                format!("{} left over after {after}.", quoted(excerpt))
            }
            Cause::NotANumber(ref text) => format!("`{text}` is not a whole number."),
            Cause::CellCount { snake, cells } => {
                format!("Snake {snake} has {}; it needs {snake}.", counted(cells, "cell"))
            }
            Cause::NumberCount { snake, numbers } => {
                let has = counted(numbers, "number");
                format!("Snake {snake} has {has}; it needs {}, two for each cell.", 2 * snake)
            }
            Cause::Outside { snake, ref cell, more, sides: (height, width) } => {
                let (axis, [first, last]) = if (1..=height).contains(&cell.cell.0) {
                    ("columns", [1, width].map(|column| names.column(column)))
                } else {
                    ("rows", names.row_span(1, height))
                };
                let more = match more {
                    0 => String::new(),
                    more => format!(" and {} outside", counted(more, "more cell")),
                };
                let cell = names.written(cell);
                format!("Snake {snake} reaches {cell}{more}; {axis} run from {first} to {last}.")
            }
            Cause::Jump { snake, ref from, ref to } => {
                let [from, to] = [from, to].map(|cell| names.written(cell));
                format!("Snake {snake} steps {from} → {to}: no shared edge.")
            }
            Cause::Parity { snake, turns } => {
                let has = if turns == 0 { "no turn".to_owned() } else { counted(turns, "turn") };
                format!("Snake {snake} has {has}; it needs {} number.", needed_turns(snake))
            }
            Cause::Overlap { snakes: [first, second], ref cell } => match names.written(cell) {
                cell if first == second => format!("Snake {first} uses {cell} twice."),
                cell => format!("Snakes {first} and {second} both use {cell}."),
            },
            Cause::Uncovered { ref first, count } => {
                let mut cells: Vec<_> = first.iter().map(|&cell| names.cell(cell)).collect();
                let last = cells.pop().unwrap_or_default();
                let last = if count > first.len() {
                    counted(count - cells.len(), "more cell")
                } else {
                    last
                };
                if cells.is_empty() {
                    format!("No snake covers {last}.")
                } else {
                    format!("No snake covers {} or {last}.", cells.join(", "))
                }
            }
            Cause::StopsInside { snake, numbers } => format!(
                "The output stops inside snake {snake}, after {numbers} of its {} numbers.",
                2 * snake
            ),
            Cause::OffItsLine { snake: None } => {
                "The height and width need the next line to themselves.".into()
            }
            Cause::OffItsLine { snake: Some(snake) } => {
                format!("Snake {snake} needs the next line to itself.")
            }
            Cause::Padded { ref text, value } => format!("`{text}` must be written as `{value}`."),
            Cause::Split { snake, parts } => {
                format!("Snake {snake} lies in {parts} separate parts.")
            }
            Cause::NoPath { snake } => {
                format!("No path runs through all the cells of snake {snake}.")
            }
            Cause::NoRightOrder { snake } => {
                format!(
                    "No path through snake {snake} has {} number of turns.",
                    needed_turns(snake)
                )
            }
            Cause::Stranger { number, n } => {
                format!("There is no snake {number}: the snakes run from 1 to {n}.")
            }
        }
    }

    fn carpet_hint(&self, hint: Hint) -> String {
        match hint {
            Hint::DebugOutput => "Debug output may be left in: print it to standard error instead.",
            Hint::DressedNumbers => "Print plain whole numbers with spaces between them.",
            Hint::NoCountLine => "The input has no count line: its first number is an N.",
            Hint::ValidFor { n } => return format!("This is a valid carpet for N = {n}."),
            Hint::MoreCases => {
                "The answer has more cases than the input: check how the input ends."
            }
            Hint::LongestFirst => "The snakes are listed longest first: start with snake 1.",
            Hint::Swapped => {
                "Rows and columns look swapped: print H before W, and each row before its column."
            }
            Hint::ZeroBased => "The coordinates look 0-based: rows and columns start at 1.",
            Hint::Grid => {
                "This is a grid of snake numbers: print each snake’s cells, head to tail."
            }
            Hint::CutOff => CUT_OFF,
        }
        .into()
    }

    fn score_fault(&self, cause: &queens::Cause) -> String {
        match *cause {
            queens::Cause::Wrong { best, claimed, reach } => {
                let reach = match reach {
                    None => format!(
                        "The board is too large to say whether a placement scores {claimed}."
                    ),
                    Some(0) => format!("No placement scores {claimed}."),
                    Some(1) => {
                        format!("One placement scores {claimed}, but it is not the best.")
                    }
                    Some(many) => {
                        format!("{many} placements score {claimed}, but they are not the best.")
                    }
                };
                format!("The best score is {best}, not {claimed}. {reach}")
            }
            queens::Cause::NoPlacement => {
                format!(
                    "This board has no placement, so its answer is `{}`.",
                    queens::score_text(None)
                )
            }
            queens::Cause::Missing { best } => {
                format!(
                    "The output ends before this board's score, which is {}.",
                    queens::score_text(best)
                )
            }
            queens::Cause::Extra { expected, ref text } => {
                format!("The output goes on after {}, with `{text}`.", counted(expected, "score"))
            }
            queens::Cause::Unreadable { ref text, error, best } => {
                format!("{}; the best score is {best}.", error.describe(text))
            }
            queens::Cause::BlankLine => "The line is blank; the judge wants only scores.".into(),
            queens::Cause::Layout { ref text, ref wanted } => {
                format!("The line is `{text}`; the judge wants `{wanted}`, in width 5.")
            }
        }
    }

    fn score_hint(&self, hint: queens::Hint, names: CellNames) -> String {
        match hint {
            queens::Hint::IgnoresDiagonal(Some(direction)) => format!(
                "Attacks along {} diagonals, where {} is equal, seem to be ignored.",
                self.label(Label::Mask(direction)),
                formula(direction == Direction::Rising)
            ),
            queens::Hint::IgnoresDiagonal(None) => {
                "Attacks along all diagonals seem to be ignored.".into()
            }
            queens::Hint::NeighbouringRowsOnly(_) => {
                "Only neighbouring rows seem to be compared: test each queen against all before it."
                    .into()
            }
            queens::Hint::FirstRowUntested(_) => {
                "The top row’s queen seems to be left out of the attack test: check where its loop starts."
                    .into()
            }
            queens::Hint::DeadEndsScored => {
                "A dead end seems to be scored: keep a sum only when every row has its queen.".into()
            }
            queens::Hint::HalfSearched(_) => {
                "Only half of the board seems to be searched: mirror images score differently."
                    .into()
            }
            queens::Hint::RowLeftOut(row) => {
                format!("Row {} seems to be left out of the sum.", names.row(row as i64))
            }
            queens::Hint::PreviousKept => {
                "The previous board’s answer seems to be kept: reset the best score for each board."
                    .into()
            }
            queens::Hint::Minimum => {
                "This is the minimum: the judge wants the highest score.".into()
            }
            queens::Hint::CutOff => CUT_OFF.into(),
        }
    }
}

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
fn list(items: &[String], most: usize) -> String {
    match items {
        _ if items.len() > most => {
            format!("{} and {} more", items[..most].join(", "), items.len() - most)
        }
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

fn commas(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn span(noun: &str, [first, last]: &[String; 2]) -> String {
    if first == last { format!("{noun} {first}") } else { format!("{noun}s {first} to {last}") }
}

fn named_line(Line { by, name }: Line<'_>) -> String {
    format!("{} {name}", if by == By::Rows { "row" } else { "column" })
}

fn scored(score: i64) -> String {
    format!("score {}", signed(score))
}

/// "Eight queens", "24 queens".
fn queens_of(size: usize) -> String {
    let words = [
        "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve",
    ];
    match size {
        1 => "One queen".into(),
        2..=12 => format!("{} queens", words[size - 2]),
        _ => format!("{size} queens"),
    }
}

/// The end of a title, after its queens.
fn about(topic: Topic) -> String {
    match topic {
        Topic::Top(1, goal) => format!(": the {} placement", best(goal)),
        Topic::Top(count, goal) => format!(": the {count} {} placements", best(goal)),
        Topic::UnprovenTop(count) => format!(": {}, unproven", counted(count, "placement")),
        Topic::All(count) => format!(": all {}", counted(count, "placement")),
        Topic::Unique(classes) => format!(": {} up to symmetry", counted(classes, "placement")),
        Topic::Symmetries => ": turned and mirrored".into(),
        Topic::Steps(Method::Rows) => ": backtracking".into(),
        Topic::Steps(Method::Permutations) => ": all permutations".into(),
        Topic::Steps(Method::Bound) => ": backtracking with a bound".into(),
        Topic::Steps(Method::Own) => ", step by step".into(),
        Topic::Tree(Method::Bound) => ": the tree with a bound".into(),
        Topic::Tree(Method::Own) => ": the search tree".into(),
        Topic::Tree(_) => ": the backtracking tree".into(),
    }
}

fn result(found: Found) -> String {
    match found {
        Found::Placement => "solved".into(),
        Found::Score(score) => scored(score),
        Found::Best(goal, score) => format!("{} score {}", best(goal), signed(score)),
        Found::Unproven(score) => format!("score {}, unproven", signed(score)),
        Found::Nothing => "no placement".into(),
        Found::Undecided => "undecided".into(),
    }
}

fn best(goal: Goal) -> &'static str {
    if goal == Goal::Highest { "best" } else { "lowest" }
}

fn beyond(goal: Goal) -> &'static str {
    if goal == Goal::Highest { "more" } else { "less" }
}

fn diagonal_number(Diagonal { rising, constant }: Diagonal) -> String {
    formula(rising).to_owned() + &last_term(constant)
}

fn formula(rising: bool) -> &'static str {
    if rising { "row + column" } else { "row − column" }
}

fn needed_turns(snake: usize) -> &'static str {
    if snake % 2 == 1 { "an odd" } else { "a positive even" }
}

#[cfg(feature = "cli")]
fn named(subject: Subject<'_>) -> String {
    match subject {
        Subject::Sizes(sizes) => format!("N = {}", stretches(sizes)),
        Subject::Boards([board]) => format!("board {board}"),
        Subject::Boards(boards) => format!("boards {}", stretches(boards)),
    }
}
