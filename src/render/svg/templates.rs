//! The elements that a figure has by the thousand.
//!
//! Building one takes far longer than copying its text, and most differ only in a few numbers. So
//! each kind is built once, with gaps for those.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::Element;

use super::numbers::decimal;
use crate::scene::{Paint, Stroke};

const GAP: &str = "\0";
const MOST_REMEMBERED: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Tag {
    Path,
    /// A path inside `defs`.
    Definition,
    Use,
    /// Only its start, since its children are still to come.
    Group,
}

/// Numbers and ids, which need no escaping. An empty one is left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Values<'a> {
    pub path_data: &'a str,
    pub id: &'a str,
    pub transform: &'a str,
    pub x: &'a str,
    pub target: &'a str,
    pub y: &'a str,
}

impl<'a> Values<'a> {
    /// In the order of their names, as the crate writes them.
    fn attributes(self) -> [(&'static str, &'a str); 6] {
        let Self { path_data, id, transform, x, target, y } = self;
        [
            ("d", path_data),
            ("id", id),
            ("transform", transform),
            ("x", x),
            ("xlink:href", target),
            ("y", y),
        ]
    }
}

/// All of an element but its values.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
    tag: Tag,
    fill: Option<Option<[u8; 3]>>,
    stroke: Option<([u8; 3], u64, bool)>,
    class: Option<String>,
    has_value: [bool; 6],
}

/// For each kind, the texts around its gaps.
#[derive(Default)]
pub(super) struct Templates(FxHashMap<Kind, Vec<String>>);

impl Templates {
    pub fn write(
        &mut self,
        out: &mut dyn Write,
        tag: Tag,
        (paint, class): (Option<&Paint>, Option<String>),
        values: Values<'_>,
    ) -> io::Result<()> {
        let attributes = values.attributes();
        let mut given = attributes.iter().filter(|(_, value)| !value.is_empty());
        let stroke = paint.and_then(|paint| paint.stroke);
        let kind = Kind {
            tag,
            fill: paint.map(|paint| paint.fill.map(|color| color.0)),
            stroke: stroke.map(|pen| (pen.color.0, pen.width.to_bits(), pen.round)),
            class,
            has_value: attributes.map(|(_, value)| !value.is_empty()),
        };
        if self.0.len() == MOST_REMEMBERED {
            self.0.clear();
        }
        let texts = self.0.entry(kind).or_insert_with_key(|kind| {
            let text = with_gaps(kind, paint, &Vec::from_iter(given.clone().map(|it| it.0)));
            (text + "\n").split(GAP).map(String::from).collect()
        });
        for text in texts {
            out.write_all(text.as_bytes())?;
            out.write_all(given.next().map_or("", |it| it.1).as_bytes())?;
        }
        Ok(())
    }
}

fn with_gaps(kind: &Kind, paint: Option<&Paint>, gaps: &[&str]) -> String {
    let name = match kind.tag {
        Tag::Path | Tag::Definition => "path",
        Tag::Use => "use",
        Tag::Group => "g",
    };
    let mut element = painted(name, paint, kind.class.as_deref());
    gaps.iter().for_each(|&name| element.assign(name, GAP));
    match kind.tag {
        Tag::Path | Tag::Use => element.to_string(),
        Tag::Definition => as_definition(element),
        Tag::Group => start_tag(&element),
    }
}

pub(super) fn painted(name: &str, paint: Option<&Paint>, class: Option<&str>) -> Element {
    let mut element = Element::new(name);
    class.into_iter().for_each(|class| element.assign("class", class));
    let Some(paint) = paint else { return element };
    element.assign("fill", paint.fill.map_or("none".into(), |color| color.to_string()));
    if let Some(Stroke { color, width, round }) = paint.stroke {
        element.assign("stroke", color.to_string());
        element.assign("stroke-width", decimal(width, 2));
        element.assign("stroke-linecap", if round { "round" } else { "square" });
        if round {
            element.assign("stroke-linejoin", "round");
        }
    }
    element
}

pub(super) fn as_definition(element: Element) -> String {
    let mut definitions = Element::new("defs");
    definitions.append(element);
    definitions.to_string().replace('\n', "")
}

pub(super) fn start_tag(element: &Element) -> String {
    format!("{}>", element.to_string().trim_end_matches("/>"))
}
