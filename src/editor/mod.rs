//! `kilim edit`: a page on which pointing at a figure edits its command.
//!
//! The page says what the user did. This server keeps the manifest with its history, changes the
//! command, and draws a figure as the only one of its manifest, so that the gallery's rules and
//! shared flags apply.

mod actions;
mod allowed_files;
mod controls;
mod edit;
mod http;
mod jobs;
mod manifest;
mod page;
mod picture;
mod problem;
mod routes;
mod session;
mod state;
mod stored;

use std::sync::Arc;
use std::thread;

use clap::Args;
use http::Server;
use routes::Editor;
use session::Session;

use crate::Error;
use crate::command::Remark;
use crate::console::Exit;
use crate::console::report;
use crate::export::files;

#[derive(Args)]
pub(crate) struct EditArgs {
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "P")]
    pub port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    /// A .toml file, or a command such as `carpet 9` [default: the gallery's manifest, or else carpet 9]
    #[arg(value_name = "MANIFEST|FIGURE", trailing_var_arg = true)]
    pub start: Vec<String>,
}

pub(crate) fn run(args: &EditArgs) -> Result<Exit, Error> {
    let editor = Arc::new(Editor::new(Session::open(&args.start)?));
    let server = Server::bind(args.port.unwrap_or(0))?;
    let address = server.address();
    files::print(&mut |out| writeln!(out, "{address}"))?;
    report::say("the editor is at this address; Ctrl-C stops it");
    if !args.no_open {
        let invitation = server.invitation();
        // A browser in the terminal keeps its caller waiting.
        thread::spawn(move || {
            if let Err(cause) = webbrowser::open(&invitation) {
                Remark::Note(format!("no browser opened ({cause}); paste the address into one"))
                    .show(None);
            }
        });
    }
    match server.serve(Arc::new(move |call| editor.answer(call)))? {}
}
