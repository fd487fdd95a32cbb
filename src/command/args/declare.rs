//! What a flag declares beyond clap's grammar, in the same `#[arg(…)]`.
//!
//! The refusals, the advice, the merge of shared flags, the editor's controls and Python's keywords
//! are all read from these declarations.

use std::path::Path;

use clap::Arg;
use clap::builder::ArgExt;

use crate::MarkKind;

/// A flag's long name, as in `steps`, or a flag with one value, as in `search=bound`. A positional
/// argument goes by its id.
pub(crate) type Condition = &'static str;

/// Whom a flag belongs to on a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Owner {
    #[default]
    Both,
    Figure,
    Sheet,
}

/// The outputs that follow a flag. Where none of them is written, the flag is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Affects {
    #[default]
    Everything,
    /// Pictures, the text figure and a verdict in words.
    Words,
    /// Pictures and the text figure, but no record.
    Figures,
    Pictures,
    /// Pictures that have several panels side by side.
    Sheets,
    Animations,
    /// The same, and an SVG that is one file.
    Motion,
    /// A PDF of several pages.
    Pages,
}

/// The flags that front ends treat alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Topic {
    #[default]
    Other,
    /// Where the figure goes. A manifest, the editor and Python choose that in their own way.
    Output,
    /// How large it is. One of these takes the place of another that it excludes.
    Size,
    /// Which parts it has.
    Parts,
    /// The author's own words.
    OwnWords,
    /// What makes up the carpet or the board.
    Subject,
}

/// What a flag needs of the data, which may be known only after reading or drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Data {
    Weights,
    /// At least one queen on the board.
    Queen,
    /// A board to solve, or queens to compare with the best.
    Search,
    /// Several things to pick from.
    Cases,
    ValidCarpet,
    ClassicCarpet,
    /// A picture within the limits on its size.
    RoomForPixels,
    /// A figure within the limits on its panels, steps and cells.
    RoomForPanels,
}

#[derive(Clone, Debug)]
pub(crate) enum Demand {
    /// At least one of these.
    Needs(Vec<Condition>),
    Excludes(Vec<Condition>),
    Data(Data),
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub demand: Demand,
    /// It holds only where one of these does, unless there are none.
    pub when: Vec<Condition>,
    pub unless: Vec<Condition>,
    /// Why, where that is not plain.
    pub reason: Option<&'static str>,
}

/// The file that a flag's value names, if it names one.
pub(crate) type FileOf = fn(&Path) -> Option<&Path>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    pub owner: Owner,
    pub affects: Affects,
    pub topic: Topic,
    /// The kind of mark that it adds. Marks keep their order, which gives them their colours.
    pub mark: Option<MarkKind>,
    /// Its value counts rows and columns from `--origin`.
    pub names_cells: bool,
    /// A flag that counts as given with this one, with all of its rules.
    pub implies: Option<&'static str>,
    /// With this flag, it implies nothing.
    pub implies_unless: Option<&'static str>,
    pub reads: Option<FileOf>,
    pub rules: Vec<Rule>,
}

impl ArgExt for Declared {}

/// For [`Declare::reads`], where every value is a file.
pub(crate) fn any_file(name: &Path) -> Option<&Path> {
    Some(name)
}

/// More keys for `#[arg(…)]`. `when`, `unless` and `because` refine the rule before them.
pub(crate) trait Declare: Sized {
    fn declare(self, change: impl FnOnce(&mut Declared)) -> Self;

    fn owner(self, owner: Owner) -> Self {
        self.declare(|declared| declared.owner = owner)
    }

    fn affects(self, affects: Affects) -> Self {
        self.declare(|declared| declared.affects = affects)
    }

    fn topic(self, topic: Topic) -> Self {
        self.declare(|declared| declared.topic = topic)
    }

    fn marks(self, kind: MarkKind) -> Self;

    fn names_cells(self) -> Self {
        self.declare(|declared| declared.names_cells = true)
    }

    fn implies(self, flag: &'static str) -> Self {
        self.declare(|declared| declared.implies = Some(flag))
    }

    fn implies_unless(self, flag: &'static str) -> Self {
        self.declare(|declared| declared.implies_unless = Some(flag))
    }

    fn reads(self, file_of: FileOf) -> Self {
        self.declare(|declared| declared.reads = Some(file_of))
    }

    fn needs(self, any_of: impl Into<Vec<Condition>>) -> Self {
        self.demand(Demand::Needs(any_of.into()))
    }

    fn excludes(self, others: impl Into<Vec<Condition>>) -> Self {
        self.demand(Demand::Excludes(others.into()))
    }

    fn needs_data(self, data: Data) -> Self {
        self.demand(Demand::Data(data))
    }

    fn when(self, any_of: impl Into<Vec<Condition>>) -> Self {
        self.refine(|rule| rule.when = any_of.into())
    }

    fn unless(self, condition: Condition) -> Self {
        self.refine(|rule| rule.unless.push(condition))
    }

    fn because(self, reason: &'static str) -> Self {
        self.refine(|rule| rule.reason = Some(reason))
    }

    fn demand(self, demand: Demand) -> Self {
        let rule = Rule { demand, when: Vec::new(), unless: Vec::new(), reason: None };
        self.declare(|declared| declared.rules.push(rule))
    }

    fn refine(self, change: impl FnOnce(&mut Rule)) -> Self {
        self.declare(|declared| change(declared.rules.last_mut().expect("a rule comes first")))
    }
}

impl Declare for Arg {
    fn declare(self, change: impl FnOnce(&mut Declared)) -> Self {
        let mut declared = self.get::<Declared>().cloned().unwrap_or_default();
        change(&mut declared);
        self.add(declared)
    }

    fn marks(self, kind: MarkKind) -> Self {
        let flag = self.help_heading("Marks").owner(Owner::Figure).affects(Affects::Figures);
        flag.names_cells().declare(|declared| declared.mark = Some(kind))
    }
}
