//! The values of the flags that put numbers on squares: `--values`, `--labels` and `--heat`.

use std::path::{Path, PathBuf};

use crate::{SquareLabels, SquareValues};

type Parsed<T> = Result<T, String>;

const LONGEST_NAME: usize = 100;

/// `SOURCE[=NAME]`.
#[derive(Clone, Debug)]
pub(crate) struct NamedValues {
    pub source: ValueSource,
    pub name: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueSource {
    File(PathBuf),
    Computed(SquareValues),
}

fn computed(source: &str) -> Option<SquareValues> {
    match source {
        "uses" => Some(SquareValues::Uses),
        "best" => Some(SquareValues::Best),
        "conflicts" => Some(SquareValues::Conflicts),
        _ => None,
    }
}

pub(crate) fn named_values(text: &str) -> Parsed<NamedValues> {
    let (source, name) =
        text.split_once('=').map_or((text, None), |(source, name)| (source, Some(name)));
    if source.is_empty() {
        return Err("give a file, uses, best or conflicts".into());
    }
    if name.is_some_and(|name| name.trim().is_empty() || name.chars().count() > LONGEST_NAME) {
        return Err(format!("after the =, give a name of up to {LONGEST_NAME} characters"));
    }
    let source =
        computed(source).map_or_else(|| ValueSource::File(source.into()), ValueSource::Computed);
    Ok(NamedValues { source, name: name.map(Into::into) })
}

/// The file of `SOURCE[=NAME]`, if it names one.
pub(crate) fn values_file(typed: &Path) -> Option<&Path> {
    let source = typed.to_str()?.split('=').next()?;
    computed(source).is_none().then(|| Path::new(source))
}

/// `r+c` or `r-c`, with a constant to add.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Diagonals {
    pub labels: SquareLabels,
    pub constant: i32,
}

pub(crate) fn diagonals(text: &str) -> Parsed<Diagonals> {
    let text = text.replace(' ', "").replace('−', "-");
    let sums = [("r+c", SquareLabels::RowPlusColumn), ("r-c", SquareLabels::RowMinusColumn)];
    let read = |(sum, labels)| {
        let constant = match text.strip_prefix(sum)? {
            "" => 0,
            signed if signed.starts_with(['+', '-']) => signed.parse().ok()?,
            _ => return None,
        };
        Some(Diagonals { labels, constant })
    };
    sums.into_iter()
        .find_map(read)
        .ok_or("give r+c or r-c, with any constant after it: r-c+7".into())
}

/// The ends of a scale, as in `-1..0.5`.
pub(crate) fn scale_ends(text: &str) -> Parsed<(f64, f64)> {
    let end = |text: &str| text.trim().parse().ok().filter(|end: &f64| end.is_finite());
    let ends = text.split_once("..").and_then(|(low, high)| end(low).zip(end(high)));
    ends.filter(|(low, high)| low < high).ok_or("give two numbers, the lesser first: 0..1".into())
}
