//! All that a figure can say. A language that lacks one of these does not compile.

use super::judgement::{Judgement, KindName, WordedFault};
use crate::carpet::Half;
use crate::queens::{By, Direction, Goal};
use crate::{carpet, queens};

/// Words without a variable part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    CarpetsTitle,
    CarpetsSubtitle,
    CarpetStepsSubtitle,
    ClassicPattern,
    SnakeOfLength,
    CellOfSnake,
    NextCell,
    Tail,
    TrackWay,
    CellsStyle,
    ArrowsStyle,
    OddKey,
    EvenKey,
    Turn,
    TrackStart,
    TrackCut,
    TrackEnd,
    Domino,
    /// The snake or the queens of this step.
    Newest,
    SnakeRow,
    TurnsRow,
    /// From the longest form, 0, to the shortest, 2.
    OddHeading(usize),
    EvenHeading(usize),
    TrackNote,
    DominoNote,
    ShortSnakesNote,
    OneSnakeNote,
    ExemptNote,
    RuleNote,
    CellsAreRowColumn,
    FaultlessAreGrey,
    FaultlessAreHollow,
    Undecided,
    Blocked,
    Fixed,
    Attacked,
    Free,
    Queen,
    TakenBack,
    DeadEnd,
    Pruned,
    Solution,
    ToASolution,
    ToTheBest,
    Weight,
    Mask(Direction),
    Attack,
    ShadedByWeight,
    LinesShowAttacks,
    PlacementsInOrder,
    Stopped,
    /// What stands by a score that a stopped search found.
    Unproven,
    TreeLevels(By),
    OwnTreeLevels,
    /// What the discs of a tree hold.
    Disc(By),
    Rejected,
    /// Over the name of the queen that attacks it.
    RejectedBy,
    TriesAreShown,
    /// A queen or a snake of the state before.
    WasHere,
    AttackingPair,
    LineOfAttack,
    NothingChanges,
    /// What values are called, unless the author names them.
    Values(ValueKind),
    NoValue,
    Least,
    ShadedByValue,
    /// One of [`queens::Symmetry::ALL`], by its index.
    Symmetry(usize),
    CarpetStatesTitle,
    Animation,
    BestIsShown,
    NoBoard,
    Row,
    BlockedSquare,
}

/// What a carpet's figure is about.
#[derive(Clone, Copy)]
pub(crate) enum CarpetPoint<'a> {
    Whole,
    Odd,
    Even,
    Snakes(&'a [usize]),
    Track,
    Dominoes,
}

/// What a board's figure is about, beside its queens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardPoint {
    Plain,
    Heat,
    Attacks,
    Diagonals(Diagonal),
    Values(ValueKind),
}

/// The number of a square's diagonal: its row plus or minus its column, and a constant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Diagonal {
    pub rising: bool,
    pub constant: i64,
}

/// Where the values on a board's squares come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ValueKind {
    Given,
    Uses,
    Best,
    Lowest,
    Conflicts(By),
}

/// A row or a column that a search fills, under the name that the axes give it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub by: By,
    pub name: &'a str,
}

/// What happens to a snake from one state to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SnakeChange {
    TakenBack,
    Shrinks,
    Moves,
    Grows,
    Starts,
    Laid,
}

/// What a search found, for a title.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Placement,
    Score(i64),
    Best(Goal, i64),
    Unproven(i64),
    Nothing,
    Undecided,
}

impl Found {
    pub fn score(self) -> Option<i64> {
        match self {
            Self::Score(score) | Self::Best(_, score) | Self::Unproven(score) => Some(score),
            Self::Placement | Self::Nothing | Self::Undecided => None,
        }
    }
}

/// How sure a result is, and how it stands among the placements.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    ProvenNone,
    NothingDecided,
    Only,
    FirstOf(u64),
    Peaceful,
    Stopped { goal: Goal, bound: Option<i64> },
    Unique { goal: Goal, all: u64, next: i64 },
    Tied { ties: u64, all: u64 },
    Proven(Goal),
}

/// How far a placement is from the best.
#[derive(Clone, Copy)]
pub(crate) enum Gap {
    Unproven,
    Best,
    Tied,
    Behind(u64),
}

/// A search that figures teach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Rows,
    Permutations,
    Bound,
    /// The user's own algorithm.
    Own,
}

/// What a figure of one board's placements, or of its search, is about.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    Top(usize, Goal),
    UnprovenTop(usize),
    All(usize),
    Unique(usize),
    Symmetries,
    Steps(Method),
    Tree(Method),
}

/// What a [`Mark`](crate::Mark) draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MarkKind {
    /// An outline, and the text as a call-out in the margin.
    Outline,
    /// A tint under the pieces, and the text in the legend.
    Shade,
    /// An arrow through cells, and the text as a call-out.
    Arrow,
    /// A brace along one side.
    Brace,
    /// The text in each cell.
    Writing,
}

/// A place in words. Its names are the axes' own.
#[derive(Clone, Copy)]
pub(crate) enum PlaceName<'a> {
    Rows(&'a [String; 2]),
    Columns(&'a [String; 2]),
    Block(&'a [String; 2]),
    Diagonal(Direction, &'a str),
    Snake(usize),
    Head(usize),
    Tail(usize),
    Half(Half),
    /// A tree's node, by its step.
    Node(usize),
    AtNode(&'a str, usize),
}

/// A title that tells of something wrong.
#[derive(Clone, Copy)]
pub(crate) enum Alarm {
    /// On a sheet, it names its case.
    WrongCarpet {
        case: Option<usize>,
        faults: usize,
    },
    Invalid {
        pairs: usize,
    },
    OnBlockedSquares {
        queens: usize,
    },
    /// `printed` is the score that the program gave, if it gave one.
    WrongScore {
        printed: Option<i64>,
        found: Found,
    },
}

/// A title, sentence or caption with the facts that it tells.
#[derive(Clone, Copy)]
pub(crate) enum Phrase<'a> {
    Label(Label),
    Window {
        rows: &'a [String; 2],
        columns: &'a [String; 2],
    },
    AtTheEnd(&'a str),
    MorePanels(usize),
    Lines(&'a [usize]),
    Hint(&'a str),
    /// A fault's sentence, standing for `more` others of its kind.
    AndMoreLikeIt {
        sentence: &'a str,
        more: usize,
    },
    Mark {
        kind: MarkKind,
        places: &'a [String],
        text: Option<&'a str>,
    },
    Place(PlaceName<'a>),

    CarpetTitle {
        n: usize,
        point: CarpetPoint<'a>,
    },
    CarpetStepsTitle {
        n: usize,
    },
    CarpetCaption {
        case: Option<usize>,
        n: usize,
        sides: Option<(i64, i64)>,
    },
    Area {
        n: usize,
        height: usize,
        width: usize,
    },
    SnakeStep {
        step: usize,
        n: usize,
        turns: usize,
    },
    Snake(usize),
    Turns(usize),
    SnakeFacts {
        snake: usize,
        cells: usize,
        turns: usize,
        line: Option<usize>,
    },
    /// A carpet with only some of its snakes.
    Exercise {
        height: usize,
        width: usize,
        drawn: usize,
        n: usize,
    },
    CarpetHolds {
        height: usize,
        width: usize,
        snakes: usize,
        turns: usize,
    },
    Highlighted(CarpetPoint<'a>),
    TotalsNote {
        n: usize,
        turns: usize,
    },
    Tally {
        wrong: usize,
        cases: usize,
    },
    AcceptedCarpet {
        case: usize,
        n: usize,
    },

    CarpetFaultKind(carpet::FaultKind),
    UndecidedSnakes(&'a [usize]),

    Boards(usize),
    Placements(usize),
    InvalidPlacements(usize),
    /// How many placements have a queen on a blocked square; nothing if none has.
    BlockedPlacements(usize),
    BoardTitle {
        size: usize,
        point: BoardPoint,
        found: Found,
    },
    BoardCaption {
        case: Option<usize>,
        found: Found,
    },
    Standing(Standing),
    BoardNumber(usize),
    /// A sentence about one board of several.
    OnBoard {
        case: usize,
        sentence: &'a str,
    },
    EmptyBoard {
        size: usize,
        point: BoardPoint,
    },

    QueensOnBoard {
        queens: usize,
        size: usize,
    },
    LoneQueen {
        square: &'a str,
        attacks: bool,
    },
    FreeSquares(usize),
    Incomplete {
        queens: usize,
        size: usize,
    },
    /// A user's placement, and how far it is from the best score if there is one.
    Valid(Option<(Gap, i64)>),
    Clash {
        queens: &'a [String],
        direction: Direction,
    },
    MoreClashes(usize),
    MoreBlocked(usize),
    Attacks(&'a str, &'a str),
    Numbered {
        number: usize,
        found: Found,
    },
    Gap(Gap),
    Rank {
        rank: usize,
        gap: Gap,
    },
    /// The title over several placements of a board of this size, or over its search.
    Title(usize, Topic),
    OnlyPlacements(usize),
    UniqueSubtitle(usize),
    PlacementOf {
        number: usize,
        of: usize,
        orbit: Option<usize>,
    },
    PlacementCaption {
        score: Option<i64>,
        orbit: Option<usize>,
    },
    BoardHolds {
        size: usize,
        queens: &'a [String],
    },
    Diagonals(Diagonal),
    /// What the numbers on the squares are, by their name.
    ValuesAre(&'a str),
    /// How many of the eight images differ.
    DifferentImages(usize),
    /// An image is the same as an earlier one, which has this name.
    SameImage(&'a str),
    MasksOf {
        line: Line<'a>,
        free: &'a [String],
    },

    SearchSubtitle(Method, By),
    /// Which permutations are shown unless the author picks them.
    NotablePermutations {
        by: By,
        has_placement: bool,
        has_weights: bool,
    },
    StepTitle {
        size: usize,
        step: usize,
    },
    StepCaption {
        step: usize,
        square: Option<&'a str>,
    },
    /// The search returns to a line, whose queen stood on this square.
    BackTo {
        line: Line<'a>,
        square: &'a str,
    },
    QueenGoesOn(&'a str),
    /// A line has no free square: after a queen's, or from the start.
    DeadEnd {
        after: Option<&'a str>,
        line: Line<'a>,
    },
    RejectedAt {
        square: &'a str,
        attacker: &'a str,
    },
    RejectedCaption {
        attacker: &'a str,
    },
    /// The queens that a state has gained and lost.
    Change {
        added: &'a [String],
        gone: &'a [String],
    },
    /// The same under a caption that names a lone new queen.
    ChangeCaption {
        added: usize,
        gone: &'a [String],
    },
    AttackingPairs(usize),
    CarpetStateTitle {
        step: usize,
    },
    SnakesChange(SnakeChange, &'a [usize]),
    PrunedAt {
        square: &'a str,
        bound: i64,
        best: i64,
    },
    /// So many queens, and their solution's caption.
    AllStand(usize, &'a str),
    SolutionCaption {
        solution: usize,
        score: Option<i64>,
    },
    Misplaced(&'a str),
    /// The running numbers of a search; each is left out where it is unknown.
    Ledger {
        sum: Option<i64>,
        bound: Option<i64>,
        best: Option<i64>,
        improves: bool,
    },
    TreeSubtitle {
        /// `None` for the user's own search.
        by: Option<By>,
        rejected: usize,
        placed: usize,
        dead: usize,
        pruned: usize,
        solved: usize,
    },

    AcceptedScore(Found),

    BestPlacement(Found),
    SuspectCaption {
        claimed: i64,
    },
    ScoreFaultKind(queens::FaultKind),

    /// The verdict on a whole answer.
    Ruling {
        wrong: usize,
        cases: usize,
    },
    /// A right answer's, without the verdict, for which a judging system has its own word.
    CasesAccepted(usize),
    CaseFaults(&'a Judgement),
    CasesMissing {
        first: usize,
        last: usize,
    },
    FaultLine(&'a WordedFault),
    MoreFaults(usize, &'a KindName),
    HintLine(&'a str),
    MoreWrongCases(usize),
}
