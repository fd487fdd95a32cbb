//! The library's errors and warnings, with the flags that get past them.

use super::args::mark_flag;
use crate::console::report::Remark;
use crate::{Error, ErrorKind, Limit, MarkKind, Warning};

/// `marks` are the figure's marks as they were typed.
pub(crate) fn advised(error: Error, marks: &[(MarkKind, String)]) -> Error {
    let own = error.hint().unwrap_or_default();
    let hint = match error.kind() {
        ErrorKind::Mark { index } => {
            let Some((kind, typed)) = marks.get(index) else { return error };
            let place = typed.split('=').next().filter(|place| !error.message().starts_with(place));
            return error
                .about(format!("{} {}", mark_flag(*kind), place.unwrap_or_default()).trim_end());
        }
        ErrorKind::Crop => return error.about("--crop"),
        ErrorKind::Limit(Limit::Pixels { cell: 0, .. }) => {
            "use a smaller --width, draw a part with --crop, or write svg or pdf".into()
        }
        ErrorKind::Limit(Limit::Pixels { cell, .. }) => {
            format!("use --cell {cell}, draw a part with --crop, or write svg or pdf")
        }
        ErrorKind::Limit(Limit::Panels) => {
            "ask for fewer, with a shorter range, --case K, --top K or --steps LIST".into()
        }
        ErrorKind::Limit(Limit::Cells) => {
            "draw fewer panels at a time, or a part of each with --crop".into()
        }
        ErrorKind::Limit(Limit::Viewer) => "view a part with --crop, or write a png".into(),
        ErrorKind::Limit(Limit::Tikz) => "write a pdf, or draw a part with --crop".into(),
        ErrorKind::Limit(Limit::Length) => {
            "change --width, --height, --font-size or --dpi; a length needs its unit, as in 15cm"
                .into()
        }
        ErrorKind::Limit(Limit::Placements) => {
            "use --count, --top K on a board with weights, or --fix to narrow them down".into()
        }
        ErrorKind::Limit(Limit::Tree) => {
            "use --size 6 or less, --fix some queens, or take --steps instead".into()
        }
        ErrorKind::Limit(Limit::Steps) | ErrorKind::NoSuchStep => {
            format!("with --steps LIST, {own}")
        }
        ErrorKind::Transparency => format!("{own}, or drop --transparent"),
        ErrorKind::NeedsWeights => "name a file of weights, or use --random".into(),
        ErrorKind::NeedsValidCarpet => {
            "drop --steps, --track, --dominoes, --split and --snakes to see its faults".into()
        }
        ErrorKind::NeedsClassic => "drop --track, --dominoes and --split".into(),
        ErrorKind::Placement => "drop it from --place or --from".into(),
        ErrorKind::PlacementAsBoard => "draw it with `kilim queens --from FILE`".into(),
        ErrorKind::Unproven => "raise --time-limit".into(),
        _ => return error,
    };
    error.with_hint(hint)
}

/// Adds a remark for each warning, unless it is there already.
pub(crate) fn gather(warnings: impl IntoIterator<Item = Warning>, remarks: &mut Vec<Remark>) {
    for warning in warnings {
        let remark = match &warning {
            Warning::DetailDropped { width, height, cell, without_crowns, .. } => {
                let sizes = [("--width", width), ("--height", height), ("--cell", cell)];
                let flags =
                    sizes.map(|(flag, length)| length.map(|length| format!("{flag} {length}")));
                let flags = flags.into_iter().flatten().collect::<Vec<_>>().join(" ");
                let way_out = if flags.is_empty() { "drawing fewer panels" } else { &flags };
                let given = sizes.into_iter().find(|(_, length)| length.is_some());
                let lesser = given.zip(*without_crowns).map(|((flag, _), length)| {
                    format!(" ({flag} {length} does so without crowns)")
                });
                let lesser = lesser.unwrap_or_default();
                Remark::Note(format!("{warning}; {way_out} or --crop brings them back{lesser}"))
            }
            Warning::HeightUnused { .. } => {
                Remark::Note(format!("{warning}; for a taller figure, set a larger --width"))
            }
            Warning::SmallText { .. } => Remark::Warning(format!(
                "{warning}; make the figure or --font-size larger, or draw less with --hide, --crop or fewer panels"
            )),
            Warning::TypeShrunk { .. } => Remark::Warning(format!(
                "{warning}; make the figure larger, or draw less with --hide, --crop or fewer panels"
            )),
            Warning::TintRepeated => {
                Remark::Warning(format!("{warning}; point at some of the places with --mark"))
            }
            Warning::MissingGlyphs(_) => Remark::Warning(format!(
                "{warning}; name one that does with --font-family, or --font for the title"
            )),
            Warning::Unproven { .. } => {
                Remark::Warning(format!("{warning}; --time-limit gives it longer"))
            }
            Warning::FormulaAsTyped { .. } => {
                Remark::Warning(format!(r"{warning}; mend it, or write \$ for a dollar sign"))
            }
            Warning::FontOutlined { .. } => Remark::Note(format!(
                "{warning}; for text that can be searched, name another with --font-family"
            )),
            Warning::DelayRaised { .. } => Remark::Note(warning.to_string()),
        };
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
}
