//! The `tikzpicture`: its styles, its colours, the names of its cells, and a statement for each item.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::formula::latex;
use super::leaves::{TikzLeaf, leaves};
use super::paths::{Units, filled, number};
use super::words::Package;
use crate::scene::{Align, Color, EM, Paint, Path, Placed, Point, Scene, Stroke, Text, Transform};

/// TeX's points to one of PostScript's.
const TEX_POINTS: f64 = 72.27 / 72.0;
/// The sizes that Computer Modern has in every weight. Type of another size is scaled from one.
const DESIGN_SIZES: [f64; 7] = [5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 12.0];
/// An outline that stands in this many places gets a style.
const SHARED_FROM: usize = 3;
/// TikZ counts with TeX's lengths, which end a little past this.
pub(crate) const LARGEST_NUMBER: i64 = 16_000;

/// What a figure calls the things in its scene.
pub(crate) struct TikzNames {
    /// The side of a cell in pixels, which becomes the picture's unit.
    pub cell: f64,
    /// Of several names for one colour, the first is used.
    pub colors: Vec<(String, Color)>,
    pub grids: Vec<CellGrid>,
    /// The centre of each node of a tree in pixels, after its panel's number and its step.
    pub nodes: Vec<(Option<usize>, usize, Point)>,
}

/// A block of cells, whose centres become coordinates.
#[derive(Serialize, Deserialize)]
pub(crate) struct CellGrid {
    /// Its panel's number, unless there is only one.
    pub panel: Option<usize>,
    /// The top left corner, in pixels.
    pub corner: (f64, f64),
    pub rows: RangeInclusive<i64>,
    pub columns: RangeInclusive<i64>,
    /// On a board: the letter of each column and the rank of each row.
    pub chess: Option<[Vec<String>; 2]>,
}

pub(crate) fn write(scene: &Scene, names: &TikzNames, out: &mut dyn Write) -> io::Result<()> {
    let points = 72.0 / scene.resolution();
    let origin = names.grids.first().map_or(Point::ZERO, |grid| grid.corner.into());
    // Coordinates are right to a twentieth of a point.
    let places = if names.cell * points > 100.0 { 4 } else { 3 };
    let units = Units { origin, cell: names.cell, points, places };
    let mut picture = TikzPicture {
        names,
        units,
        body: String::new(),
        styles: BTreeMap::new(),
        colors: BTreeMap::new(),
        packages: BTreeSet::new(),
        comment: None,
    };

    // The body comes first, since it decides which styles, colours and packages are needed.
    let page = units.rectangle(scene.canvas());
    picture.add(&format!("  \\useasboundingbox {page};\n"));
    if let Some(color) = scene.background {
        let color = picture.color(color);
        picture.add(&format!("  \\fill[{color}] {page};\n"));
    }
    picture.comment = Some("the centres of the cells".into());
    names.grids.iter().for_each(|grid| picture.coordinates(grid));
    picture.comment = Some("the centres of the tree's nodes".into());
    for &(panel, step, centre) in &names.nodes {
        let name = format!("{}node-{step}", prefix(panel));
        picture.add(&format!("  \\coordinate ({name}) at {};\n", units.point(centre)));
    }
    picture.draw(&leaves(scene));

    writeln!(out, "{}", picture.first_line())?;
    writeln!(out, "% Written by kilim. A unit is a cell, and y points down.")?;
    writeln!(out, "\\begingroup{}%", plain_punctuation())?;
    let cell = number(names.cell * points, 4);
    writeln!(out, "\\begin{{tikzpicture}}[x={cell}bp, y=-{cell}bp,")?;
    for (kind, definitions) in &picture.styles {
        for (index, definition) in (1..).zip(definitions) {
            writeln!(out, "  {kind}{index}/.style={{{definition}}},")?;
        }
    }
    writeln!(out, "  kilim/.try]")?;
    for (name, Color([red, green, blue])) in &picture.colors {
        writeln!(out, "  \\definecolor{{{name}}}{{HTML}}{{{red:02X}{green:02X}{blue:02X}}}")?;
    }
    writeln!(out, "{}\\end{{tikzpicture}}\\endgroup%", picture.body)
}

/// What stands before each name in a panel.
fn prefix(panel: Option<usize>) -> String {
    panel.map(|number| format!("p{number}-")).unwrap_or_default()
}

/// Gives signs their usual meaning again. Babel makes commands of some, such as `-` in Czech and
/// `=` in Turkish, which is why this names them by their numbers and has no `=` itself.
fn plain_punctuation() -> String {
    const SUPERSCRIPT: u8 = 7;
    const OTHER: u8 = 12;
    let signs = b"!\"',-.:;<=>?`".iter().map(|&sign| (sign, OTHER)).chain([(b'^', SUPERSCRIPT)]);
    signs.map(|(sign, category)| format!(r"\catcode{sign} {category} ")).collect()
}

struct TikzPicture<'a> {
    names: &'a TikzNames,
    units: Units,
    body: String,
    /// The definitions of each kind of style, which are numbered from 1.
    styles: BTreeMap<&'static str, IndexSet<String>>,
    colors: BTreeMap<String, Color>,
    packages: BTreeSet<Package>,
    /// It waits for a statement, since many parts are empty.
    comment: Option<String>,
}

impl TikzPicture<'_> {
    fn first_line(&self) -> String {
        let names: Vec<_> = self.packages.iter().map(|package| package.name()).collect();
        let engine = if self.packages.contains(&Package::Fontspec) {
            ", with xelatex and a typeface that has all its letters"
        } else if self.packages.contains(&Package::Ctex) {
            ", with xelatex"
        } else {
            ""
        };
        format!(r"% Needs \usepackage{{{}}}{engine}.", [&["tikz"], &names[..]].concat().join(","))
    }

    fn add(&mut self, statement: &str) {
        if let Some(comment) = self.comment.take() {
            self.body.extend(["  % ", &comment, "\n"]);
        }
        self.body.push_str(statement);
    }

    fn style(&mut self, kind: &'static str, definition: String) -> String {
        let (index, _) = self.styles.entry(kind).or_default().insert_full(definition);
        format!("{kind}{}", index + 1)
    }

    fn color(&mut self, color: Color) -> String {
        let Color([red, green, blue]) = color;
        let name = match self.names.colors.iter().find(|(_, known)| *known == color) {
            Some((name, _)) => format!("kilim{name}"),
            None => format!("kilim{red:02X}{green:02X}{blue:02X}"),
        };
        self.colors.insert(name.clone(), color);
        name
    }

    /// A command and its options, without the closing bracket.
    fn painted(&mut self, paint: Paint) -> String {
        let fill = paint.fill.map(|color| self.color(color));
        let Some(pen) = paint.stroke else { return format!(r"\fill[{}", fill.unwrap_or_default()) };
        let fill = fill.map(|color| format!(", fill={color}")).unwrap_or_default();
        format!(r"\draw[{}{fill}", self.pen_options(pen))
    }

    fn pen_options(&mut self, pen: Stroke) -> String {
        let ends = if pen.round { "line cap=round, line join=round" } else { "line cap=rect" };
        let width = number(pen.width * self.units.points, 3);
        let style = self.style("pen", format!("line width={width}bp, {ends}"));
        format!("{style}, {}", self.color(pen.color))
    }

    fn coordinates(&mut self, grid: &CellGrid) {
        let prefix = prefix(grid.panel);
        // Counting from 1 in each loop, a cell's centre is half a cell back from its count.
        let half = self.units.cell / 2.0;
        let [x, y] = self.units.coordinates(Point::from(grid.corner) - (half, half));
        let plus =
            |offset: String| if offset.starts_with('-') { offset } else { format!("+{offset}") };
        let at = format!(r"at (\x{},\y{});", plus(x), plus(y));
        let each = |name: &str, count: &str, lines: &RangeInclusive<i64>| {
            let list = if *lines.end() < LARGEST_NUMBER {
                format!("{},...,{}", lines.start(), lines.end())
            } else {
                Vec::from_iter(lines.clone().map(|line| line.to_string())).join(",")
            };
            format!(r"\foreach \{name} [count=\{count}] in {{{list}}}")
        };
        let named = |name: &str, count: &str, line: &str, first: &i64, names: &[String]| {
            let names = names.join(",");
            format!(r"\foreach \{name} [count=\{count}, count=\{line} from {first}] in {{{names}}}")
        };
        // A second name takes far less of TeX's memory as an alias than as a coordinate.
        let (rows, columns, alias) = match &grid.chess {
            None => {
                (each("row", "y", &grid.rows), each("column", "x", &grid.columns), String::new())
            }
            Some([files, ranks]) => (
                named("rank", "y", "row", grid.rows.start(), ranks),
                named("file", "x", "column", grid.columns.start(), files),
                format!(r"[alias={prefix}\file\rank]"),
            ),
        };
        let coordinate = format!(r"\coordinate{alias} ({prefix}cell-\row-\column) {at}");
        self.add(&filled(&rows, [columns, coordinate], ""));
    }

    fn draw(&mut self, leaves: &[TikzLeaf]) {
        let mut uses = FxHashMap::default();
        for leaf in leaves {
            if let TikzLeaf::Symbols(set, ..) = leaf {
                set.iter().for_each(|placed| *uses.entry(placed.symbol.key).or_insert(0) += 1);
            }
        }
        for run in leaves.chunk_by(continues) {
            match &run[0] {
                TikzLeaf::Comment(part, None) => self.comment = Some((*part).into()),
                TikzLeaf::Comment(part, Some(number)) => {
                    self.comment = None;
                    self.add(&format!("  % {part} {number}\n"));
                }
                TikzLeaf::Shape(path, paint) => self.shape(path, *paint),
                TikzLeaf::EdgedLine(path, edge, body) => {
                    let edge = self.pen_options(*edge);
                    let start = format!("{}, preaction={{draw, {edge}}}]", self.painted(*body));
                    self.add(&filled(&start, self.units.operations(path), ";"));
                }
                TikzLeaf::Symbols(set, at, paint) => {
                    for same in set.chunk_by(|a, b| a.symbol.key == b.symbol.key) {
                        let is_shared = uses[&same[0].symbol.key] >= SHARED_FROM;
                        self.symbols(same, *at, *paint, is_shared);
                    }
                }
                TikzLeaf::Text(_) => self.line(&Vec::from_iter(run.iter().filter_map(text_of))),
                TikzLeaf::StartClip(clip) => {
                    let area = self.units.rectangle(*clip);
                    self.add(&format!("  \\begin{{scope}} \\clip {area};\n"));
                }
                TikzLeaf::EndClip => self.body.push_str("  \\end{scope}\n"),
            }
        }
    }

    fn shape(&mut self, path: &Path, paint: Paint) {
        let start = self.painted(paint) + "]";
        self.add(&filled(&start, self.units.operations(path), ";"));
    }

    /// One outline in several places.
    fn symbols(&mut self, set: &[Placed], at: Transform, paint: Paint, is_shared: bool) {
        let outline = &set[0].symbol.path;
        let places = set.iter().map(|placed| at.around(placed.shift()));
        if !is_shared {
            return places.for_each(|place| self.shape(&(place.affine() * outline), paint));
        }
        let around_origin = Units { origin: Point::ZERO, ..self.units };
        let operations = around_origin.operations(&(kurbo::Affine::scale(at.scale) * outline));
        let style = self.style("shape", filled("insert path={", operations, "}").trim().into());
        let statement = format!(r"}} {}, shift={{(\x,\y)}}, {style}];", self.painted(paint));
        let count = set.len();
        let places = (1..).zip(places).map(|(number, Transform { x, y, .. })| {
            self.units.coordinates(Point::new(x, y)).join("/")
                + if number < count { "," } else { "" }
        });
        self.add(&filled(r"\foreach \x/\y in {", places, &statement));
    }

    /// One node for texts that follow each other on a baseline.
    fn line(&mut self, texts: &[&Text]) {
        let first = texts[0];
        let mut packages = BTreeSet::new();
        let pieces: Option<Vec<_>> = texts.iter().map(|text| latex(text, &mut packages)).collect();
        let Some(pieces) = pieces else {
            // LaTeX cannot be trusted with these words, or lacks their signs.
            for text in texts {
                self.add("  % words as outlines\n");
                let outline = text.transform().affine() * text.line.outline();
                self.shape(&outline, Paint::fill(text.color));
            }
            return;
        };
        self.packages.append(&mut packages);
        let mut words = String::new();
        for (text, piece) in texts.iter().zip(pieces) {
            if text.color == first.color {
                words.push_str(&piece);
            } else {
                words.push_str(&format!(r"\textcolor{{{}}}{{{piece}}}", self.color(text.color)));
            }
        }
        let style = self.type_style(first);
        let at = self.units.point(anchor(first));
        self.add(&format!("  \\node[{style}] at {at} {{{words}}};\n"));
    }

    fn type_style(&mut self, text: &Text) -> String {
        let size = text.size * self.units.points * TEX_POINTS;
        // Scaling up keeps scripts at 5 pt or more.
        let design =
            DESIGN_SIZES.into_iter().rfind(|&design| design <= size).unwrap_or(DESIGN_SIZES[0]);
        let series = if text.line.is_bold { r"\bfseries" } else { r"\mdseries" };
        let side = match text.align {
            Align::Left => "base west",
            Align::Centre => "base",
            Align::Right => "base east",
        };
        let definition = format!(
            r"font=\fontsize{{{design}}}{{{design}}}{series}, scale={}, text={}, anchor={side}{}, inner sep=0, outer sep=0",
            number(size / design, 3),
            self.color(text.color),
            if text.line.is_turned { ", rotate=90" } else { "" },
        );
        self.style("type", definition)
    }
}

fn text_of(leaf: &TikzLeaf) -> Option<&Text> {
    if let TikzLeaf::Text(text) = leaf { Some(text) } else { None }
}

/// Whether a text starts where the last one ends, as in a title of two colours.
fn continues(last: &TikzLeaf, next: &TikzLeaf) -> bool {
    text_of(last).zip(text_of(next)).is_some_and(|(last, next)| {
        let end = Point::new(last.bounds().x1, last.origin.y);
        (last.size, last.line.is_bold, last.align) == (next.size, next.line.is_bold, Align::Left)
            && end.distance(next.origin) < 1e-6
    })
}

/// The point of the baseline that stays in place in another typeface.
fn anchor(text: &Text) -> Point {
    let share = text.align.share() * text.size / EM;
    let bounds = text.line.bounds;
    text.origin
        + if text.line.is_turned { (0.0, bounds.y0 * share) } else { (bounds.x1 * share, 0.0) }
}
