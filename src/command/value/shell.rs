//! Text to words and back, as a shell reads it and as a person quotes it. No shell is ever run.

use crate::Error;

/// What a text holds.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Split {
    pub words: Vec<String>,
    /// Each with the number of the descriptor that it feeds.
    pub here_documents: Vec<(u32, String)>,
    /// Where splitting drops text that was likely meant to stay.
    pub losses: Vec<String>,
}

/// A line break parts two words, unless a here-document waits for it.
pub(crate) fn split(text: &str) -> Result<Split, Error> {
    let mut split = Split::default();
    // What `shlex` gets: it knows neither continued lines nor here-documents.
    let mut plain = String::new();
    let mut waiting = Vec::new();
    let mut quote = None;
    let mut starts_word = true;
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let opening = if starts_word { here_document_opening(rest) } else { None };
        if let Some((descriptor, end, after)) = opening {
            waiting.push((descriptor, end));
            rest = after;
            continue;
        }
        let mut length = c.len_utf8();
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, '\n') if !waiting.is_empty() => break,
            (None, '#') if starts_word => {
                let comment = rest.lines().next().unwrap_or_default();
                split.losses.push(format!(
                    "`{comment}` is dropped, as # starts a comment; put it in quotes to keep it"
                ));
                rest = &rest[comment.len()..];
                continue;
            }
            (None | Some('"'), '\\') if rest.starts_with("\\\n") => {
                rest = &rest[2..];
                continue;
            }
            (None | Some('"'), '\\') => {
                let next = rest[1..].chars().next();
                length += next.map_or(0, char::len_utf8);
                // Before anything that a shell would act on, a backslash is surely meant.
                if let Some(next) = next.filter(|&next| quote.is_none() && is_inert(next)) {
                    split.losses.push(format!(
                        "the backslash before `{next}` is dropped; \
                         write a path with /, or put the word in single quotes"
                    ));
                }
            }
            _ => {}
        }
        plain.push_str(&rest[..length]);
        rest = &rest[length..];
        starts_word = quote.is_none() && matches!(c, ' ' | '\t' | '\n');
    }
    split.losses.dedup();
    split.words = shlex::split(&plain).ok_or_else(|| {
        Error::new("a quote is not closed, or a backslash ends the text")
            .with_hint("close it, as in a shell")
    })?;
    split.here_documents = bodies(&waiting, rest)?;
    Ok(split)
}

/// The descriptor and the last word of a `3<<'END'` that starts the text, and what follows it.
pub(crate) fn here_document_opening(text: &str) -> Option<(u32, &str, &str)> {
    let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let descriptor = text[..text.len() - unnumbered.len()].parse().unwrap_or(0);
    let after = unnumbered.strip_prefix("<<")?.trim_start_matches(' ');
    let (word, after) = after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
    let end = word.trim_matches(['\'', '"']);
    let is_name = !end.is_empty() && end.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some((descriptor, end, after))
}

/// `text` starts with the line break that ends the command.
fn bodies(openings: &[(u32, &str)], text: &str) -> Result<Vec<(u32, String)>, Error> {
    let mut lines = text.lines().skip(1);
    let mut bodies = Vec::new();
    for &(descriptor, end) in openings {
        let mut body = String::new();
        loop {
            match lines.next() {
                Some(line) if line == end => break,
                Some(line) => body.extend([line, "\n"]),
                None => {
                    return Err(Error::new(format!("the text after <<{end} never ends"))
                        .with_hint(format!("close it with a line that holds only {end}")));
                }
            }
        }
        bodies.push((descriptor, body));
    }
    match lines.find(|line| !line.trim().is_empty()) {
        Some(line) => Err(Error::new(format!("`{line}` stands after the command's end"))
            .with_hint("give one command at a time")),
        None => Ok(bodies),
    }
}

fn is_inert(c: char) -> bool {
    c.is_alphanumeric() || "-_.,:/=+@%".contains(c)
}

fn quoted(word: &str) -> String {
    if let Some((flag, value)) = word.split_once('=')
        && flag.starts_with("--")
        && flag.chars().all(is_inert)
    {
        return format!("{flag}={}", quoted_whole(value));
    }
    quoted_whole(word)
}

fn quoted_whole(word: &str) -> String {
    // zsh takes `=name` for the path of a program.
    if !word.is_empty() && word.chars().all(is_inert) && !word.starts_with('=') {
        word.into()
    } else if word.contains('\'') && !word.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

pub(crate) fn join(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// What follows a command's words, so that it reads these texts from these descriptors.
pub(crate) fn here_documents<'a>(texts: impl IntoIterator<Item = (u32, &'a str)>) -> String {
    let mut openings = String::new();
    let mut bodies = String::new();
    for (descriptor, text) in texts {
        let mut end = String::from("END");
        while text.lines().any(|line| line == end) {
            end.push('_');
        }
        let number = if descriptor == 0 { String::new() } else { descriptor.to_string() };
        openings += &format!(" {number}<<'{end}'");
        for line in text.trim_end_matches(['\r', '\n']).lines().chain([end.as_str()]) {
            bodies.extend(["\n", line]);
        }
    }
    openings + &bodies
}

#[cfg(test)]
mod tests {
    use super::*;

    fn losses(text: &str) -> Vec<String> {
        split(text).unwrap().losses
    }

    #[test]
    fn only_text_that_is_lost_is_reported() {
        for kept in ["a '#1' \"b #2\" c#3 \\#4", r#"'a\b' "a\b" a\ b it\'s"#, "a \\\n b"] {
            assert_eq!(losses(kept), [""; 0], "{kept}");
        }
        assert!(losses("--title Case #1 --bare")[0].starts_with("`#1 --bare` is dropped"));
        assert!(losses(r"queens data\b.txt")[0].contains("before `b`"));
        assert_eq!(losses("a # it's\n# b").len(), 2);
    }

    #[test]
    fn words_are_quoted_as_a_person_would() {
        let words = [r"The $\frac{N}{2} = H^2$ cells", "it's", "d5=99", "", "$f'$", "八皇后"];
        let line = r#"'The $\frac{N}{2} = H^2$ cells' "it's" d5=99 '' '$f'\''$' 八皇后"#;
        assert_eq!(join(&words), line);
        assert_eq!(join(&["--title=-1 + 2"]), "--title='-1 + 2'");
    }

    #[test]
    fn here_documents_read_back() {
        let texts = [(0, "1 2\nEND\n"), (3, "# it's\n\nx\n")];
        let read = split(&format!("a - '<<b'{}\n", here_documents(texts))).unwrap();
        assert_eq!(read.words, ["a", "-", "<<b"]);
        assert_eq!(read.here_documents, texts.map(|(number, text)| (number, text.to_owned())));
        assert!(split("a <<END\n1").unwrap_err().message().contains("never ends"));
    }
}
