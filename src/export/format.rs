//! The formats, and the one table of their facts.

use std::io::{self, Write};
use std::path::Path;

use self::Encoder::{Moving, Paged, Still};
use self::Writer::{Characters, Picture, Records, Viewer};
use crate::error::Error;
use crate::render::{apng, gif, jpeg, pdf, png, svg, tiff, webp};
use crate::scene::{Frames, Progress, Scene};

/// The Typst plugin asks only for SVG. Where the compiler knows that, it drops the other encoders.
pub(super) const IS_SVG_ONLY: bool = cfg!(all(feature = "typst", target_arch = "wasm32"));

/// A format that a figure can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A bitmap.
    Png,
    /// Vector graphics, with text as outlines.
    Svg,
    /// Vector graphics, with real text in embedded fonts.
    Pdf,
    /// An animated PNG.
    Apng,
    /// An animation of at most 256 colours.
    Gif,
    /// A lossy bitmap, which cannot be transparent.
    Jpeg,
    /// A lossless bitmap for the web.
    Webp,
    /// A lossless bitmap for print.
    Tiff,
    /// A line of JSON for each panel.
    Json,
    /// The figure in characters.
    Text,
    /// Each carpet as rows of snake numbers, or each board as rows of weights.
    Grid,
    /// A viewer: one page in which the figure can be zoomed, questioned and stepped through.
    Html,
    /// The same rows as [`Format::Grid`], with commas for a spreadsheet.
    Csv,
    /// A `tikzpicture`, whose words LaTeX sets and whose cells have names.
    Tikz,
}

/// All that kilim knows of one format.
#[derive(Clone, Copy)]
pub(crate) struct FormatFacts {
    /// What a sentence calls it.
    pub name: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    pub media_type: &'static str,
    pub(super) writer: Writer,
    /// A terminal can show its bytes, and git may change its line ends.
    pub is_text: bool,
    /// Its place among the pictures that a web page can show. The lowest is the best.
    pub browser_rank: Option<u8>,
    /// Its place among those that a LaTeX document can take.
    pub latex_rank: Option<u8>,
    pub(super) bitmap_limits: Option<BitmapLimits>,
    pub(super) opaque: Option<Opaque>,
}

impl FormatFacts {
    /// Of a text format with no limits, which no document can show.
    fn text(
        name: &'static str,
        extensions: &'static [&'static str],
        media_type: &'static str,
        writer: Writer,
    ) -> Self {
        Self {
            name,
            extensions,
            media_type,
            writer,
            is_text: true,
            browser_rank: None,
            latex_rank: None,
            bitmap_limits: None,
            opaque: None,
        }
    }

    /// The same for a picture that is no text.
    fn binary(
        name: &'static str,
        extensions: &'static [&'static str],
        media_type: &'static str,
        encoder: Encoder,
    ) -> Self {
        Self { is_text: false, ..Self::text(name, extensions, media_type, Picture(encoder)) }
    }
}

/// What makes a format's bytes.
#[derive(Clone, Copy)]
pub(super) enum Writer {
    Picture(Encoder),
    Viewer,
    /// The figure as a terminal shows it.
    Characters,
    /// The puzzle's own data, with no layout.
    Records,
}

#[derive(Clone, Copy)]
pub(super) enum Encoder {
    Still(fn(&Scene, &mut dyn Write, Progress<'_>) -> io::Result<()>),
    /// It needs the names of colours and cells too.
    Tikz,
    /// A page for each scene.
    Paged(fn(&dyn Frames, &mut dyn Write, Progress<'_>) -> io::Result<()>),
    Moving(fn(&dyn Frames, &mut dyn Write, Progress<'_>) -> io::Result<()>),
}

/// They keep a run within 512 MiB.
#[derive(Clone, Copy)]
pub(super) struct BitmapLimits {
    pub side: u64,
    pub pixels: u64,
}

/// An animation holds a few whole frames.
const ANIMATION_LIMITS: BitmapLimits = BitmapLimits { side: 65_535, pixels: 50_000_000 };

/// Why a format takes no transparent page, and the way out.
#[derive(Clone, Copy)]
pub(super) struct Opaque {
    pub lacks: &'static str,
    pub hint: &'static str,
}

impl Format {
    /// In the order in which messages list them.
    pub(crate) const ALL: &[Self] = &[
        Self::Png,
        Self::Svg,
        Self::Pdf,
        Self::Apng,
        Self::Gif,
        Self::Jpeg,
        Self::Webp,
        Self::Tiff,
        Self::Tikz,
        Self::Json,
        Self::Text,
        Self::Grid,
        Self::Csv,
        Self::Html,
    ];

    pub(crate) fn facts(self) -> FormatFacts {
        let binary = FormatFacts::binary;
        let text = FormatFacts::text;
        let format = if IS_SVG_ONLY { Self::Svg } else { self };
        match format {
            Self::Png => FormatFacts {
                browser_rank: Some(1),
                latex_rank: Some(2),
                // It is streamed in bands.
                bitmap_limits: Some(BitmapLimits { side: 65_535, pixels: 1_000_000_000 }),
                ..binary("PNG", &["png"], "image/png", Still(png::write))
            },
            Self::Svg => FormatFacts {
                browser_rank: Some(0),
                latex_rank: Some(4),
                ..text("SVG", &["svg"], "image/svg+xml", Picture(Still(svg::write)))
            },
            Self::Pdf => FormatFacts {
                latex_rank: Some(1),
                ..binary("PDF", &["pdf"], "application/pdf", Paged(pdf::write_pages))
            },
            Self::Apng => FormatFacts {
                browser_rank: Some(5),
                bitmap_limits: Some(ANIMATION_LIMITS),
                ..binary("APNG", &["apng"], "image/apng", Moving(apng::write))
            },
            Self::Gif => FormatFacts {
                browser_rank: Some(4),
                bitmap_limits: Some(ANIMATION_LIMITS),
                opaque: Some(Opaque {
                    lacks: "smooth edges on a transparent page",
                    hint: "use apng",
                }),
                ..binary("GIF", &["gif"], "image/gif", Moving(gif::write))
            },
            Self::Jpeg => FormatFacts {
                browser_rank: Some(3),
                latex_rank: Some(3),
                // It can take half a byte a pixel. libjpeg reads no longer side.
                bitmap_limits: Some(BitmapLimits { side: 65_500, pixels: 64_000_000 }),
                opaque: Some(Opaque { lacks: "a transparent page", hint: "use png or webp" }),
                ..binary("JPEG", &["jpg", "jpeg"], "image/jpeg", Still(jpeg::write))
            },
            Self::Webp => FormatFacts {
                browser_rank: Some(2),
                // It is held whole, twice. libwebp reads no longer side.
                bitmap_limits: Some(BitmapLimits { side: 16_383, pixels: 25_000_000 }),
                ..binary("WebP", &["webp"], "image/webp", Still(webp::write))
            },
            Self::Tiff => FormatFacts {
                // It is held compressed.
                bitmap_limits: Some(BitmapLimits { side: 65_535, pixels: 250_000_000 }),
                ..binary("TIFF", &["tiff", "tif"], "image/tiff", Still(tiff::write))
            },
            Self::Tikz => FormatFacts {
                latex_rank: Some(0),
                ..text("TikZ", &["tikz"], "text/x-tex; charset=utf-8", Picture(Encoder::Tikz))
            },
            Self::Json => text("JSON", &["json"], "application/json", Records),
            Self::Text => text("text", &["txt", "text"], "text/plain; charset=utf-8", Characters),
            Self::Grid => text("grid", &["grid"], "text/plain; charset=utf-8", Records),
            Self::Csv => text("CSV", &["csv"], "text/csv; charset=utf-8", Records),
            Self::Html => text("HTML", &["html", "htm"], "text/html; charset=utf-8", Viewer),
        }
    }

    /// The usual extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// Its media type, such as `image/png`, for serving it over HTTP.
    pub fn media_type(self) -> &'static str {
        self.facts().media_type
    }

    /// The format that a file's extension names, in any case.
    ///
    /// # Errors
    /// When it names none.
    pub fn of_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        path.extension().and_then(|extension| Self::named(extension.to_str()?)).ok_or_else(|| {
            Error::new(format!("cannot tell the format of `{}` from its name", path.display()))
                .with_hint(format!("end the name in one of {}", Self::names()))
        })
    }

    pub(crate) fn all() -> impl Iterator<Item = Format> {
        Self::ALL.iter().copied()
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.facts().extensions
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all()
            .find(|format| format.extensions().iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn names() -> String {
        Self::all().map(Self::extension).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn encoder(self) -> Option<Encoder> {
        if let Picture(encoder) = self.facts().writer { Some(encoder) } else { None }
    }

    /// Whether it has colours and a layout. The viewer does.
    pub(crate) fn is_picture(self) -> bool {
        matches!(self.facts().writer, Picture(_) | Viewer)
    }

    /// Whether it holds a carpet's or a board's numbers in rows.
    pub(crate) fn is_rows(self) -> bool {
        matches!(self, Self::Grid | Self::Csv)
    }

    /// Whether steps become frames in it.
    pub(crate) fn moves(self) -> bool {
        matches!(self.encoder(), Some(Moving(_)))
    }

    /// Whether things can glide in it from one step to the next.
    pub(crate) fn animates(self) -> bool {
        self == Self::Svg || self.moves()
    }

    /// Whether one file can have a page for each panel.
    pub(crate) fn has_pages(self) -> bool {
        matches!(self.encoder(), Some(Paged(_)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_extension_names_its_own_format() {
        for format in Format::all() {
            for extension in format.extensions() {
                assert_eq!(Format::named(extension), Some(format));
            }
        }
    }
}
