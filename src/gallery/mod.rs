//! `kilim gallery`.

pub(crate) mod args;
mod build;
mod card;
mod changes;
mod command;
mod comments;
mod document;
pub(crate) mod draft;
mod escape;
mod figure;
mod folder;
mod folders;
mod html;
mod journal;
mod latex;
mod ledger;
mod location;
mod manifest;
mod manifest_file;
mod markdown;
mod names;
mod order;
mod output;
mod owner;
mod snippets;
mod watch;

use args::GalleryArgs;
use comments::Markup;
use location::ManifestLocation;
use manifest::Manifest;
use watch::Watch;

use crate::Error;
use crate::command::Remark;
use crate::command::target::is_stream;
use crate::console::{Exit, report};
use crate::system::System;

pub(crate) fn run(args: &GalleryArgs) -> Result<Exit, Error> {
    let mut named: Vec<_> = args.files.iter().map(|file| Some(file.as_path())).collect();
    named.resize(named.len().max(1), None);
    let mut locations: Vec<_> =
        named.iter().map(|&file| ManifestLocation::find(file, args)).collect();
    if let Some(manifest) = locations[0].passed_over() {
        let manifest = manifest.display();
        Remark::Note(format!(
            "with --out, `{manifest}` is not read, and the built-in series is built; \
             for your own figures, run `kilim gallery {manifest} --out DIR`"
        ))
        .show(None);
    }
    if args.out.is_some() && args.files.iter().any(|file| Markup::of_file(file).is_some()) {
        return Err(Error::new("--out cannot be used with a document")
            .with_hint("drop it; the -o of each figure says where its file goes"));
    }
    if !args.watch {
        return Ok(build_all(&locations, args, None));
    }
    if args.files.iter().any(|file| is_stream(file)) {
        let error = Error::new("standard input cannot be watched");
        return Err(error.with_hint("name a manifest file"));
    }
    let mut watch = Watch::new()?;
    report::say("watching; Ctrl-C stops");
    loop {
        for (&file, location) in named.iter().zip(&mut locations) {
            // Watching starts before reading, so that no save is missed.
            location::candidates(file, args).iter().try_for_each(|manifest| watch.add(manifest))?;
            // A manifest that vanishes while it is saved must not bring back the built-in series.
            if location.manifest.is_none() {
                *location = ManifestLocation::find(file, args);
            }
        }
        build_all(&locations, args, Some(&mut watch));
        watch.wait()?;
    }
}

/// Builds each manifest in turn, even after one has failed, and gives the worst outcome.
fn build_all(
    locations: &[ManifestLocation],
    args: &GalleryArgs,
    mut watch: Option<&mut Watch>,
) -> Exit {
    let manifests: Vec<_> = locations.iter().map(ManifestLocation::read).collect();
    let has_only = |manifest: &Manifest| {
        args.only.as_ref().is_none_or(|name| manifest.figures.iter().any(|it| it.is_called(name)))
    };
    let is_found = manifests.iter().flatten().any(has_only);
    let mut worst = Exit::Done;
    for (location, manifest) in locations.iter().zip(manifests) {
        let exit = manifest.and_then(|manifest| {
            if let Some(watch) = &mut watch {
                let figures = manifest.figures.iter();
                let mut inputs = figures.flat_map(|entry| entry.files_read(&location.sources));
                inputs.try_for_each(|input| watch.add(&input))?;
            }
            if is_found && !has_only(&manifest) {
                return Ok(Exit::Done);
            }
            Ok(build::run(&manifest, location, args, &System::default(), &|| ())?.exit(args.check))
        });
        let exit = exit.inspect_err(report::error).unwrap_or(Exit::Failed);
        worst = worst.max(exit);
    }
    worst
}
