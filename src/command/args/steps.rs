//! The flags that show a figure step by step.

use clap::builder::RangedI64ValueParser;
use clap::{Args, value_parser};

use super::declare::{Affects, Data, Declare, Owner};
use crate::Steps;
use crate::command::values;

#[derive(Clone, Args)]
#[command(next_help_heading = "Steps")]
pub(crate) struct StepArgs {
    /// Step by step: a sheet, or frames in gif and apng
    #[arg(long, value_name = "LIST", value_parser = values::steps, long_help = "Step by step, or only the steps 1..6,113: a sheet, or frames in gif and apng", needs_data = Data::ValidCarpet, needs_data = Data::RoomForPanels)]
    pub steps: Option<Option<Steps>>,
    /// Make the steps move, in svg, gif and apng
    #[arg(long, implies = "steps", owner = Owner::Sheet, affects = Affects::Motion)]
    pub animate: bool,
    /// How long a step shows; it also turns any sheet into an animation [default: 500]
    #[arg(long, value_name = "MS", hide_short_help = true, value_parser = delays(), owner = Owner::Sheet, affects = Affects::Animations)]
    pub delay: Option<u16>,
}

pub(super) fn delays() -> RangedI64ValueParser<u16> {
    value_parser!(u16).range(10..=20_000)
}

impl StepArgs {
    pub fn chosen(&self) -> Option<Steps> {
        self.steps.clone().map(Option::unwrap_or_default).or(self.animate.then_some(Steps::Usual))
    }
}
