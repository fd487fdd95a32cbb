//! PDF, JPEG, WebP and TIFF, read back by other programs' code.

use std::collections::HashMap;
use std::io::Cursor;

use hayro_syntax::Pdf;
use hayro_syntax::content::ops::TypedInstruction;
use hayro_syntax::object::{Dict, Object, Stream};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage, RgbaImage};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use crate::support::font_files::{cff, collection, variable, with_table};
use crate::support::samples::worst_of_blocks;
use crate::support::sandbox::Sandbox;

/// Each text object of the first page from left to right, through its fonts' ToUnicode maps.
pub fn texts(pdf: Vec<u8>) -> Vec<String> {
    let pdf = Pdf::new(pdf).unwrap();
    let page = &pdf.pages()[0];
    let mut texts = Vec::new();
    let mut text = String::new();
    let mut map = HashMap::new();
    let mut operations = page.typed_operations();
    while let Some(operation) = operations.next() {
        match operation {
            TypedInstruction::TextFont(font) => {
                map = to_unicode(&page.resources().get_font(font.0).unwrap())
            }
            TypedInstruction::ShowTexts(shown) => {
                for object in shown.0.iter::<Object<'_>>() {
                    let Object::String(codes) = object else { continue };
                    let codes = codes.as_bytes().as_chunks().0.iter();
                    text.extend(codes.map(|&code| map[&u16::from_be_bytes(code)].as_str()));
                }
            }
            TypedInstruction::EndText(_) => texts.push(std::mem::take(&mut text)),
            _ => {}
        }
    }
    texts
}

fn to_unicode(font: &Dict<'_>) -> HashMap<u16, String> {
    let map = font.get::<Stream<'_>>(b"ToUnicode").unwrap().decoded().unwrap().into_owned();
    let map = String::from_utf8(map).unwrap();
    let hex = |digits: &str| u16::from_str_radix(digits, 16).unwrap();
    let pair = |line: &str| {
        let (code, units) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
        let units: Vec<_> = (0..units.len()).step_by(4).map(|at| hex(&units[at..at + 4])).collect();
        Some((hex(code), String::from_utf16(&units).unwrap()))
    };
    map.split_once("beginbfchar").unwrap().1.lines().filter_map(pair).collect()
}

fn bitmap(sandbox: &Sandbox, name: &str) -> DynamicImage {
    if !name.ends_with(".tiff") {
        return image::open(sandbox.path(name)).unwrap();
    }
    let mut decoder = Decoder::new(Cursor::new(sandbox.read(name))).unwrap();
    let (width, height) = decoder.dimensions().unwrap();
    let DecodingResult::U8(samples) = decoder.read_image().unwrap() else { panic!("not 8 bits") };
    match decoder.colortype().unwrap() {
        tiff::ColorType::RGB(8) => RgbImage::from_raw(width, height, samples).unwrap().into(),
        tiff::ColorType::RGBA(8) => RgbaImage::from_raw(width, height, samples).unwrap().into(),
        other => panic!("{other:?}"),
    }
}

fn holds(file: &[u8], text: &str) -> bool {
    file.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn pdf_text_copies_out_as_it_was_written() {
    let sandbox = Sandbox::new();
    let pdf = |title: &str| sandbox.ok(&format!("carpet 9 --title '{title}' --format pdf")).bytes;
    let found = texts(pdf("An office (a\\b)\u{a0}of\u{2060} fish"));
    for text in ["An office (a\\b) of fish", "9"] {
        assert!(found.contains(&text.into()), "{text}: {found:?}");
    }
    let from_the_right = "שלום سلام";
    assert!(texts(pdf(from_the_right)).contains(&from_the_right.chars().rev().collect()));
}

#[test]
fn pdf_fonts_are_small_named_and_the_same_on_every_run() {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| sandbox.ok("carpet 9 --format pdf").bytes);
    assert!(first == second && first.len() < 50_000 && first.starts_with(b"%PDF-1.5"));
    assert!(holds(&first, "+DejaVuSans-Bold") && holds(&first, "/FontFile2"));
}

#[test]
fn every_kind_of_font_file_is_embedded_or_else_outlined() {
    let sandbox = Sandbox::new();
    let serif = dejavu::serif::regular();
    for (font, name) in [
        (collection(&[serif, dejavu::serif::bold()]), Some("+DejaVuSerif")),
        (variable(serif), Some("+DejaVuSerif-Bold")),
        (with_table(serif, b"post", b"post", &[0]), None),
    ] {
        sandbox.write("font.ttf", font);
        let line = "carpet 5 --title Serifs --font font.ttf";
        let pdf = sandbox.ok(&format!("{line} --format pdf")).bytes;
        assert_eq!(holds(&pdf, name.unwrap_or("+DejaVuSerif")), name.is_some(), "{name:?}");
        assert_eq!(texts(pdf).contains(&"Serifs".into()), name.is_some(), "{name:?}");
    }
}

#[test]
fn a_cff_font_is_embedded_as_its_bare_table() {
    let sandbox = Sandbox::new();
    sandbox.write("font.otf", cff(dejavu::serif::regular()));
    let pdf = sandbox.ok("carpet 5 --title Boxes --font font.otf --format pdf").bytes;
    for sign in ["+DejaVuSerif", "/CIDFontType0", "/FontFile3", "/CIDFontType0C"] {
        assert!(holds(&pdf, sign), "{sign}");
    }
    assert!(texts(pdf).contains(&"Boxes".into()));
}

#[test]
fn a_grid_holds_each_cells_snake() {
    let sandbox = Sandbox::new();
    let rows_of = |grid: &str| -> Vec<Vec<u64>> {
        let row = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        grid.lines().map(row).collect()
    };
    let both = sandbox.ok("carpet 4 11 --format grid").out;
    let grids: Vec<_> = both.split("\n\n").collect();
    assert_eq!(grids.len(), 2);
    for (grid, record) in grids.into_iter().zip(sandbox.json("carpet 4 11")) {
        let number = |value: &serde_json::Value| value.as_u64().unwrap() as usize;
        let mut expected = vec![vec![0; number(&record["width"])]; number(&record["height"])];
        for snake in record["snakes"].as_array().unwrap() {
            for cell in snake["cells"].as_array().unwrap() {
                expected[number(&cell[0]) - 1][number(&cell[1]) - 1] =
                    snake["length"].as_u64().unwrap();
            }
        }
        assert_eq!(rows_of(grid), expected);
        assert_eq!(
            sandbox.pipe(grid, "carpet --from - --format grid").exits(0).out.trim_end(),
            grid.trim_end()
        );
    }
    let third_step = sandbox.ok("carpet 4 --steps 3 --format grid").out;
    assert!(third_step.contains('3') && !third_step.contains('4'), "{third_step}");
}

#[test]
fn the_bitmaps_show_the_png_and_store_its_words() {
    let sandbox = Sandbox::new();
    for (name, flag, tolerance) in [
        ("f.jpg", "", 2),
        ("f.webp", "", 0),
        ("f.tiff", "", 0),
        ("f.webp", "--transparent", 0),
        ("f.tiff", "--transparent", 0),
    ] {
        sandbox.ok(&format!("carpet 9 {flag} -o {name} -o f.png"));
        let [ours, png] = [name, "f.png"].map(|name| bitmap(&sandbox, name));
        assert_eq!(ours.color().has_alpha(), !flag.is_empty(), "{name}");
        let [ours, png] = [ours, png].map(RgbaImage::from);
        assert!(
            if tolerance == 0 { ours == png } else { worst_of_blocks(8, &ours, &png) <= tolerance },
            "{name}"
        );
        assert!(holds(&sandbox.read(name), "holds 9 snakes with 14 turns"), "{name}");
    }
}

#[test]
fn a_jpeg_of_any_size_has_each_block_in_its_place() {
    let sandbox = Sandbox::new();
    for figure in ["1 --cell 5", "2 --cell 23", "3 --cell 32", "9 --cell 13", "40 --cell 9"] {
        sandbox.ok(&format!("carpet {figure} --bare -o f.jpg -o f.png"));
        let [ours, png] = ["f.jpg", "f.png"].map(|name| RgbaImage::from(bitmap(&sandbox, name)));
        let worst = ours.iter().zip(png.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(ours.dimensions() == png.dimensions() && worst < Some(40), "{figure}: {worst:?}");
    }
}

#[test]
fn jpeg_and_tiff_store_the_resolution() {
    let sandbox = Sandbox::new();
    sandbox.ok("carpet 3 --width 2in --dpi 250 -o f.jpg -o f.tiff");
    let jpeg = sandbox.read("f.jpg");
    assert_eq!(&jpeg[6..18], b"JFIF\0\x01\x02\x01\0\xfa\0\xfa");
    let reader = ImageReader::new(Cursor::new(jpeg)).with_guessed_format().unwrap();
    let exif = reader.into_decoder().unwrap().exif_metadata().unwrap().unwrap();
    for file in [exif, sandbox.read("f.tiff")] {
        let long = |at: usize| u32::from_ne_bytes(*file[at..].first_chunk().unwrap()) as usize;
        let short = |at: usize| u16::from_ne_bytes([file[at], file[at + 1]]);
        let mut entries = (0..usize::from(short(long(4)))).map(|index| long(4) + 2 + 12 * index);
        let [x, y, unit] =
            [282, 283, 296].map(|tag| entries.find(|&at| short(at) == tag).unwrap() + 8);
        assert_eq!([x, y].map(|at| long(long(at)) / long(long(at) + 4)), [250, 250]);
        assert_eq!(short(unit), 2, "inches");
    }
}

#[test]
fn a_tiff_for_a_journal_is_small_and_in_strips() {
    let sandbox = Sandbox::new();
    sandbox.ok("carpet 9 --width 19cm -o f.tiff -o f.png");
    let file = sandbox.read("f.tiff");
    assert!(file.len() < 600_000, "{}", file.len());
    let mut decoder = Decoder::new(Cursor::new(file)).unwrap();
    assert_eq!(decoder.get_tag_u32(Tag::Compression).unwrap(), 5, "LZW");
    assert!(decoder.strip_count().unwrap() > 1);
    assert!(bitmap(&sandbox, "f.tiff").into_rgba8() == bitmap(&sandbox, "f.png").into_rgba8());
}

#[test]
fn the_resolution_is_never_under_what_was_asked() {
    let sandbox = Sandbox::new();
    let png_resolution = || {
        let reader = png::Decoder::new(Cursor::new(sandbox.read("f.png"))).read_info().unwrap();
        f64::from(reader.info().pixel_dims.unwrap().xppu) * 0.0254
    };
    for size in ["--width 84mm", "--width 89mm", "--width 2in", "--height 42mm", "--cell 20"] {
        sandbox.ok(&format!("carpet 3 {size} --dpi 300 -o f.tiff -o f.png"));
        let mut decoder = Decoder::new(Cursor::new(sandbox.read("f.tiff"))).unwrap();
        let fraction = decoder.get_tag_u32_vec(Tag::XResolution).unwrap();
        for stored in [f64::from(fraction[0]) / f64::from(fraction[1]), png_resolution()] {
            assert!((300.0..301.0).contains(&stored), "{size}: {stored}");
        }
    }
    sandbox.ok("carpet 3 -o f.png");
    assert!((96.0..96.05).contains(&png_resolution()));
}

#[test]
fn each_bitmap_has_its_limits() {
    let sandbox = Sandbox::new();
    sandbox.refuses("carpet 2 --bare --cell 6000 -o f.webp", "16383 px a side");
    sandbox.refuses("carpet 9 --cell 2500 -o f.tiff", "250000000 pixels");
    sandbox.refuses("carpet 9 --cell 1500 -o f.jpg", "64000000 pixels");
    sandbox.run("carpet 9 --transparent -o f.jpg").exits(2);
    assert!(!sandbox.path("f.jpg").exists());
}

#[test]
fn an_error_gives_the_system_s_error_as_its_source() {
    use std::error::Error as _;
    use std::io;

    let sandbox = Sandbox::new();
    let figure = kilim::Figure::carpet(kilim::carpet::Carpet::classic(3).unwrap());
    let full_buffer = &mut [0_u8; 8][..];
    for (error, kind) in [
        (kilim::Font::open(sandbox.path("none.ttf")).err(), io::ErrorKind::NotFound),
        (kilim::save(&figure, sandbox.path("board.txt/a.svg")).err(), io::ErrorKind::NotADirectory),
        (kilim::write(&figure, kilim::Format::Svg, full_buffer).err(), io::ErrorKind::WriteZero),
    ] {
        let error = error.unwrap();
        let beneath = error.source().and_then(|source| source.downcast_ref::<io::Error>());
        assert_eq!(beneath.map(io::Error::kind), Some(kind), "{error}");
    }
}

#[test]
fn a_font_that_forbids_embedding_is_drawn_as_outlines_with_a_note() {
    let sandbox = Sandbox::new();
    for (fs_type, is_embedded) in
        [(0x0002, false), (0x0100, false), (0x0200, false), (0x000a, true)]
    {
        sandbox.write(
            "font.ttf",
            crate::support::font_files::with_fs_type(dejavu::serif::regular(), fs_type),
        );
        let line = "carpet 5 --title Serifs --font font.ttf";
        let pdf = sandbox.ok(&format!("{line} --format pdf"));
        assert_eq!(pdf.out.contains("+DejaVuSerif"), is_embedded, "{fs_type}");
        assert_eq!(pdf.err.contains("note: the font `DejaVu Serif` forbids"), !is_embedded);
        assert_eq!(sandbox.ok(&format!("{line} --format svg")).err, "");
    }
}
