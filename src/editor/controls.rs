//! Which flags stand in sight as controls. All others are under "More options".
//!
//! A row only points at a flag: its kind, values and help come from the grammar.

use serde::Serialize;

use crate::MarkKind;
use crate::command::args::mark_flag;

/// The figure that the editor starts from, and the first of each puzzle.
pub(super) const FIRST_FIGURES: [&str; 2] = ["carpet 9", "queens --random"];

#[derive(Clone, Copy, Serialize)]
pub(super) struct Common {
    /// The command that shows it. Empty for those of the page, which every command shows.
    command: &'static str,
    flag: &'static str,
    /// The value that holds without the flag, and so is never written.
    usual: &'static str,
    /// Shown in an empty box.
    example: &'static str,
    /// Values to choose from, where the grammar allows others too.
    choices: &'static [&'static str],
    /// A switch without which it is refused.
    needs: &'static str,
}

const fn common(command: &'static str, flag: &'static str) -> Common {
    Common { command, flag, usual: "", example: "", choices: &[], needs: "" }
}

pub(super) const COMMON: [Common; 16] = [
    common("carpet", "n"),
    Common { example: "square, 3x15", ..common("carpet", "shape") },
    Common { usual: "snakes", ..common("carpet", "style") },
    Common { example: "4,5", ..common("carpet", "highlight") },
    common("carpet", "track"),
    common("carpet", "steps"),
    Common { usual: "8", ..common("queens", "size") },
    common("queens", "random"),
    Common { usual: "0", needs: "random", ..common("queens", "seed") },
    common("queens", "heat"),
    common("queens", "attacks"),
    common("", "preset"),
    Common { example: "85mm", ..common("", "width") },
    Common { usual: "light", choices: &["light", "dark", "print"], ..common("", "theme") },
    Common { usual: "en", ..common("", "lang") },
    common("", "title"),
];

/// One of the things that a board can show. They exclude each other.
#[derive(Serialize)]
pub(super) struct BoardView {
    /// What its words go by.
    name: &'static str,
    /// Empty for the best placement.
    flag: &'static str,
    value: Option<&'static str>,
    /// The flags that go when another view is chosen.
    companions: &'static [&'static str],
    /// The side of the largest board on which it can be drawn, to which a larger one shrinks.
    largest: Option<usize>,
}

const fn view(flag: &'static str, companions: &'static [&'static str]) -> BoardView {
    BoardView { name: flag, flag, value: None, companions, largest: None }
}

/// Where a command has the flags of several, it shows the first.
pub(super) const VIEWS: [BoardView; 8] = [
    BoardView { name: "best", ..view("", &[]) },
    BoardView { value: Some("none"), ..view("place", &["from", "masks"]) },
    BoardView { name: "empty", value: Some("none"), ..view("place", &[]) },
    BoardView { value: Some("3"), ..view("top", &["columns", "delay", "pages"]) },
    view("all", &["columns", "delay", "pages"]),
    view("unique", &["columns", "delay", "pages"]),
    BoardView { largest: Some(6), ..view("tree", &["steps", "search", "delay"]) },
    view("steps", &["search", "delay", "masks", "pages"]),
];

/// The flags that are refused on a board without weights, and those refused on an empty one. No
/// control should lead to a refusal, so it brings what is needed, or takes these away with it.
pub(super) const NEED_WEIGHTS: [&str; 4] = ["set", "heat", "minimize", "top"];
pub(super) const NEED_QUEENS: [&str; 3] = ["attacks", "minimize", "time-limit"];

/// Each tool that marks, with the long name of the flag that it writes.
pub(super) fn mark_tools() -> [(&'static str, String); 5] {
    let tools = [
        ("outline", MarkKind::Outline),
        ("shade", MarkKind::Shade),
        ("arrow", MarkKind::Arrow),
        ("brace", MarkKind::Brace),
        ("write", MarkKind::Writing),
    ];
    tools.map(|(tool, kind)| (tool, mark_flag(kind).trim_start_matches('-').into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::grammar;

    #[test]
    fn every_row_points_at_a_flag_of_its_command() {
        let grammars = grammar::all();
        let has = |command: &str, flag: &str| {
            let mut meant = grammars.iter().filter(|one| command.is_empty() || one.name == command);
            flag.is_empty() || meant.all(|one| one.flags.iter().any(|known| known.name == flag))
        };
        for row in COMMON {
            assert!(has(row.command, row.flag) && has(row.command, row.needs), "{}", row.flag);
        }
        for flag in NEED_WEIGHTS.into_iter().chain(NEED_QUEENS) {
            assert!(has("queens", flag), "{flag}");
        }
        for view in VIEWS {
            for flag in view.companions.iter().chain([&view.flag]) {
                assert!(has("queens", flag), "{flag}");
            }
        }
    }
}
