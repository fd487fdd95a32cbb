//! What the page can ask, and the answers.

use std::collections::BTreeMap;
use std::time::Duration;

use hyper::StatusCode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::document::EditedFigure;
use super::http::{Call, Reply, refusal, reply};
use super::lanes::Lanes;
use super::picture::{Wanted, sketch};
use super::workspace::{Saved, Workspace};
use super::{page, pasted};
use crate::{Error, Format, Language};

/// No thumbnail is worth a longer search, which would slow the figure that is being edited.
const THUMBNAIL_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Editor {
    workspace: Workspace,
    lanes: Lanes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DrawRequest {
    figure: EditedFigure,
    lane: String,
    ticket: u64,
    panel: Option<usize>,
    #[serde(default)]
    is_thumbnail: bool,
}

#[derive(Deserialize)]
struct DownloadRequest {
    figure: EditedFigure,
    format: String,
    panel: Option<usize>,
}

#[derive(Deserialize)]
struct PollRequest {
    lane: String,
    /// The inputs that the page's pictures were drawn from.
    sources: Vec<String>,
}

#[derive(Deserialize)]
struct SaveRequest {
    figures: Vec<EditedFigure>,
    version: String,
    /// The manifest's name, at the first save.
    name: Option<String>,
}

/// An error, as the page shows it.
#[derive(Serialize)]
struct Problem {
    message: String,
    hint: Option<String>,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        // A draft has no name, and its lines are not those of any file.
        let place = error.place().filter(|place| !place.file.is_empty());
        let place = place.map(|place| format!("{}:{}:{}: ", place.file, place.line, place.column));
        Self {
            message: place.unwrap_or_default() + error.message(),
            hint: error.hint().map(Into::into),
        }
    }
}

fn json_reply(value: &impl Serialize) -> Reply {
    reply(StatusCode::OK, "application/json", serde_json::to_vec(value).unwrap_or_default())
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body)
        .map_err(|cause| Error::new(format!("the request is malformed: {cause}")))
}

impl Editor {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, lanes: Lanes::default() }
    }

    pub fn answer(&self, call: Call) -> Reply {
        self.route(call).unwrap_or_else(|error| {
            let mut reply = json_reply(&Problem::from(error));
            *reply.status_mut() = StatusCode::UNPROCESSABLE_ENTITY;
            reply
        })
    }

    fn route(&self, mut call: Call) -> Result<Reply, Error> {
        Ok(match (call.route.as_str(), call.body.take()) {
            ("", None) => {
                let html = page::html(self.language(&call), self.workspace.listing())?;
                reply(StatusCode::OK, "text/html; charset=utf-8", html)
            }
            ("style.css", None) => reply(StatusCode::OK, "text/css; charset=utf-8", page::STYLE),
            ("script.js", None) => {
                reply(StatusCode::OK, "text/javascript; charset=utf-8", page::script())
            }
            ("list", Some(_)) => json_reply(&self.workspace.listing()),
            ("poll", Some(body)) => self.poll(&parsed(&body)?),
            ("draw", Some(body)) => self.draw(&parsed(&body)?)?,
            ("download", Some(body)) => self.download(&parsed(&body)?)?,
            ("snippets", Some(body)) => {
                let draft = self.workspace.draft(&parsed(&body)?)?;
                json_reply(&draft.snippets(&self.workspace.folder)?)
            }
            ("recognise", Some(body)) => {
                json_reply(&pasted::recognise(body, call.query == "carpet")?)
            }
            ("save", Some(body)) => self.save(&parsed(&body)?)?,
            ("build", Some(_)) => {
                json_reply(&Vec::from_iter(self.workspace.build()?.into_iter().map(Problem::from)))
            }
            _ => refusal(StatusCode::NOT_FOUND, "The editor has no such page."),
        })
    }

    /// The one that the address names, or else the figure's, or else the browser's.
    fn language(&self, call: &Call) -> Language {
        let named = |text: &str| {
            let known = Language::NAMES.into_iter().find(|(name, _)| text.starts_with(name));
            known.map(|(_, language)| language)
        };
        let asked = call.query.strip_prefix("lang=").and_then(named);
        asked.or_else(|| self.workspace.language()).or(named(&call.languages)).unwrap_or_default()
    }

    fn stamps(&self, sources: impl IntoIterator<Item = String>) -> BTreeMap<String, String> {
        let stamped = |source: String| {
            let stamp = self.workspace.stamp(source.as_ref());
            (source, stamp)
        };
        sources.into_iter().map(stamped).collect()
    }

    fn poll(&self, request: &PollRequest) -> Reply {
        let refreshed = self.workspace.refresh();
        json_reply(&json!({
            "version": refreshed.as_ref().ok(),
            "problem": refreshed.err().map(Problem::from),
            "stamps": self.stamps(request.sources.clone()),
            "scores": self.lanes.scores(&request.lane),
        }))
    }

    /// A figure that fails has its stamps too, so that mending an input draws it again.
    fn draw(&self, request: &DrawRequest) -> Result<Reply, Error> {
        #[derive(Serialize)]
        struct Answer<T> {
            stamps: BTreeMap<String, String>,
            picture: Option<T>,
            problem: Option<Problem>,
        }
        let (wanted, patience) = if request.is_thumbnail {
            (Wanted::Thumbnail, THUMBNAIL_PATIENCE)
        } else {
            (Wanted::Picture(request.panel), Duration::MAX)
        };
        // Even a command that is refused cancels the search before it.
        self.lanes.run(&request.lane, request.ticket, patience, |control| {
            let draft = self.workspace.draft(&request.figure)?;
            let stamps = self.stamps(draft.sources().iter().map(|path| path.display().to_string()));
            let (picture, problem) =
                match sketch(&draft, wanted, &self.workspace.folder, control, &self.lanes.memory) {
                    Ok(sketch) => (sketch.picture(!request.is_thumbnail), None),
                    Err(error) => (None, Some(error.into())),
                };
            Ok(json_reply(&Answer { stamps, picture, problem }))
        })
    }

    fn download(&self, request: &DownloadRequest) -> Result<Reply, Error> {
        let format = Format::of_file(format!("figure.{}", request.format))?;
        let wanted = Wanted::File(format, request.panel.unwrap_or(0));
        let draft = self.workspace.draft(&request.figure)?;
        let sketch = sketch(
            &draft,
            wanted,
            &self.workspace.folder,
            &self.lanes.aside(),
            &self.lanes.memory,
        )?;
        Ok(reply(StatusCode::OK, "application/octet-stream", sketch.file.bytes))
    }

    fn save(&self, request: &SaveRequest) -> Result<Reply, Error> {
        let saved = match &request.name {
            Some(name) => self.workspace.save_as(&request.figures, name)?,
            None => self.workspace.save(&request.figures, &request.version)?,
        };
        Ok(match saved {
            Saved::Written(listing) => json_reply(&listing),
            Saved::Outdated => refusal(StatusCode::CONFLICT, "The manifest has changed on disk."),
        })
    }
}
