//! A command's text to words and back, as a shell would read it.

use crate::Error;

pub(super) fn split(text: &str) -> Result<Vec<String>, Error> {
    shlex::split(&joined_lines(text)).ok_or_else(|| {
        Error::new("a quote is not closed, or a backslash ends the text")
            .with_hint("close it, as in a shell")
    })
}

/// Without the backslashes that continue a line, each of which `shlex` would take for a word.
fn joined_lines(text: &str) -> String {
    let mut joined = String::new();
    let mut quote = None;
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None | Some('"'), '\\') => {
                match chars.next() {
                    Some('\n') => {}
                    next => joined.extend([c].into_iter().chain(next)),
                }
                continue;
            }
            _ => {}
        }
        joined.push(c);
    }
    joined
}

/// Says where splitting drops text that was likely meant to stay.
pub(super) fn losses(text: &str) -> Vec<String> {
    let mut losses = Vec::new();
    let mut quote = None;
    let mut starts_word = true;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, '#') if starts_word => {
                let comment = text[at..].lines().next().unwrap_or_default();
                losses.push(format!(
                    "`{comment}` is dropped, as # starts a comment; put it in quotes to keep it"
                ));
                chars.find(|&(_, c)| c == '\n');
                continue;
            }
            (None | Some('"'), '\\') => {
                // Before anything that a shell would act on, a backslash is surely meant.
                let next = chars.next().map(|(_, next)| next);
                if let Some(next) = next.filter(|&next| quote.is_none() && is_inert(next)) {
                    losses.push(format!(
                        "the backslash before `{next}` is dropped; \
                         write a path with /, or put the word in single quotes"
                    ));
                }
            }
            _ => {}
        }
        starts_word = quote.is_none() && matches!(c, ' ' | '\t' | '\n');
    }
    losses.dedup();
    losses
}

fn is_inert(c: char) -> bool {
    c.is_alphanumeric() || "-_.,:/=+@%".contains(c)
}

/// The manifest's words never meet a shell, so those that a shell would act on are quoted afresh.
pub(super) fn join(words: &[impl AsRef<str>]) -> String {
    let quoted = |word: &str| {
        if !word.is_empty() && word.chars().all(is_inert) {
            word.into()
        } else {
            shlex::try_quote(word).map_or(word.into(), String::from)
        }
    };
    words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A command with more flags, which must stand before any `--`, and before a sheet's figures.
pub(super) fn with_flags(words: &[String], flags: impl IntoIterator<Item = String>) -> Vec<String> {
    let end = if words.first().is_some_and(|name| name == "sheet") {
        1
    } else {
        words.iter().position(|word| word == "--").unwrap_or(words.len())
    };
    words[..end].iter().cloned().chain(flags).chain(words[end..].iter().cloned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_is_lost_is_reported() {
        for kept in ["a '#1' \"b #2\" c#3 \\#4", r#"'a\b' "a\b" a\ b it\'s"#, "a \\\n b"] {
            assert_eq!(losses(kept), [""; 0], "{kept}");
        }
        assert!(losses("--title Case #1 --bare")[0].starts_with("`#1 --bare` is dropped"));
        assert!(losses(r"queens data\b.txt")[0].contains("before `b`"));
        assert_eq!(losses("a # it's\n# b").len(), 2);
    }
}
