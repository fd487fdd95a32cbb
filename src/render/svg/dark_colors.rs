//! The classes that give elements their colours on a dark page.

use indexmap::IndexSet;

use crate::scene::{Color, Paint};

pub(super) struct DarkColors {
    prefix: String,
    /// The paint of the layer that is being written, on a light page and on a dark one.
    pub now: [Paint; 2],
    /// Those of each class.
    declarations: IndexSet<String>,
}

impl DarkColors {
    /// `now` starts as the paints of the page.
    pub fn new(prefix: &str, now: [Paint; 2]) -> Self {
        Self { prefix: prefix.into(), now, declarations: IndexSet::new() }
    }

    /// The class for an element of that layer, unless its colours stay.
    pub fn class(&mut self, paint: &Paint) -> Option<String> {
        let [light, dark] = self.now;
        let stroke = |paint: Paint| paint.stroke.map(|pen| pen.color);
        // A stroke that a clip cuts is written as a fill.
        let fill = if paint.fill == light.fill { dark.fill } else { stroke(dark) };
        let declare = |name: &str, own: Option<Color>, other: Option<Color>| match own.zip(other) {
            Some((own, other)) if own != other => format!("{name}:{other};"),
            _ => String::new(),
        };
        let wanted =
            declare("fill", paint.fill, fill) + &declare("stroke", stroke(*paint), stroke(dark));
        if wanted.is_empty() {
            return None;
        }
        let (index, _) = self.declarations.insert_full(wanted);
        Some(format!("{}-c{index}", self.prefix))
    }

    pub fn rules(&self) -> String {
        let rule = |(index, declarations)| format!(".{}-c{index}{{{declarations}}}", self.prefix);
        self.declarations.iter().enumerate().map(rule).collect()
    }
}
