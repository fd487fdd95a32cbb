//! Accented letters for a font that has only the letters and the accents, as TeX's fonts do.

use unicode_normalization::char::decompose_canonical;

/// Each combining mark, with the accent that has a width of its own.
const ACCENTS: [(char, char); 12] = [
    ('\u{300}', 'ˋ'),
    ('\u{301}', 'ˊ'),
    ('\u{302}', 'ˆ'),
    ('\u{303}', '˜'),
    ('\u{304}', 'ˉ'),
    ('\u{306}', '˘'),
    ('\u{307}', '˙'),
    ('\u{308}', '¨'),
    ('\u{30a}', '˚'),
    ('\u{30b}', '˝'),
    ('\u{30c}', 'ˇ'),
    ('\u{327}', CEDILLA),
];
pub(super) const CEDILLA: char = '¸';

/// The letter and the accent of a character such as é.
pub(super) fn letter_and_accent(character: char) -> Option<[char; 2]> {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let [letter, mark] = parts[..] else { return None };
    let accent = ACCENTS.iter().find(|known| known.0 == mark)?.1;
    Some([if letter == 'i' { 'ı' } else { letter }, accent])
}
