//! What the drawings of both puzzles are made with.

mod axes;
mod badges;
mod block;
mod context;
mod findings;
mod heading;
mod inspection;
mod legend;
mod patterns;
mod terminal;
mod traits;

pub(crate) use axes::Axes;
pub(crate) use badges::{BadgePlacer, corner_spots, haloed};
pub(crate) use block::{Block, text_boxes};
pub(crate) use context::{CuedItems, DrawContext, DrawLog, GLUE, LabelCache, glued};
pub(crate) use findings::{Finding, FindingList, MOST_FINDINGS};
pub(crate) use heading::Heading;
pub(crate) use inspection::{InsetBoard, Inspection};
pub(crate) use legend::{Key, Sample};
pub(crate) use patterns::{
    CROWN, cross, diamond, hatching, queen_pieces, repeated, stamped, stipple, symbols,
    tint_hatching,
};
pub(crate) use terminal::{ALARM, FAINT, PLAIN, STRONG, Terminal};
pub(crate) use traits::{
    AlongGrid, Braced, Described, Footed, Footer, FooterArea, Markable, Note, Occupant, Overlay,
    Panel, PanelOptions, Pause, SizeHints, Surface, TableForm,
};
