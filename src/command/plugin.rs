//! What the Typst package asks of its plugin. Both are built together, so this is no public API.

use serde::{Deserialize, Serialize};

use super::args::declare::Topic;
use super::delivery::Reply;
use super::remark::Remark;
use super::request::{Request, Wanted};
use super::value::{Command, CommandLine, Drawing};
use super::wire::{Contents, Drawn, InputIndices, Message};
use super::world::InMemory;
use crate::export::CellPlaces;
pub use crate::figure::PACKED_TYPEFACE;
use crate::{Error, ErrorKind, Format};

/// Without a size of its own, a cell is this many times as high as the text.
const CELL_IN_TEXT_SIZES: f64 = 2.4;
const SCREEN_DPI: f64 = 96.0;

/// `lib.typ` writes this. Lengths are in points.
#[derive(Deserialize)]
struct Asked {
    command: String,
    inputs: InputIndices,
    text_size: f64,
    /// `None` on a page that grows with its content.
    line_width: Option<f64>,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    drawn: Drawn,
    /// The points in one of the picture's pixels.
    scale: f64,
    /// The content that [`cell`] takes.
    places: usize,
}

/// Answers a message with another, which holds an SVG or an error.
pub fn draw(mut request: &[u8]) -> Vec<u8> {
    let message = Message::read(&mut request).map_err(|cause| Error::new(cause.to_string()));
    Message::reply(message.and_then(answer).map_err(|error| error.to_string()))
}

/// The centre of a cell in pixels, as a JSON pair, among the `places` that [`draw`] gave.
///
/// # Errors
/// When the figure shows no cell of this name.
pub fn cell(places: &[u8], name: &[u8]) -> Result<Vec<u8>, String> {
    let places: CellPlaces = serde_json::from_slice(places).map_err(|cause| cause.to_string())?;
    let centre =
        places.centre(&String::from_utf8_lossy(name)).map_err(|error| error.to_string())?;
    serde_json::to_vec(&centre).map_err(|cause| cause.to_string())
}

fn answer(mut message: Message) -> Result<(Answer, Contents), Error> {
    let asked: Asked = message.header()?;
    let mut line = CommandLine::parse(&asked.command)?;
    line.inputs.extend(message.contents.take(&asked.inputs));
    if line.command.has_topic(Topic::Output) {
        let error = Error::new("a figure in a document takes no -o or --format");
        return Err(error.with_hint("drop it"));
    }
    let mut reply = fitted(&line, &asked)?;
    // Here a search stops at the same place each time, and the figure says that it is unproven.
    let stopped = reply.figure.iter().flat_map(|figure| figure.warnings());
    let stopped: Vec<_> = stopped.map(ToString::to_string).collect();
    for remark in &mut reply.remarks {
        if let Remark::Warning(text) = remark
            && stopped.iter().any(|warning| text.starts_with(warning))
        {
            *remark = Remark::Note(text.clone());
        }
    }
    let export = reply.files[0][0].export.as_ref();
    let places = serde_json::to_vec(&export.map(CellPlaces::of)).unwrap_or_default();
    let scale = points_in_a_pixel(&reply);
    let mut contents = Contents::default();
    let places = contents.add(places);
    Ok((Answer { drawn: Drawn::of(reply, &mut contents), scale, places }, contents))
}

fn points_in_a_pixel(reply: &Reply) -> f64 {
    let export = reply.files[0][0].export.as_ref();
    72.0 / export.and_then(|export| export.dpi()).unwrap_or(SCREEN_DPI)
}

/// Without a size of its own, a figure takes the document's size of text, and fits the line.
fn fitted(line: &CommandLine, asked: &Asked) -> Result<Reply, Error> {
    let world = InMemory::default();
    let draw = |command: &Command| {
        let drawing = &Drawing::of(command)?;
        let wanted = Wanted::File { format: Format::Svg, panel: None };
        Request { drawing, wanted, inputs: &line.inputs }.answer(&world)
    };
    let mut command = line.command.clone();
    let mut flags = command.arguments().iter().map(|argument| argument.flag);
    if flags.any(|flag| flag.declared.topic == Topic::Size && flag.name != "dpi") {
        return draw(&command);
    }
    let points = |length: f64| format!("{length:.2}pt");
    if !command.has("font-size") {
        command.set("font-size", Some(&points(asked.text_size)))?;
    }
    let mut natural = command.clone();
    natural.set("cell", Some(&points(asked.text_size * CELL_IN_TEXT_SIZES)))?;
    let reply = draw(&natural);
    let Some(line_width) = asked.line_width else { return reply };
    let is_too_wide = match &reply {
        Ok(reply) => {
            let size = reply.files[0][0].export.as_ref().and_then(|export| export.size());
            size.is_some_and(|(width, _)| width as f64 * points_in_a_pixel(reply) > line_width)
        }
        Err(error) => matches!(error.kind(), ErrorKind::Limit(_)),
    };
    if !is_too_wide {
        return reply;
    }
    // A width is rounded to whole pixels, which must not take it past the line.
    command.set("width", Some(&points(line_width - 0.25)))?;
    draw(&command)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// The reply's header, and the places of the figure's cells.
    fn ask(command: &str, line_width: Option<f64>) -> (Value, Vec<u8>) {
        let asked =
            json!({"command": command, "inputs": {}, "text_size": 10, "line_width": line_width});
        let request = Message::reply(Ok((asked, Contents::default())));
        let mut reply = Message::read(&mut &draw(&request)[..]).unwrap();
        let places = reply.contents.take(&[(String::new(), 0)].into()).remove("").unwrap();
        (reply.header().unwrap(), places)
    }

    fn width(command: &str, line_width: Option<f64>) -> f64 {
        let (reply, _) = ask(command, line_width);
        reply["size"][0].as_f64().unwrap() * reply["scale"].as_f64().unwrap()
    }

    #[test]
    fn without_a_size_a_figure_follows_the_text_and_fits_the_line() {
        assert_eq!(width("queens 4 --bare", Some(300.0)).round(), 96.0);
        assert_eq!(width("carpet 20 --bare", None).round(), 21.0 * 24.0);
        assert!((299.0..=300.0).contains(&width("carpet 20", Some(300.0))));
        assert_eq!(width("carpet 9 --width 6in", Some(300.0)).round(), 432.0);
    }

    #[test]
    fn cells_go_by_the_names_of_marks() {
        let centre = |command: &str, name: &str| {
            cell(&ask(command, None).1, name.as_bytes()).map(|it| String::from_utf8(it).unwrap())
        };
        assert_eq!(centre("queens 4 --bare --cell 10", "c4").unwrap(), "[25.0,5.0]");
        assert_eq!(centre("queens 4 --bare --cell 10 --origin 0", "3:0").unwrap(), "[5.0,35.0]");
        assert_ne!(centre("carpet 3 4", "2/1:1").unwrap(), centre("carpet 3 4", "1:1").unwrap());
        assert!(centre("carpet 3", "9:9").unwrap_err().contains("no cell `9:9`"));
    }

    #[test]
    fn a_stopped_search_is_a_note_and_a_bad_formula_a_warning() {
        let remarks = |command: &str| ask(command, None).0["remarks"].clone();
        assert!(remarks("queens 30 --random --time-limit 0")[0]["note"].is_string());
        assert!(remarks(r"carpet 3 --title '$\nope$'")[0]["warning"].is_string());
        assert!(ask("carpet 3 -o a.png", None).0["error"].as_str().unwrap().contains("-o"));
    }
}
