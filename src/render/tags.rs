//! A scene's words and resolution as TIFF tags, which are also Exif. The encoders write none, or only ASCII.
//!
//! Numbers are in the machine's byte order, as they are in a TIFF from the `tiff` crate.

use std::collections::BTreeMap;

use crate::scene::Scene;

const DOCUMENT_NAME: u16 = 269;
const DESCRIPTION: u16 = 270;
const X_RESOLUTION: u16 = 282;
const Y_RESOLUTION: u16 = 283;
const RESOLUTION_UNIT: u16 = 296;
const EXTRA_SAMPLES: u16 = 338;
const INCH: u16 = 2;
const STRAIGHT_ALPHA: u16 = 2;

/// Both texts must fit in one JPEG segment of 64 KiB.
const MAX_TEXT_BYTES: usize = 30_000;

/// A tag's number, type and count, and its value or the offset of its value.
type TagEntry = [u8; 12];

enum Value<'a> {
    Text(&'a str),
    Short(u16),
    Fraction(f64),
}

pub(super) fn exif(scene: &Scene) -> Vec<u8> {
    let order = if cfg!(target_endian = "little") { b"II" } else { b"MM" };
    let mut file = [&order[..], &42_u16.to_ne_bytes(), &[0; 4]].concat();
    append_directory(&mut file, BTreeMap::new(), values(scene));
    file
}

/// Gives the file a new directory, with its own tags and the scene's. `None` if it has none.
pub(super) fn add_to_tiff(file: &mut Vec<u8>, scene: &Scene) -> Option<()> {
    let start = u32::from_ne_bytes(*file.get(4..)?.first_chunk()?) as usize;
    let (count, entries) = file.get(start..)?.split_first_chunk()?;
    let entries: &[TagEntry] = entries.as_chunks().0.get(..u16::from_ne_bytes(*count).into())?;
    let entries = entries.iter().map(|entry| (u16::from_ne_bytes([entry[0], entry[1]]), *entry));
    let entries = entries.collect();
    let mut values = values(scene);
    if scene.background.is_none() {
        values.push((EXTRA_SAMPLES, Value::Short(STRAIGHT_ALPHA)));
    }
    append_directory(file, entries, values);
    Some(())
}

fn values(scene: &Scene) -> Vec<(u16, Value<'_>)> {
    vec![
        (DOCUMENT_NAME, Value::Text(&scene.title)),
        (DESCRIPTION, Value::Text(&scene.description)),
        (X_RESOLUTION, Value::Fraction(scene.resolution())),
        (Y_RESOLUTION, Value::Fraction(scene.resolution())),
        (RESOLUTION_UNIT, Value::Short(INCH)),
    ]
}

/// Appends the values and a directory of all tags, and points the header at it.
fn append_directory(
    file: &mut Vec<u8>,
    mut entries: BTreeMap<u16, TagEntry>,
    values: Vec<(u16, Value<'_>)>,
) {
    for (tag, value) in values {
        let (kind, count, bytes): (u16, _, _) = match value {
            Value::Text(text) => {
                let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
                (2, text.len() as u32 + 1, [text.as_bytes(), &[0]].concat())
            }
            Value::Short(number) => (3, 1, number.to_ne_bytes().to_vec()),
            Value::Fraction(number) => {
                (5, 1, [(number * 1000.0).round() as u32, 1000].map(u32::to_ne_bytes).concat())
            }
        };
        let mut entry = [0; 12];
        entry[..2].copy_from_slice(&tag.to_ne_bytes());
        entry[2..4].copy_from_slice(&kind.to_ne_bytes());
        entry[4..8].copy_from_slice(&count.to_ne_bytes());
        if bytes.len() <= 4 {
            entry[8..][..bytes.len()].copy_from_slice(&bytes);
        } else {
            entry[8..].copy_from_slice(&even_end(file));
            file.extend(bytes);
        }
        entries.insert(tag, entry);
    }
    let start = even_end(file);
    file[4..8].copy_from_slice(&start);
    file.extend((entries.len() as u16).to_ne_bytes());
    file.extend(entries.into_values().flatten());
    // No directory follows.
    file.extend([0; 4]);
}

/// Pads the file, since offsets must be even, and gives the offset of its end.
fn even_end(file: &mut Vec<u8>) -> [u8; 4] {
    file.resize(file.len().next_multiple_of(2), 0);
    (file.len() as u32).to_ne_bytes()
}
