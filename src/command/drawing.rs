//! From a drawing command to its product.

use super::advice::advised;
use super::args::Drawing;
use super::inputs::Inputs;
use super::job::Job;
use super::product::{Made, Product};
use super::target::Target;
use super::{carpet, check, queens, still};
use crate::{Error, Figure};

impl Drawing {
    /// Reads, solves and styles. The flags have passed `rules::check` for these targets.
    pub fn make(
        &self,
        inputs: &Inputs<'_>,
        targets: &[Target],
        interactive: bool,
    ) -> Result<Product, Error> {
        let output = self.output();
        let mut job = Job::new(output, inputs, targets, interactive)?;
        let figure = match self {
            Drawing::Queens(args) if args.count => {
                let counts = queens::counts(args, &mut job).map_err(|error| advised(error, &[]))?;
                return Ok(job.finish(Made::Counts(counts)));
            }
            Drawing::Carpet(args) => carpet::figure(args, &mut job),
            Drawing::Queens(args) => queens::figure(args, &mut job),
            Drawing::Check(args) => check::figure(args, &mut job),
        };
        let figure = figure.map_err(|error| advised(error, &output.marks.0))?;
        job.check_sheet(figure.panel_count())?;
        let figure =
            self.steps().and_then(|steps| steps.delay).into_iter().fold(figure, Figure::delay);
        let still = Some(still::command(self, figure.panel_count()));
        Ok(Product { still, ..job.finish(Made::Figure(Box::new(figure))) })
    }
}
