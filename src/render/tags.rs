//! TIFF's directory of tags, which is also Exif, with a scene's words and resolution.

use crate::scene::Scene;

const DOCUMENT_NAME: u16 = 269;
const DESCRIPTION: u16 = 270;
const X_RESOLUTION: u16 = 282;
const Y_RESOLUTION: u16 = 283;
const RESOLUTION_UNIT: u16 = 296;
const INCH: u16 = 2;

/// Both texts must fit in one JPEG segment of 64 KiB.
const MAX_TEXT_BYTES: usize = 30_000;

/// The byte order, TIFF's own number, and room for the directory's offset.
pub(super) const HEADER: [u8; 8] = *b"II\x2a\0\0\0\0\0";

pub(super) enum Value<'a> {
    Text(&'a str),
    Shorts(&'a [u16]),
    Longs(&'a [u32]),
    Fraction(f64),
}

pub(super) fn exif(scene: &Scene) -> Vec<u8> {
    let mut file = HEADER.to_vec();
    append_directory(&mut file, scene, Vec::new());
    file
}

/// Ends a file that starts with [`HEADER`] with the scene's tags and these, which are in order.
pub(super) fn append_directory<'a>(
    file: &mut Vec<u8>,
    scene: &'a Scene,
    mut tags: Vec<(u16, Value<'a>)>,
) {
    for tag in [
        (DOCUMENT_NAME, Value::Text(&scene.title)),
        (DESCRIPTION, Value::Text(&scene.description)),
        (X_RESOLUTION, Value::Fraction(scene.resolution())),
        (Y_RESOLUTION, Value::Fraction(scene.resolution())),
        (RESOLUTION_UNIT, Value::Shorts(&[INCH])),
    ] {
        tags.insert(tags.partition_point(|other| other.0 < tag.0), tag);
    }
    let mut directory = (tags.len() as u16).to_le_bytes().to_vec();
    for (tag, value) in tags {
        let (kind, count, mut bytes) = value.encoded();
        directory.extend([tag.to_le_bytes(), kind.to_le_bytes()].as_flattened());
        directory.extend((count as u32).to_le_bytes());
        // A short value stands in place of its offset.
        if bytes.len() <= 4 {
            bytes.resize(4, 0);
            directory.extend(bytes);
        } else {
            directory.extend(even_end(file));
            file.extend(bytes);
        }
    }
    let start = even_end(file);
    file[4..8].copy_from_slice(&start);
    file.extend(directory);
    // No directory follows.
    file.extend([0; 4]);
}

impl Value<'_> {
    /// TIFF's number for its type, how many it holds, and its bytes.
    fn encoded(&self) -> (u16, usize, Vec<u8>) {
        let longs = |numbers: &[u32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        match *self {
            Self::Text(text) => {
                let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
                (2, text.len() + 1, [text.as_bytes(), &[0]].concat())
            }
            Self::Shorts(all) => {
                (3, all.len(), all.iter().flat_map(|it| it.to_le_bytes()).collect())
            }
            Self::Longs(all) => (4, all.len(), longs(all)),
            Self::Fraction(number) => (5, 1, longs(&[(number * 1000.0).round() as u32, 1000])),
        }
    }
}

/// Pads the file, since offsets must be even, and gives the offset of its end.
fn even_end(file: &mut Vec<u8>) -> [u8; 4] {
    file.resize(file.len().next_multiple_of(2), 0);
    (file.len() as u32).to_le_bytes()
}
