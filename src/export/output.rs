//! One file's worth of a figure, laid out and within its format's limits.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::format::{Encoder, Format, IS_SVG_ONLY, Writer};
use super::limits::check_content;
use super::pixels::Pixels;
use super::scenes::Scenes;
use super::viewer::{StillCommand, Viewer};
use super::{files, grid, json, tikz};
use crate::error::{Error, ErrorKind};
use crate::figure::{
    Arrangement, Figure, NumberedSubject, PageContent, Warning, check_panels, describe, write_text,
};
use crate::render;
use crate::scene::{Frames, Progress};

/// Writes a figure to a file, in the format that its extension names.
///
/// Missing folders are made. The file is replaced whole or not at all.
///
/// # Errors
/// When the extension names no [`Format`], [`Export::new`] fails, or the write does.
pub fn save(figure: &Figure, path: impl AsRef<Path>) -> Result<(), Error> {
    Export::new(figure, Format::of_file(&path)?)?.save(path)
}

/// Writes a figure to any writer.
///
/// # Errors
/// When [`Export::new`] or the writer fails.
pub fn write(figure: &Figure, format: Format, out: impl Write) -> Result<(), Error> {
    Export::new(figure, format)?.write(out)
}

/// A figure that is laid out for one format. It tells its size, description and warnings.
///
/// ```
/// use kilim::carpet::Carpet;
/// use kilim::{Export, Figure, Format, Length, Warning};
///
/// let export = Export::new(&Figure::carpet(Carpet::classic(60)?).width(Length::mm(85.0)), Format::Png)?;
/// assert_eq!(export.size().map(|size| size.0), Some(1004));
/// assert!(matches!(export.warnings()[..], [Warning::DetailDropped { .. }]));
/// assert!(export.description().starts_with("Snake carpet, N = 60"));
/// assert_eq!(export.pixels()?.width(), 1004);
/// # Ok::<(), kilim::Error>(())
/// ```
pub struct Export {
    format: Format,
    body: Body,
    number: Option<usize>,
    warnings: Vec<Warning>,
    colored: bool,
    progress: Option<Box<dyn Fn(f64) + Send + Sync>>,
}

enum Body {
    Picture(Encoder, Scenes),
    Viewer(Box<Viewer>),
    Text(Box<PageContent>),
    Records(Arc<[NumberedSubject]>, Range<usize>),
}

impl Export {
    /// Lays the figure out. Steps are frames in GIF and APNG, and a sheet elsewhere, unless they
    /// are [animated](Figure::animate).
    ///
    /// # Errors
    /// When a crop or a mark misses the figure, no font has its language, the format cannot hold
    /// it, or a limit is passed.
    pub fn new(figure: &Figure, format: Format) -> Result<Self, Error> {
        let all = 0..figure.entries.len();
        let body = match format.facts().writer {
            Writer::Records => records(figure, format, all)?,
            Writer::Viewer => Body::Viewer(Box::new(Viewer::new(figure, all, None)?)),
            _ if figure.style.animate && format.animates() => {
                drawn(figure.moving_content()?, format, Arrangement::Motion)?
            }
            _ if figure.style.pages && format.has_pages() => {
                drawn(figure.content(all)?, format, Arrangement::Pages)?
            }
            _ if figure.has_steps() && format.moves() => {
                drawn(figure.content(all)?, format, Arrangement::Frames)?
            }
            _ => drawn(figure.content(figure.in_one_picture())?, format, Arrangement::Sheet)?,
        };
        Ok(Self::of(figure, format, body))
    }

    /// An export for each panel. Those of steps share one canvas.
    ///
    /// # Errors
    /// As for [`Export::new`].
    pub fn series(figure: &Figure, format: Format) -> Result<Vec<Self>, Error> {
        let count = figure.entries.len();
        check_panels(count)?;
        let bodies: Vec<_> = match format.facts().writer {
            Writer::Picture(encoder) if figure.has_steps() => {
                let scenes = Scenes::new(figure.content(0..count)?, format, Arrangement::Pages)?;
                (0..count).map(|index| Body::Picture(encoder, scenes.only(index))).collect()
            }
            Writer::Viewer => {
                Viewer::series(figure)?.into_iter().map(Box::new).map(Body::Viewer).collect()
            }
            Writer::Records => (0..count)
                .map(|index| records(figure, format, index..index + 1))
                .collect::<Result<_, _>>()?,
            _ => figure
                .each_content()?
                .into_iter()
                .map(|content| drawn(content, format, Arrangement::Sheet))
                .collect::<Result<_, _>>()?,
        };
        let export = |(body, entry): (_, &NumberedSubject)| Self {
            number: Some(entry.number),
            ..Self::of(figure, format, body)
        };
        Ok(bodies.into_iter().zip(figure.entries.iter()).map(export).collect())
    }

    fn of(figure: &Figure, format: Format, body: Body) -> Self {
        let warnings = figure.warnings().into();
        Self { format, body, number: None, warnings, colored: false, progress: None }
    }

    /// Gives text the colours of a terminal.
    #[must_use]
    pub(crate) fn colored(self, colored: bool) -> Self {
        Self { colored, ..self }
    }

    /// Tells a listener which share of a picture is written, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Box::new(listener)), ..self }
    }

    /// Gives a viewer a button that copies this command for its present view.
    #[must_use]
    pub fn still_command(mut self, command: StillCommand) -> Self {
        if let Body::Viewer(viewer) = &mut self.body {
            viewer.command = Some(command);
        }
        self
    }

    /// In a series, what tells it from the others: its N, case, rank or step.
    pub fn number(&self) -> Option<usize> {
        self.number
    }

    fn scenes(&self) -> Option<&Scenes> {
        if let Body::Picture(_, scenes) = &self.body { Some(scenes) } else { None }
    }

    /// A picture's page, with the first of its frames.
    pub(crate) fn page(&self) -> Option<(&crate::figure::Page, usize)> {
        self.scenes().map(|scenes| (&*scenes.page, scenes.frames.start))
    }

    /// A picture's (width, height) in pixels.
    pub fn size(&self) -> Option<(u64, u64)> {
        self.scenes().map(|scenes| scenes.page.size())
    }

    /// A picture's pixels per inch, if it has a physical size.
    pub fn dpi(&self) -> Option<f64> {
        self.scenes().and_then(|scenes| scenes.page.dpi())
    }

    /// The figure in words, for those who cannot see it. Records have none.
    pub fn description(&self) -> String {
        match &self.body {
            Body::Picture(_, scenes) => scenes.page.description(scenes.frames.start),
            Body::Viewer(viewer) => viewer.description(),
            Body::Text(content) => describe(content, Arrangement::Sheet, 0),
            Body::Records(..) => String::new(),
        }
    }

    /// What the author should know. Of many frames or pages, it covers all once they are written.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut found = match &self.body {
            Body::Picture(_, scenes) => scenes.page.warnings(),
            Body::Viewer(viewer) => viewer.warnings(),
            Body::Text(_) | Body::Records(..) => Vec::new(),
        };
        // Only a PDF embeds fonts.
        found.retain(|warning| {
            self.format == Format::Pdf || !matches!(warning, Warning::FontOutlined { .. })
        });
        [self.warnings.clone(), found].concat()
    }

    /// The picture in memory; of several frames or pages, the last.
    ///
    /// # Errors
    /// When the format is no picture, or the picture has more than 64 million pixels.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        let no_picture = || {
            Error::new(format!("{} has no pixels", self.format.extension()))
                .with_hint("export it as png")
        };
        let scenes = self.scenes().ok_or_else(no_picture)?;
        Pixels::of(&scenes.scene(scenes.count() - 1), scenes.page.cell())
    }

    /// # Errors
    /// When the writer fails.
    pub fn write(&self, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        let written = self.encode(&mut out).and_then(|()| out.flush());
        written.map_err(|cause| {
            Error::of(ErrorKind::Io, format!("cannot write the figure: {cause}")).caused_by(cause)
        })
    }

    /// Makes missing folders, and replaces the file whole or not at all.
    ///
    /// # Errors
    /// When the write fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::replace(path.as_ref(), &mut |out| self.encode(out))
    }

    pub(crate) fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let progress: Progress<'_> =
            &|share| self.progress.iter().for_each(|listener| listener(share));
        match &self.body {
            Body::Picture(_, scenes) if self.format == Format::Svg && scenes.is_styled() => {
                scenes.write_styled_svg(out)
            }
            Body::Picture(Encoder::Still(write), scenes) => write(&scenes.scene(0), out, progress),
            _ if IS_SVG_ONLY => Err(io::ErrorKind::Unsupported.into()),
            Body::Picture(Encoder::Paged(write) | Encoder::Moving(write), scenes) => {
                write(scenes, out, progress)
            }
            Body::Picture(Encoder::Tikz, scenes) => {
                let names = tikz::names(&scenes.page, scenes.frames.start);
                render::tikz::write(&scenes.scene(0), &names, out)
            }
            Body::Viewer(viewer) => viewer.write(out, progress),
            Body::Text(content) => write_text(content, out, self.colored),
            Body::Records(entries, part) if self.format.is_rows() => {
                grid::write(&entries[part.clone()], self.format == Format::Csv, out)
            }
            Body::Records(entries, part) => {
                entries[part.clone()].iter().try_for_each(|entry| json::write(&entry.subject, out))
            }
        }
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export")
            .field("format", &self.format)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

fn records(figure: &Figure, format: Format, part: Range<usize>) -> Result<Body, Error> {
    if format.is_rows() {
        grid::check(&figure.entries[part.clone()])?;
    }
    Ok(Body::Records(figure.entries.clone(), part))
}

fn drawn(content: PageContent, format: Format, arrangement: Arrangement) -> Result<Body, Error> {
    let Some(encoder) = format.encoder() else {
        check_content(&content, format, arrangement)?;
        return Ok(Body::Text(Box::new(content)));
    };
    Ok(Body::Picture(encoder, Scenes::new(content, format, arrangement)?))
}
