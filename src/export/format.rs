//! The formats, by name.

use std::path::Path;

use crate::error::Error;
use crate::render::Encoding;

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
    /// Each carpet as rows of snake numbers.
    Grid,
    /// A viewer: one page in which the figure can be zoomed, questioned and stepped through.
    Html,
}

/// Each format with its extensions, the usual one first, and the encoding of its picture.
const FORMATS: [(Format, &[&str], Option<Encoding>); 12] = [
    (Format::Png, &["png"], Some(Encoding::Png)),
    (Format::Svg, &["svg"], Some(Encoding::Svg)),
    (Format::Pdf, &["pdf"], Some(Encoding::Pdf)),
    (Format::Apng, &["apng"], Some(Encoding::Apng)),
    (Format::Gif, &["gif"], Some(Encoding::Gif)),
    (Format::Jpeg, &["jpg", "jpeg"], Some(Encoding::Jpeg)),
    (Format::Webp, &["webp"], Some(Encoding::Webp)),
    (Format::Tiff, &["tiff", "tif"], Some(Encoding::Tiff)),
    (Format::Json, &["json"], None),
    (Format::Text, &["txt", "text"], None),
    (Format::Grid, &["grid"], None),
    (Format::Html, &["html", "htm"], None),
];

impl Format {
    /// The usual extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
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
        FORMATS.iter().map(|row| row.0)
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        FORMATS[self as usize].1
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all()
            .find(|format| format.extensions().iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn names() -> String {
        Self::all().map(Self::extension).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn encoding(self) -> Option<Encoding> {
        FORMATS[self as usize].2
    }

    pub(crate) fn is_picture(self) -> bool {
        self.encoding().is_some() || self == Format::Html
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_binary(self) -> bool {
        self.encoding().is_some_and(|encoding| encoding != Encoding::Svg)
    }

    /// Whether steps become frames in it.
    pub(crate) fn moves(self) -> bool {
        self.encoding().is_some_and(Encoding::moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(Format::all().enumerate().all(|(row, format)| row == format as usize));
    }
}
