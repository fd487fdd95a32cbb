//! `kilim carpet`, `queens` and `check`: from a product to its files.

use std::io;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};

use crate::command::args::Drawing;
use crate::command::inputs::Inputs;
use crate::command::overlap::spare_inputs;
use crate::command::product::{Piece, Product};
use crate::command::target::Target;
use crate::command::{advice, rules};
use crate::console::Exit;
use crate::console::report::{self, Meter};
use crate::export::files;
use crate::{Error, Figure, Format};

const PROGRESS_STEPS: u64 = 1000;

pub(super) fn run(drawing: &Drawing) -> Result<Exit, Error> {
    let mut targets = Target::all_of(drawing.output())?;
    if targets.is_empty() && !matches!(drawing, Drawing::Check(_)) {
        targets.push(Target { format: Format::Text, path: None });
    }
    rules::check(drawing, &targets)?;
    check_targets(&targets, &drawing.inputs())?;

    let mut product = drawing.make(&Inputs::default(), &targets, true)?;
    deliver(&mut product, &targets, &drawing.inputs())?;
    let summary = product.figure().and_then(Figure::summary_in_part);
    if let Some((summary, is_cut)) = &summary {
        let summary = format!(
            "{summary}{}",
            if *is_cut { "; --case K or --format json shows them" } else { "" }
        );
        match targets.iter().find(|target| target.path.is_none()) {
            None => files::print(&mut |out| writeln!(out, "{summary}"))?,
            Some(target) if target.format != Format::Json => report::say(&summary),
            Some(_) => {}
        }
    }
    product.remarks.iter().for_each(|remark| remark.show(None));
    Ok(if summary.is_some() && product.figure().is_some_and(Figure::is_wrong) {
        Exit::No
    } else {
        Exit::Done
    })
}

/// A search may take a minute, which a target that cannot be written would waste.
pub(super) fn check_targets(targets: &[Target], inputs: &[&std::path::Path]) -> Result<(), Error> {
    spare_inputs(inputs, targets.iter().flat_map(|target| &target.path))?;
    let mut paths = targets.iter().filter_map(|target| target.path_of(Some(1)));
    paths.try_for_each(|path| files::check_writable(&path))
}

/// Writes a product to every target, and adds what drawing brings to light to its remarks.
pub(super) fn deliver(
    product: &mut Product,
    targets: &[Target],
    inputs: &[&std::path::Path],
) -> Result<(), Error> {
    // Every limit is checked before the first file is written.
    let mut pieces = Vec::new();
    for target in targets {
        pieces.extend(
            product
                .pieces(target, None)?
                .into_iter()
                .map(|piece| (target.path_of(piece.number), piece)),
        );
    }
    spare_inputs(inputs, pieces.iter().flat_map(|(path, _)| path))?;
    for (path, piece) in pieces {
        let meter = Meter::bar(
            PROGRESS_STEPS,
            Duration::from_millis(500),
            piece.export().is_some_and(|export| export.size().is_some()),
        );
        meter.bar.set_message("drawing");
        let bar = meter.bar.clone();
        let colored = path.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let piece: Piece = piece.with(|export| {
            export
                .colored(colored)
                .on_progress(move |share| bar.set_position((share * PROGRESS_STEPS as f64) as u64))
        });
        match path {
            Some(path) => files::replace(&path, &mut |out| piece.encode(out))?,
            None => files::print(&mut |out| piece.encode(out))?,
        }
        advice::gather(piece.warnings(), product.is_fitted, &mut product.remarks);
    }
    Ok(())
}
