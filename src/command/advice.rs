//! The library's errors and warnings, with the flags that get past them.

use super::args::declare::Data;
use super::remark::Remark;
use super::rules::{any_of, needing, takes};
use super::value::{Argument, Command};
use crate::{Error, ErrorKind, Limit, Warning};

/// Those of the ways out whose flags the command takes, as `a, b or c`.
fn offered(command: &Command, ways: &[&str]) -> String {
    let is_open = |way: &&str| {
        let mut flags = way.split(' ').filter_map(|word| word.strip_prefix("--"));
        flags.all(|flag| takes(command, flag))
    };
    any_of(&Vec::from_iter(ways.iter().copied().filter(is_open)))
}

/// Gives an error of the library the way out, and the flags to blame, in this command's terms.
pub(crate) fn advised(error: Error, command: &Command) -> Error {
    let error = blamed(error, command);
    let own = error.hint().unwrap_or_default();
    let offer = |ways: &[&str]| offered(command, ways);
    let given = |data: Data| {
        let flags: Vec<_> = needing(command, data).map(|it| it.flag.spelling()).collect();
        flags.join(" and ")
    };
    let crop = "draw a part with --crop";
    let hint = match error.kind() {
        ErrorKind::Mark { index } => {
            let Some(mark) = command.marks().nth(index) else { return error };
            let place =
                mark.text().split('=').next().filter(|place| !error.message().starts_with(place));
            let subject = format!("{} {}", mark.flag.spelling(), place.unwrap_or_default());
            return error.about(subject.trim_end());
        }
        ErrorKind::Crop => return error.about("--crop"),
        ErrorKind::Limit(Limit::Pixels { cell: 0, .. }) => {
            offer(&["use a smaller --width", crop, "write svg or pdf"])
        }
        ErrorKind::Limit(Limit::Pixels { cell, .. }) => {
            offer(&[&format!("use --cell {cell}"), crop, "write svg or pdf"])
        }
        ErrorKind::Limit(Limit::Panels) => {
            let ways = ["a shorter range", "--case K", "--top K", "--steps LIST"];
            format!("ask for fewer, with {}", offer(&ways))
        }
        ErrorKind::Limit(Limit::Cells) => offer(&["draw fewer panels at a time", crop]),
        ErrorKind::Limit(Limit::Viewer) => offer(&["view a part with --crop", "write a png"]),
        ErrorKind::Limit(Limit::Motion) => {
            offer(&["write a gif", "show fewer with --steps LIST", crop])
        }
        ErrorKind::Limit(Limit::Tikz) => offer(&["write a pdf", crop]),
        ErrorKind::Limit(Limit::Length) => {
            "change --width, --height, --font-size or --dpi; a length needs its unit, as in 15cm"
                .into()
        }
        ErrorKind::Limit(Limit::Placements) => {
            "use --count instead, --top K on a board with weights, or --fix to narrow them down"
                .into()
        }
        ErrorKind::Limit(Limit::Tree) => offer(&[
            "show its first steps with --steps 1..100",
            "use a smaller board",
            "--fix some queens",
        ]),
        ErrorKind::Limit(Limit::Steps) | ErrorKind::NoSuchStep => {
            format!("with --steps LIST, {own}")
        }
        ErrorKind::Transparency => format!("{own}, or drop --transparent"),
        ErrorKind::NeedsWeights => "name a file of weights, or use --random".into(),
        ErrorKind::NeedsValidCarpet if !given(Data::ValidCarpet).is_empty() => {
            format!("drop {} to see its faults", given(Data::ValidCarpet))
        }
        ErrorKind::NeedsClassic if !given(Data::ClassicCarpet).is_empty() => {
            format!("drop {}", given(Data::ClassicCarpet))
        }
        ErrorKind::Placement if command.has("place") => "drop it from --place".into(),
        ErrorKind::PlacementAsBoard => "draw it with `kilim queens --from FILE`".into(),
        ErrorKind::Origin => "add --origin 0, or write _ or -1 where there is no queen".into(),
        ErrorKind::Unproven => "raise --time-limit".into(),
        _ => return error,
    };
    error.with_hint(hint)
}

/// The library knows no flag, so the kind of its error says which to blame.
fn blamed(error: Error, command: &Command) -> Error {
    let for_data = |data: Data| needing(command, data).map(Argument::condition).collect();
    let named = |flags: &[&str]| flags.iter().map(|&flag| flag.to_owned()).collect();
    let flags: Vec<String> = match error.kind() {
        _ if !error.blamed().is_empty() => return error,
        ErrorKind::Mark { index } => {
            Vec::from_iter(command.marks().nth(index).map(Argument::condition))
        }
        ErrorKind::Crop => named(&["crop"]),
        ErrorKind::Transparency => named(&["transparent"]),
        ErrorKind::NoSuchStep => named(&["steps"]),
        ErrorKind::Placement => named(&["place", "from", "fix", "block"]),
        ErrorKind::NeedsWeights => for_data(Data::Weights),
        ErrorKind::NeedsValidCarpet => {
            [for_data(Data::ValidCarpet), named(&["crop=odd", "crop=even"])].concat()
        }
        ErrorKind::NeedsClassic => {
            [for_data(Data::ClassicCarpet), named(&["shape", "crop=odd", "crop=even"])].concat()
        }
        ErrorKind::Limit(Limit::Pixels { .. } | Limit::Length | Limit::Tikz) => {
            for_data(Data::RoomForPixels)
        }
        ErrorKind::Limit(_) => for_data(Data::RoomForPanels),
        _ => return error,
    };
    error.blaming(flags)
}

/// Adds a remark for each warning, unless it is there already.
pub(crate) fn gather(
    warnings: impl IntoIterator<Item = Warning>,
    command: &Command,
    remarks: &mut Vec<Remark>,
) {
    let less = || offered(command, &["--hide", "--crop", "fewer panels"]);
    for warning in warnings {
        let note = |advice: &str| Remark::Note(format!("{warning}; {advice}"));
        let warn = |advice: &str| Remark::Warning(format!("{warning}; {advice}"));
        let remark = match &warning {
            Warning::DetailDropped { width, height, cell, without_crowns, .. } => {
                let sizes = [("--width", width), ("--height", height), ("--cell", cell)];
                let given =
                    sizes.iter().filter_map(|(flag, length)| Some((flag, length.as_ref()?)));
                let flags = given.clone().map(|(flag, length)| format!("{flag} {length}"));
                let flags = Vec::from_iter(flags).join(" ");
                let way_out = if flags.is_empty() { "drawing fewer panels" } else { &flags };
                let lesser = given.zip(without_crowns).map(|((flag, _), length)| {
                    format!(" ({flag} {length} does so without crowns)")
                });
                let way_out = offered(command, &[way_out, "--crop"]);
                note(&format!("{way_out} brings them back{}", String::from_iter(lesser)))
            }
            Warning::HeightUnused { .. } => note("for a taller figure, set a larger --width"),
            Warning::TooTall { .. } => {
                note("set a larger --width, or show fewer steps with --steps")
            }
            Warning::SmallText { .. } => warn(&format!(
                "make the figure or --font-size larger, or draw less with {}",
                less()
            )),
            Warning::TypeShrunk { .. } => {
                warn(&format!("make the figure larger, or draw less with {}", less()))
            }
            Warning::TintRepeated => warn("point at some of the places with --mark"),
            Warning::MissingGlyphs(_) => {
                warn("name one that does with --font-family, or --font for the title")
            }
            Warning::Unproven { .. } => warn("--time-limit gives it longer"),
            Warning::FormulaAsTyped { .. } => warn(r"mend it, or write \$ for a dollar sign"),
            Warning::FontOutlined { .. } => {
                note("for text that can be searched, name another with --font-family")
            }
            Warning::DelayRaised { .. } => Remark::Note(warning.to_string()),
        };
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
}
