//! Kinds of font file that the DejaVu family lacks, made from its faces.

/// Where each table's record starts.
fn records(font: &[u8]) -> impl Iterator<Item = usize> + use<> {
    (0..usize::from(u16::from_be_bytes([font[4], font[5]]))).map(|index| 12 + 16 * index)
}

/// The font with one table swapped for another, whose tag must sort in the same place.
pub fn with_table(font: &[u8], old: &[u8; 4], new: &[u8; 4], table: &[u8]) -> Vec<u8> {
    let record = records(font).find(|&at| font[at..].starts_with(old)).unwrap();
    let [offset, length] = [font.len(), table.len()].map(|number| (number as u32).to_be_bytes());
    let mut file = [font, table].concat();
    file[record..][..16].copy_from_slice([*new, [0; 4], offset, length].as_flattened());
    file
}

/// The font with other rights of embedding.
pub fn with_fs_type(font: &[u8], flags: u16) -> Vec<u8> {
    let record = records(font).find(|&at| font[at..].starts_with(b"OS/2")).unwrap();
    let table = u32::from_be_bytes(*font[record + 8..].first_chunk().unwrap()) as usize;
    let mut file = font.to_vec();
    file[table + 8..][..2].copy_from_slice(&flags.to_be_bytes());
    file
}

/// The font with a weight axis that starts at Thin. Its outlines do not vary.
pub fn variable(font: &[u8]) -> Vec<u8> {
    let header = [1, 0, 16, 2, 1, 20, 0, 8].map(u16::to_be_bytes).concat();
    let range = [100 << 16, 100 << 16, 900 << 16, 256].map(u32::to_be_bytes).concat();
    with_table(font, b"gasp", b"fvar", &[&header[..], b"wght", &range].concat())
}

pub fn collection(fonts: &[&[u8]]) -> Vec<u8> {
    let mut file = [*b"ttcf", [0, 1, 0, 0], (fonts.len() as u32).to_be_bytes()].concat();
    file.resize(12 + 4 * fonts.len(), 0);
    for (index, font) in fonts.iter().enumerate() {
        let start = file.len();
        file[12 + 4 * index..][..4].copy_from_slice(&(start as u32).to_be_bytes());
        file.extend(*font);
        for record in records(font) {
            let offset = file[start + record + 8..].first_chunk_mut().unwrap();
            *offset = (u32::from_be_bytes(*offset) + start as u32).to_be_bytes();
        }
    }
    file
}

/// The font with PostScript outlines in place of its own. Each glyph is a box, of one of ten heights.
pub fn cff(font: &[u8]) -> Vec<u8> {
    let table = |tag: &[u8]| {
        let record = records(font).find(|&at| font[at..].starts_with(tag)).unwrap();
        (record, u32::from_be_bytes(*font[record + 8..].first_chunk().unwrap()) as usize)
    };
    let glyph_count = u16::from_be_bytes(*font[table(b"maxp").1 + 4..].first_chunk().unwrap());
    let mut file = with_table(font, b"FFTM", b"CFF ", &cff_table(glyph_count));
    file[..4].copy_from_slice(b"OTTO");
    // Readers prefer TrueType outlines, so those get a tag that means nothing.
    file[table(b"glyf").0..][..4].copy_from_slice(b"glyg");
    file
}

/// See Adobe's technical notes 5176 and 5177.
fn cff_table(glyph_count: u16) -> Vec<u8> {
    const MOVE: u8 = 21;
    const LINES: u8 = 6;
    const END: u8 = 14;
    let short = |number: i16| [&[28][..], &number.to_be_bytes()].concat();
    let index = |entries: &[Vec<u8>]| {
        let mut index = [&(entries.len() as u16).to_be_bytes()[..], &[4, 0, 0, 0, 1]].concat();
        let mut end = 1;
        for entry in entries {
            end += entry.len() as u32;
            index.extend(end.to_be_bytes());
        }
        [index, entries.concat()].concat()
    };
    let boxed = |glyph: u16| {
        let sides = [500, 600 + 100 * (glyph % 10) as i16, -500].map(short).concat();
        [short(100), short(0), vec![MOVE], sides, vec![LINES, END]].concat()
    };
    // The default is 1000 units to the em, and DejaVu has 2048.
    let scale = [30, 0xa0, 0x00, 0x48, 0x82, 0x81, 0x25, 0xff];
    let matrix = [&scale[..], &[139, 139], &scale, &[139, 139, 12, 7]].concat();
    let head = |outlines_at: usize| {
        let top = [matrix.clone(), short(outlines_at as i16), vec![17]].concat();
        [vec![1, 0, 4, 4], index(&[b"Boxes".into()]), index(&[top]), vec![0; 4]].concat()
    };
    let outlines: Vec<_> = (0..glyph_count).map(boxed).collect();
    [head(head(0).len()), index(&outlines)].concat()
}
