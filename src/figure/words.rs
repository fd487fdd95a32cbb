//! Numbers and lists in English.

/// With commas between thousands from five digits on, and a true minus sign.
pub(crate) fn number(value: impl TryInto<i128>) -> String {
    let value = value.try_into().unwrap_or(i128::MAX);
    let mut digits = value.unsigned_abs().to_string();
    if digits.len() > 4 {
        for at in (1..digits.len() - 2).rev().step_by(3) {
            digits.insert(at, ',');
        }
    }
    if value < 0 { format!("−{digits}") } else { digits }
}

/// "1 turn", "2 turns".
pub(crate) fn counted(count: impl TryInto<i128> + Copy, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        number(count),
        if count.try_into().is_ok_and(|n| n == 1) { "" } else { "s" }
    )
}

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let mut items: Vec<_> = items.take(most).collect();
    items.extend((more > 0).then(|| format!("{} more", number(more))));
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// "line 4", "lines 7, 9", or nothing.
pub(crate) fn lines(numbers: &[usize]) -> String {
    match numbers {
        [] => String::new(),
        [line] => format!("line {line}"),
        _ => {
            format!("lines {}", numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
        }
    }
}

/// Joins the parts that are not empty, ending each with a full stop.
pub(crate) fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    let ended = |part: String| if part.ends_with(['.', '?', '!']) { part } else { part + "." };
    parts.into_iter().filter(|part| !part.is_empty()).map(ended).collect::<Vec<_>>().join(" ")
}

/// A user's text without what XML forbids or a terminal would obey. Line breaks stay.
pub(crate) fn plain(text: &str) -> String {
    let hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let spaced =
        text.chars().map(|c| if matches!(c, '\t' | '\u{2028}' | '\u{2029}') { ' ' } else { c });
    spaced.filter(|&c| c == '\n' || !hidden(c)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_group_their_thousands() {
        let written = [0, 2056, 62_251, -125_250, 1_000_000].map(number);
        assert_eq!(written, ["0", "2056", "62,251", "−125,250", "1,000,000"]);
    }

    #[test]
    fn long_lists_are_cut() {
        let list = |count: u32| listed((0..count).map(|n| n.to_string()), 3);
        assert_eq!([1, 2, 3, 9].map(list), ["0", "0 and 1", "0, 1 and 2", "0, 1, 2 and 6 more"]);
    }
}
