//! `kilim gallery`.

pub(crate) mod args;
mod build;
mod card;
mod changes;
mod command;
pub(crate) mod draft;
mod escape;
mod figure;
mod folder;
mod html;
mod journal;
mod latex;
mod ledger;
mod manifest;
mod manifest_file;
mod markdown;
mod names;
mod needs;
mod owner;
mod places;
mod snippets;
mod watch;

use args::GalleryArgs;
use figure::Watcher;
use places::Places;
use watch::Watch;

use crate::Error;
use crate::command::Remark;
use crate::command::target::is_stream;
use crate::console::Exit;
use crate::console::report;

pub(crate) fn run(args: &GalleryArgs) -> Result<Exit, Error> {
    let mut places = Places::find(args);
    if let Some(manifest) = places.passed_over() {
        let manifest = manifest.display();
        Remark::Note(format!(
            "with --out, `{manifest}` is not read, and the built-in series is built; \
             for your own figures, run `kilim gallery {manifest} --out DIR`"
        ))
        .show(None);
    }
    if !args.watch {
        return Ok(
            build::run(&places.read()?, &places, args, &Watcher::default())?.exit(args.check)
        );
    }
    if args.manifest.as_deref().is_some_and(is_stream) {
        return Err(
            Error::new("standard input cannot be watched").with_hint("name a manifest file")
        );
    }
    let mut watch = Watch::new()?;
    report::say("watching; Ctrl-C stops");
    loop {
        // Watching starts before reading, so that no save is missed.
        places::candidates(args).iter().try_for_each(|manifest| watch.add(manifest))?;
        // A manifest that vanishes while it is saved must not bring back the built-in series.
        if places.manifest.is_none() {
            places = Places::find(args);
        }
        let built = places.read().and_then(|manifest| {
            let figures = manifest.figures.iter();
            let mut inputs = figures.flat_map(|entry| entry.files_read(&places.sources));
            inputs.try_for_each(|input| watch.add(&input))?;
            build::run(&manifest, &places, args, &Watcher::default())
        });
        if let Err(error) = built {
            report::error(&error);
        }
        watch.wait()?;
    }
}
