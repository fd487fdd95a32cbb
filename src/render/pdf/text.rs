//! A text item as the operators that show it, such that it copies out as it was written.

use pdf_writer::{Content, Name, Str, TextStr};

use super::fonts::{Fonts, Subset};
use crate::scene::{EM, Glyph, Point, Text};

/// Readers join close neighbours of one font, size and colour. This change of size parts them.
const UNSEEN_CHANGE: f64 = 1.000_01;

#[derive(Default)]
pub(super) struct TextWriter {
    /// Where the last text ended, and the size that it was given.
    last: Option<(Point, f64)>,
}

impl TextWriter {
    pub fn show(&mut self, text: &Text, fonts: &mut Fonts, content: &mut Content) {
        let would_join = |(end, size): (Point, f64)| {
            size == text.size && end.distance_squared(text.origin) < 2.0 * size * size
        };
        let size = text.size * if self.last.is_some_and(would_join) { UNSEEN_CHANGE } else { 1.0 };
        self.last = Some((Point::new(text.bounds().x1, text.origin.y), size));

        let Point { x, y } = text.origin;
        let matrix = if text.line.is_turned {
            [0.0, -1.0, -1.0, 0.0, x, y]
        } else {
            [1.0, 0.0, 0.0, -1.0, x, y]
        };
        content.begin_text().set_text_matrix(matrix.map(|v| v as f32));
        let mut pen = Pen { content, size, scale: 1.0, x: 0.0, y: 0.0, pending: Vec::new() };
        for run in &text.line.runs {
            let subset = fonts.subset(&run.face);
            pen.content.set_font(Name(subset.resource.as_bytes()), (size * run.scale) as f32);
            pen.scale = run.scale;
            for cluster in run.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                let mut spelling = copied(&text.string()[cluster[0].cluster.clone()]);
                // Readers turn such a line around letter by letter, inside ligatures too.
                if run.right_to_left {
                    spelling = spelling.chars().rev().collect();
                }
                pen.cluster(cluster, &spelling, subset);
            }
            pen.flush();
        }
        pen.rise_to(0.0);
        content.end_text();
    }
}

/// What a reader should copy and search: the text without its hints for breaking lines.
fn copied(text: &str) -> String {
    let kept =
        text.chars().filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}'));
    kept.map(|c| if c == '\u{a0}' { ' ' } else { c }).collect()
}

/// Follows a reader's position, in the units of the line.
struct Pen<'a> {
    content: &'a mut Content,
    size: f64,
    /// That of the present run.
    scale: f64,
    x: f64,
    y: f64,
    /// Stretches of glyph codes, each after a step back in thousandths of an em.
    pending: Vec<(f32, Vec<u8>)>,
}

impl Pen<'_> {
    fn cluster(&mut self, glyphs: &[Glyph], text: &str, subset: &mut Subset) {
        // A glyph has one meaning in its font. Where those don't spell the cluster, it is spelled out.
        let is_spelled = subset.learn(glyphs, text);
        if !is_spelled {
            self.flush();
            let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(text));
        }
        for glyph in glyphs {
            self.rise_to(glyph.y);
            let (code, advance) = subset.code_and_advance(glyph.id);
            let back = self.x - glyph.x;
            match self.pending.last_mut() {
                // Positions are rounded to whole units, and advances are not.
                Some((_, codes)) if back.abs() < 1.0 => codes.extend(code.to_be_bytes()),
                _ => {
                    let thousandths = (back * 1000.0 / EM / self.scale) as f32;
                    self.pending.push((thousandths, code.to_be_bytes().into()));
                    self.x = glyph.x;
                }
            }
            self.x += advance * self.scale;
        }
        if !is_spelled {
            self.flush();
            self.content.end_marked_content();
        }
    }

    fn rise_to(&mut self, y: f64) {
        if y != self.y {
            self.flush();
            self.content.set_rise(((0.0 - y) * self.size / EM) as f32);
            self.y = y;
        }
    }

    fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let mut operator = self.content.show_positioned();
        let mut items = operator.items();
        for (back, codes) in self.pending.drain(..) {
            if back != 0.0 {
                items.adjust(back);
            }
            items.show(Str(&codes));
        }
    }
}
