//! What the page can ask, and the answers.

use std::sync::Mutex;
use std::time::Duration;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::actions::{Acting, Action};
use super::edit::Outcome;
use super::http::{Call, Reply, refusal, reply};
use super::jobs::{Jobs, locked};
use super::manifest::Run;
use super::page;
use super::picture::Drawable;
use super::problem::Problem;
use super::session::{Session, decoded};
use super::state::{Focus, State};
use super::stored;
use crate::command::rules::suited_to;
use crate::command::target::Target;
use crate::system::System;
use crate::{Error, Format, Language};

/// No thumbnail is worth a longer search, which would slow the figure that is being edited.
const THUMBNAIL_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Editor {
    session: Mutex<Session>,
    jobs: Jobs,
}

/// The body of a request. Each route reads the fields that concern it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    #[serde(flatten)]
    focus: Focus,
    action: Option<Action>,
    run: Run,
    job: String,
    ticket: u64,
    /// The last one that the page knows.
    revision: u64,
}

fn json_reply(status: StatusCode, value: &impl Serialize) -> Reply {
    reply(status, "application/json", serde_json::to_vec(value).unwrap_or_default())
}

fn answered(value: &impl Serialize) -> Reply {
    json_reply(StatusCode::OK, value)
}

impl Editor {
    pub fn new(session: Session) -> Self {
        Self { jobs: Jobs::in_folder(session.folder.clone()), session: Mutex::new(session) }
    }

    pub fn answer(&self, mut call: Call) -> Reply {
        let answer = match call.body.take() {
            None => self.get(&call),
            Some(body) => self.post(&call.route, body),
        };
        match answer {
            Ok(Some(reply)) => reply,
            Ok(None) => refusal(StatusCode::NOT_FOUND, "The editor has no such page."),
            Err(error) => json_reply(StatusCode::UNPROCESSABLE_ENTITY, &Problem::from(error)),
        }
    }

    fn get(&self, call: &Call) -> Result<Option<Reply>, Error> {
        if call.route.is_empty() {
            let page = page::html(self.language(call))?;
            return Ok(Some(reply(StatusCode::OK, "text/html; charset=utf-8", page)));
        }
        Ok(page::file(&call.route).map(|(kind, text)| reply(StatusCode::OK, kind, text)))
    }

    fn post(&self, route: &str, body: Vec<u8>) -> Result<Option<Reply>, Error> {
        if route == "decode" {
            return Ok(Some(reply(StatusCode::OK, "text/plain; charset=utf-8", decoded(body)?)));
        }
        let query: Query = serde_json::from_slice(&body)
            .map_err(|cause| Error::new(format!("the request is malformed: {cause}")))?;
        let focus = &query.focus;
        // Even a command that is refused cancels the search before it.
        let as_job = |work: &dyn Fn(&System) -> Result<Reply, Error>| {
            self.jobs.run(&query.job, query.ticket, work)
        };
        Ok(Some(match route {
            "act" => self.act(query)?,
            "poll" => self.poll(&query),
            "thumbnail" => {
                let system = self.jobs.impatient(THUMBNAIL_PATIENCE);
                answered(&self.drawable(focus)?.thumbnail(&system)?)
            }
            "draw" => as_job(&|system| {
                Ok(answered(&self.drawable(focus)?.picture(focus.format(), focus.panel, system)?))
            })?,
            "download" => as_job(&|system| {
                let format = focus.format().unwrap_or(Format::Svg);
                let bytes = self.drawable(focus)?.file(format, focus.panel, system)?;
                Ok(reply(StatusCode::OK, "application/octet-stream", bytes))
            })?,
            "snippets" => as_job(&|system| {
                let draft = self.as_downloaded(focus)?.draft;
                Ok(answered(&draft.snippets(focus.panel.unwrap_or(0), system)?))
            })?,
            _ => return Ok(None),
        }))
    }

    fn drawable(&self, focus: &Focus) -> Result<Drawable, Error> {
        let mut session = locked(&self.session);
        let figure = focus.figure_in(&session);
        session.drawable(&figure.table)
    }

    /// With one panel on show, the figure is a series, whose files are named as its download is.
    fn as_downloaded(&self, focus: &Focus) -> Result<Drawable, Error> {
        let mut session = locked(&self.session);
        let table = focus.figure_in(&session).table;
        let mut figure = session.drawable(&table)?;
        let stem = figure.stem(focus.panel);
        if stem == figure.name {
            return Ok(figure);
        }
        figure.line.command =
            suited_to(&figure.line.command, &[Target::in_memory(Format::Svg, true)]);
        let renamed = table.with_texts("name", &[stem])?;
        let series = stored::write(&session.history.present, &renamed, &figure.line)?;
        session.drawable(&series)
    }

    /// The one that the address names, or else the first figure's, or else the browser's.
    fn language(&self, call: &Call) -> Language {
        let named = |text: &str| {
            let known = Language::NAMES.into_iter().find(|(name, _)| text.starts_with(name));
            known.map(|(_, language)| language)
        };
        let asked = call.query.strip_prefix("lang=").and_then(named);
        let of_figure = || self.drawable(&Focus::default()).ok()?.draft.language();
        asked.or_else(of_figure).or(named(&call.languages)).unwrap_or_default()
    }

    fn act(&self, query: Query) -> Result<Reply, Error> {
        let Query { mut focus, action, run, .. } = query;
        let session = &mut *locked(&self.session);
        session.refresh();
        focus.go_to(focus.figure_in(session).id);
        session.revision += 1;
        let mut acting =
            Acting { session, jobs: &self.jobs, focus: &mut focus, outcome: Outcome::default() };
        acting.carry_out(action.unwrap_or(Action::Look), run)?;
        let mut answer = json!(acting.outcome);
        focus.go_to(focus.figure_in(session).id);
        let state = State::of(session, &focus);
        focus.member = focus.member.min(state.members.len().saturating_sub(1));
        answer["state"] = json!(state);
        answer["focus"] = json!(focus);
        answer["build"] = json!(self.jobs.build());
        Ok(answered(&answer))
    }

    fn poll(&self, query: &Query) -> Reply {
        let session = &mut *locked(&self.session);
        session.refresh();
        let state = (session.revision != query.revision).then(|| State::of(session, &query.focus));
        let scores = self.jobs.scores(&query.job);
        answered(&json!({ "state": state, "build": self.jobs.build(), "scores": scores }))
    }
}
