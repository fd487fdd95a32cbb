//! Text as a judge reads it: runs of characters between spaces.

use std::ops::Range;

use super::{NumberError, is_space, parse_integer};

/// A run of characters between spaces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    /// The byte offset in the source's text.
    pub start: usize,
    /// From 1. LF, CRLF and a lone CR each end a line.
    pub line: usize,
}

impl Token<'_> {
    /// The token's bytes in the source's text, as `Source::error` takes them.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The value as a judge reads it; see [`parse_integer`].
    #[inline]
    pub fn integer(&self) -> Result<i64, NumberError> {
        parse_integer(self.text)
    }
}

/// A cursor over tokens. It allocates nothing, so a clone serves to look ahead or to come back.
#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    /// The next token, left in place.
    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// The byte offset at which the last token taken ends.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The line of the last token taken, also once there are no more.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the character at `offset` is a space, and its length in bytes.
    #[cold]
    fn unusual_character(&self, offset: usize) -> (bool, usize) {
        self.text[offset..].chars().next().map_or((true, 1), |c| (is_space(c), c.len_utf8()))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        let mut start = self.offset;
        let mut line = self.line;
        loop {
            match *bytes.get(start)? {
                b' ' | b'\t' => {}
                b'!'..=b'~' => break,
                b'\n' => line += 1,
                b'\r' => line += usize::from(bytes.get(start + 1) != Some(&b'\n')),
                _ => match self.unusual_character(start) {
                    (true, length) => start += length - 1,
                    (false, _) => break,
                },
            }
            start += 1;
        }
        let mut end = start;
        while let Some(byte) = bytes.get(end) {
            match byte {
                b'!'..=b'~' => end += 1,
                b' ' | b'\n' => break,
                _ => match self.unusual_character(end) {
                    (true, _) => break,
                    (false, length) => end += length,
                },
            }
        }
        self.offset = end;
        self.line = line;
        Some(Token { text: &self.text[start..end], start, line })
    }
}
