//! Which face sets which characters: the user's, then the embedded, then the system's.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::catalogue::{CjkRegion, Likeness, Listing, installed, installed_for_chinese, stand_in};
use super::characters::{is_cjk, is_invisible, is_mark, is_shared_punctuation, steers_shaping};
use super::face::Face;
use crate::figure::cache::remembered;

/// Any face with this character can set Chinese.
const COMMON_CHINESE: char = '中';

/// The faces for text of one weight, best first.
pub(super) struct FontStack {
    /// The user's and the embedded ones.
    faces: Vec<Arc<Face>>,
    like: Likeness,
    is_chinese: bool,
    /// Called only for a character that `faces` lack, since listing the system's fonts is slow.
    pub system: fn() -> &'static [Arc<Listing>],
    /// A shorter list, which is asked first for Chinese, Japanese and Korean.
    pub system_for_chinese: fn() -> &'static [Arc<Listing>],
    stand_ins: Mutex<FxHashMap<Vec<char>, Option<Arc<Face>>>>,
}

impl FontStack {
    pub fn new(own: impl IntoIterator<Item = Arc<Face>>, bold: bool, language: &str) -> Self {
        let mut faces: Vec<_> = own.into_iter().collect();
        let serifs = faces.first().is_some_and(|face| face.has_serifs());
        // The embedded bold lacks some characters of the regular.
        faces.extend([bold, false].map(|bold| Face::embedded(bold).clone()));
        Self {
            faces,
            like: Likeness { bold, serifs, region: CjkRegion::of_language(language) },
            is_chinese: language.split('-').next() == Some("zh"),
            system: installed,
            system_for_chinese: installed_for_chinese,
            stand_ins: Mutex::default(),
        }
    }

    pub fn can_set(&self, character: char) -> bool {
        is_invisible(character) || self.face_with(&[character]).is_some()
    }

    /// Splits bytes of a line, which are in one script, where the face changes.
    pub fn pieces(&self, line: &str, bytes: Range<usize>) -> Vec<(Arc<Face>, Range<usize>)> {
        let mut pieces: Vec<(Arc<Face>, Range<usize>)> = Vec::new();
        let mut start = bytes.start;
        let mut visible = Vec::new();
        while let Some(base) = line[start..bytes.end].chars().next() {
            // A character goes into one face with its marks.
            let after = &line[start + base.len_utf8()..bytes.end];
            let end =
                bytes.end - after.trim_start_matches(|c| is_mark(c) || steers_shaping(c)).len();
            visible.clear();
            visible.extend(line[start..end].chars().filter(|&c| !is_invisible(c)));
            // A CJK face has a narrow space, which would set a number closer to the word before it.
            let follows_cjk = base == ' ' && line[..start].ends_with(is_cjk);
            let last = pieces.last().map(|(face, _)| face).filter(|_| !follows_cjk);
            let face = self
                .chinese_face(base, &line[..start], &line[end..])
                .or_else(|| self.face_after(last, &visible))
                .unwrap_or_else(|| Face::embedded(self.like.bold).clone());
            match pieces.last_mut() {
                Some((last, piece)) if Arc::ptr_eq(last, &face) => piece.end = end,
                _ => pieces.push((face, start..end)),
            }
            start = end;
        }
        pieces
    }

    /// In Chinese, punctuation comes from the face of the words, except an apostrophe in a Latin word.
    fn chinese_face(&self, character: char, before: &str, after: &str) -> Option<Arc<Face>> {
        if !self.is_chinese || character.is_ascii() || character.is_alphanumeric() {
            return None;
        }
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_apostrophe =
            character == '’' && before.ends_with(is_letter) && after.starts_with(is_letter);
        if is_apostrophe || !(is_shared_punctuation(character) || is_cjk(character)) {
            return None;
        }
        self.face_with(&[COMMON_CHINESE]).filter(|face| face.has(character))
    }

    /// The face for a character with its marks, or for a space if there are none.
    fn face_after(&self, last: Option<&Arc<Face>>, characters: &[char]) -> Option<Arc<Face>> {
        if characters.is_empty() {
            return last.into_iter().chain(&self.faces).find(|face| face.has(' ')).cloned();
        }
        // A word stays in the stand-in that it began in, so that its letters join.
        let known =
            self.faces.iter().chain(last).find(|face| characters.iter().all(|&c| face.has(c)));
        known
            .cloned()
            .or_else(|| self.face_with(characters))
            .or_else(|| self.face_with(&characters[..1]))
    }

    fn face_with(&self, characters: &[char]) -> Option<Arc<Face>> {
        let known = self.faces.iter().find(|face| characters.iter().all(|&c| face.has(c)));
        known.cloned().or_else(|| {
            remembered(&self.stand_ins, characters.to_vec(), |characters| {
                let among = |listings: fn() -> _| stand_in(listings(), characters, self.like);
                let is_chinese = characters.iter().any(|&character| is_cjk(character));
                let likely = is_chinese.then(|| among(self.system_for_chinese)).flatten();
                likely.or_else(|| among(self.system))
            })
        })
    }
}
