//! What the Python module asks of the program, answered as one JSON object.
//!
//! Both come in one wheel, so this is no public command. With it, the module needs to know neither
//! which format suits which flags, nor how messages are printed.

use std::ffi::OsString;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::command::rules::{self, refuse};
use crate::command::target::{Destination, Target};
use crate::command::{self, Drawing, Remark, Reply as Delivered, Wanted};
use crate::console::Exit;
use crate::export::files;
use crate::system::System;
use crate::{Error, ErrorKind, Export, Figure, Format};

pub(super) const COMMAND: &str = "for-python";
/// A larger SVG makes a notebook slow to scroll and to save.
const MOST_SVG_BYTES: usize = 500_000;
/// Longer records are sent only on request.
const MOST_RECORD_BYTES: usize = 4 << 20;

#[derive(Parser)]
struct Request {
    #[arg(long)]
    save: Option<PathBuf>,
    #[arg(long)]
    all_records: bool,
    #[arg(last = true)]
    figure: Vec<String>,
}

#[derive(Default, Serialize)]
struct Reply {
    error: Option<String>,
    remarks: Vec<String>,
    picture: Option<NotebookPicture>,
    records: Option<Vec<Box<RawValue>>>,
}

#[derive(Serialize)]
struct NotebookPicture {
    media_type: &'static str,
    /// Text for an SVG, and base 64 for a bitmap, as a notebook stores them.
    data: String,
    description: String,
}

/// The `words` start with [`COMMAND`].
pub(super) fn run(words: &[OsString]) -> Result<Exit, Error> {
    let refusal = |error: Error| Reply { error: Some(error.to_string()), ..Reply::default() };
    let reply = answer(&Request::parse_from(words)).unwrap_or_else(refusal);
    files::print(&mut |out| Ok(serde_json::to_writer(out, &reply)?))?;
    Ok(Exit::Done)
}

fn answer(request: &Request) -> Result<Reply, Error> {
    let drawing = Drawing::parse(&request.figure)?;
    refuse(
        drawing.names_an_output(),
        &[],
        "a figure takes no output or format",
        "call its save(path)",
    )?;
    let run = |targets: &[Target]| {
        command::Request::new(&drawing, Wanted::Targets(targets)).answer(&System::default())
    };
    let mut targets = targets_to_show(&drawing)?;

    if let Some(path) = &request.save {
        let destination = Destination::File(path.clone());
        let file = Target { format: Format::of_file(path)?, destination, theme: None };
        // Beside the picture, a file of records does not make the picture's flags pointless.
        targets.retain(|_| !file.format.is_picture());
        targets.push(file);
        return Ok(Reply { remarks: remarks_of(&run(&targets)?), ..Reply::default() });
    }

    let mut delivered = run(&targets);
    let is_past_limit = |error: &Error| matches!(error.kind(), ErrorKind::Limit(_));
    if targets[0].format == Format::Svg && delivered.as_ref().is_err_and(is_past_limit) {
        targets[0].format = Format::Png;
        delivered = run(&targets);
    }
    let delivered = delivered?;
    let shown = &delivered.files[0][0];
    let mut reply = Reply { remarks: remarks_of(&delivered), ..Reply::default() };
    match &delivered.figure {
        None => reply.records = records_in(&shown.bytes),
        Some(figure) => {
            let description = shown.export.as_ref().map(Export::description).unwrap_or_default();
            reply.picture = Some(picture(figure, targets[0].format, &shown.bytes, description));
            reply.records = records_of(figure, request.all_records)?;
        }
    }
    Ok(reply)
}

/// The first choice of formats that all of the flags have an effect on. Its first is shown.
fn targets_to_show(drawing: &Drawing) -> Result<Vec<Target>, Error> {
    use Format::{Apng, Json, Pdf, Svg};
    let in_memory = |formats: &[Format]| -> Vec<_> {
        formats.iter().map(|&format| Target::in_memory(format, false)).collect()
    };
    let likeliest = in_memory(&[if rules::moves(&drawing.command) { Apng } else { Svg }]);
    let Err(error) = drawing.check(&likeliest) else { return Ok(likeliest) };
    let others: [&[Format]; 4] = [&[Svg], &[Apng], &[Svg, Pdf], &[Json]];
    let mut others = others.into_iter().map(in_memory);
    others.find(|targets| drawing.check(targets).is_ok()).ok_or(error)
}

fn remarks_of(delivered: &Delivered) -> Vec<String> {
    let text = |(Remark::Note(text) | Remark::Warning(text)): &Remark| text.clone();
    delivered.remarks.iter().map(text).collect()
}

fn picture(figure: &Figure, format: Format, bytes: &[u8], description: String) -> NotebookPicture {
    let mut png = Vec::new();
    let bitmap = if format != Format::Svg {
        bytes
    } else if bytes.len() > MOST_SVG_BYTES && crate::write(figure, Format::Png, &mut png).is_ok() {
        &png
    } else {
        let data = String::from_utf8_lossy(bytes).into_owned();
        return NotebookPicture { media_type: Format::Svg.media_type(), data, description };
    };
    // Notebooks know no type for APNG, and play it when it comes as a PNG.
    let media_type = Format::Png.media_type();
    NotebookPicture { media_type, data: BASE64_STANDARD.encode(bitmap), description }
}

fn records_of(figure: &Figure, all: bool) -> Result<Option<Vec<Box<RawValue>>>, Error> {
    if all {
        let mut lines = Vec::new();
        crate::write(figure, Format::Json, &mut lines)?;
        return Ok(records_in(&lines));
    }
    // Writing fails as soon as the room is used up.
    let mut room = vec![0; MOST_RECORD_BYTES];
    let mut left = room.as_mut_slice();
    let fits = crate::write(figure, Format::Json, &mut left).is_ok();
    let length = MOST_RECORD_BYTES - left.len();
    Ok(records_in(&room[..length]).filter(|_| fits))
}

fn records_in(lines: &[u8]) -> Option<Vec<Box<RawValue>>> {
    serde_json::Deserializer::from_slice(lines).into_iter().collect::<Result<_, _>>().ok()
}
