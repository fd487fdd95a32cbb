//! TeX mathematics as glyphs and rules. RaTeX parses it and lays it out, in Computer Modern.

use std::sync::{Arc, LazyLock, Mutex};

use kurbo::{Affine, Cap, Stroke, StrokeOpts};
use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions};
use ratex_lexer::lexer::Lexer;
use ratex_types::{DisplayItem, DisplayList, MathStyle, PathCommand};
use rustc_hash::FxHashMap;

use super::face::Face;
use crate::figure::cache::locked;
use crate::scene::{EM, Path, Rect, ShapedLine, Transform, path};

const MOST_CHARACTERS: usize = 500;
/// Of braces within braces.
const MOST_DEPTH: usize = 12;
const MOST_COLUMN_PAIRS: usize = 50;
/// In ems.
const MOST_WIDTH: f64 = 50.0;
const MOST_HEIGHT: f64 = 8.0;
/// How far ink may stand past a formula's ends, in ems, as an italic letter does in TeX.
const ITALIC_TAIL: f64 = 0.1;
/// The pen of a cancelling stroke and the like, in ems.
const PEN: f64 = 0.04;
/// TeX's category of a character with no special meaning.
const ORDINARY: u8 = 12;

/// Commands that RaTeX may know but a figure does not take, with what they do.
const REFUSED: [(&str, &str); 3] = [
    (
        "def gdef edef xdef let futurelet global long newcommand renewcommand providecommand \
         DeclareMathOperator",
        "defines a macro",
    ),
    ("href url htmlClass htmlId htmlStyle htmlData", "holds a link"),
    ("includegraphics input include", "names a file"),
];

/// A formula at the size of its text.
pub(super) struct Formula {
    pub line: ShapedLine,
    /// The size of its smallest glyph, as a share of the text's.
    pub smallest: f64,
}

impl Formula {
    /// `in_text_font` sets a character that Computer Modern lacks. The error ends the sentence
    /// "the formula is drawn as typed, since …".
    pub fn new(
        source: &str,
        in_text_font: &dyn Fn(char) -> Arc<ShapedLine>,
    ) -> Result<Self, String> {
        check_source(source)?;
        let list = laid_out(source, in_text_font)?;
        let mut pieces = Vec::new();
        for item in &list.items {
            pieces.extend(piece(item, list.height, in_text_font)?);
        }
        let inks = pieces
            .iter()
            .flat_map(|(piece, at)| piece.outlines.iter().map(|placed| at.apply(placed.bounds())));

        // TeX lets ink stand outside a box, but the layout must know of all of it.
        let advance = Rect::new(0.0, 0.0, list.width.max(0.0) * EM, 0.0);
        let whole = inks.fold(advance, |whole, ink| whole.union(ink));
        check_size(whole.width() / EM, whole.height() / EM)?;
        let beyond_a_tail = |length: f64| (length - ITALIC_TAIL * EM).max(0.0).round();
        let left = beyond_a_tail(-whole.x0);
        let width = left + advance.x1 + beyond_a_tail(whole.x1 - advance.x1);

        let bounds = Rect::new(0.0, whole.y0, width, whole.y1);
        let mut line = ShapedLine { bounds, ..ShapedLine::default() };
        line.add(pieces.iter().map(|(piece, at)| (&**piece, Transform { x: at.x + left, ..*at })));
        let inked = pieces.iter().filter(|(piece, _)| !piece.outlines.is_empty());
        Ok(Self { line, smallest: inked.map(|(_, at)| at.scale).fold(1.0, f64::min) })
    }
}

/// A glyph or a rule, and its place. RaTeX measures in ems from the top, `baseline` above ours.
fn piece(
    item: &DisplayItem,
    baseline: f64,
    in_text_font: &dyn Fn(char) -> Arc<ShapedLine>,
) -> Result<Option<(Arc<ShapedLine>, Transform)>, String> {
    let (DisplayItem::GlyphPath { color, x, y, .. }
    | DisplayItem::Line { color, x, y, .. }
    | DisplayItem::Rect { color, x, y, .. }
    | DisplayItem::Path { color, x, y, .. }) = item;
    if color.a == 0.0 {
        return Ok(None);
    }
    if *color != ratex_types::Color::BLACK {
        return Err("it sets a colour, and a formula takes that of its text".into());
    }
    let at = Transform::shift((x * EM).round(), ((y - baseline) * EM).round());
    let outline = match item {
        DisplayItem::GlyphPath { scale, font, char_code, .. } => {
            let glyph = glyph(font, *char_code, in_text_font);
            return Ok(Some((glyph, Transform { scale: *scale, ..at })));
        }
        DisplayItem::Line { width, thickness, .. } => {
            path::rect(Rect::new(0.0, -thickness / 2.0, *width, thickness / 2.0))
        }
        DisplayItem::Rect { width, height, .. } => path::rect(Rect::new(0.0, 0.0, *width, *height)),
        DisplayItem::Path { commands, fill: true, .. } => traced(commands),
        DisplayItem::Path { commands, fill: false, .. } => {
            let outline = traced(commands);
            // Stroking takes time by the length.
            check_size(outline.control_box().width(), outline.control_box().height())?;
            let pen = Stroke::new(PEN).with_caps(Cap::Butt);
            kurbo::stroke(outline, &pen, &StrokeOpts::default(), 1e-3)
        }
    };
    Ok(Some((Arc::new(ShapedLine::of_rule(Affine::scale(EM) * outline)), at)))
}

/// Refuses what is too long, too deep or no mathematics, before the parser sees it.
fn check_source(source: &str) -> Result<(), String> {
    if source.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(format!("it is past the limit of {MOST_CHARACTERS} characters"));
    }
    if source.trim() != source {
        return Err("a space stands just inside one of its dollars".into());
    }
    let mut lexer = Lexer::new(source);
    lexer.set_catcode('%', ORDINARY);
    let mut depth = 0_usize;
    let mut tokens = lexer.lex_all();
    tokens.retain(|token| token.text != " ");
    let texts: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
    for (index, token) in tokens.iter().enumerate() {
        match token.text.as_str() {
            "%" => return Err(r"it holds a comment (a per cent sign is `\%`)".into()),
            "$" => return Err("it holds a formula within a formula".into()),
            r"\begin" => check_environment(&texts[index + 1..])?,
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MOST_DEPTH {
            return Err(format!("its braces are past the limit of {MOST_DEPTH} levels"));
        }
        let Some(name) = token.command_name() else { continue };
        let refused = REFUSED.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
        if let Some((_, deed)) = refused {
            return Err(format!("`\\{name}` {deed}"));
        }
        if name.contains('@') {
            return Err(format!("`\\{name}` is one of TeX's inner commands"));
        }
    }
    Ok(())
}

/// RaTeX allocates the columns that `alignat` and its kin ask for. That is the one count in a
/// formula, so it must be small, and neither it nor the name before it may come from a macro.
fn check_environment(after_begin: &[&str]) -> Result<(), String> {
    let (name, rest) = literal_argument(after_begin).ok_or("an environment has no plain name")?;
    let has_count = name.starts_with("align") && name.contains("at");
    let count = literal_argument(rest).and_then(|(count, _)| count.parse::<usize>().ok());
    if has_count && count.is_none_or(|count| count > MOST_COLUMN_PAIRS) {
        return Err(format!("`{name}` takes a number up to the limit of {MOST_COLUMN_PAIRS}"));
    }
    Ok(())
}

/// A first token, or those in a first pair of braces, with the rest. `None` if it holds a command.
fn literal_argument<'a, 'b>(tokens: &'a [&'b str]) -> Option<(String, &'a [&'b str])> {
    let (inside, rest) = match tokens {
        ["{", rest @ ..] => {
            let end = rest.iter().position(|&token| token == "}")?;
            (&rest[..end], &rest[end + 1..])
        }
        _ => tokens.split_at_checked(1)?,
    };
    let text = inside.concat();
    text.chars().all(|c| c.is_ascii_alphanumeric() || c == '*').then_some((text, rest))
}

fn check_size(width: f64, height: f64) -> Result<(), String> {
    if width.abs() <= MOST_WIDTH && height.abs() <= MOST_HEIGHT {
        return Ok(());
    }
    Err(format!("it is past the limit of {MOST_WIDTH} em across and {MOST_HEIGHT} em down"))
}

fn laid_out(
    source: &str,
    in_text_font: &dyn Fn(char) -> Arc<ShapedLine>,
) -> Result<DisplayList, String> {
    let nodes = ratex_parser::parse(source)
        .map_err(|error| format!("it does not parse: {}", error.message))?;
    // RaTeX consults these only for the characters that its own fonts lack.
    let is_foreign =
        |c: &char| !c.is_ascii() && ratex_font::get_math_symbol(&c.to_string()).is_none();
    let metrics = |character| {
        let bounds = in_text_font(character).bounds.scale_from_origin(1.0 / EM);
        (character, FallbackGlyphMetrics { width: bounds.x1, height: -bounds.y0, depth: bounds.y1 })
    };
    let foreign = Arc::new(source.chars().filter(is_foreign).map(metrics).collect());
    let options = LayoutOptions::default().with_style(MathStyle::Text);
    let root = ratex_layout::layout_with_fallback_metrics(&nodes, &options, foreign);
    check_size(root.width, root.height + root.depth)?;
    ratex_layout::validate_layout(&root)
        .map_err(|cause| format!("it cannot be laid out: {cause}"))?;
    Ok(ratex_layout::to_display_list(&root))
}

fn glyph(font: &str, code: u32, in_text_font: &dyn Fn(char) -> Arc<ShapedLine>) -> Arc<ShapedLine> {
    let meant = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
    let own =
        FontId::parse(font).and_then(|id| face(id)?.lone_glyph(katex_ttf_glyph_char(id, code)));
    own.map_or_else(|| in_text_font(meant), Arc::new)
}

/// The upright face of the formulas, for all of a figure's text.
pub(super) fn computer_modern(bold: bool) -> Option<Arc<Face>> {
    face(if bold { FontId::MainBold } else { FontId::MainRegular })
}

/// A font is parsed when a formula first needs it. `None` for RaTeX's stand-ins, such as for Chinese.
fn face(id: FontId) -> Option<Arc<Face>> {
    static FACES: LazyLock<Mutex<FxHashMap<FontId, Option<Arc<Face>>>>> =
        LazyLock::new(Mutex::default);
    // The lock is held while loading, since a PDF tells its fonts apart by their addresses.
    let load = || {
        let bytes = ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{id}.ttf"))?;
        Face::load(Arc::new(bytes), 0, false)
    };
    locked(&FACES).entry(id).or_insert_with(load).clone()
}

fn traced(commands: &[PathCommand]) -> Path {
    let mut path = Path::new();
    for &command in commands {
        match command {
            PathCommand::MoveTo { x, y } => path.move_to((x, y)),
            _ if path.elements().is_empty() => {}
            PathCommand::LineTo { x, y } => path.line_to((x, y)),
            PathCommand::QuadTo { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                path.curve_to((x1, y1), (x2, y2), (x, y));
            }
            PathCommand::Close => path.close_path(),
        }
    }
    path
}
