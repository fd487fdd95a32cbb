//! Below a board: the sum written out, or the queens' squares.

use super::position::Situation;
use super::squares::Squares;
use crate::figure::panel::Block;
use crate::figure::style::{Part, space};
use crate::figure::typeset::TextStyle;
use crate::scene::path::rounded;
use crate::scene::{Item, Rect};
use crate::words::signed;

/// The squares of a whole placement without weights are listed for up to this many queens.
const MOST_NAMED: usize = 40;

pub(super) fn draw(squares: &Squares<'_>, width: f64) -> Block {
    let position = squares.position;
    let context = squares.context;
    let queens = position.queens();
    let mut block = Block::default();
    // A search never adds up a permutation that it rejects.
    let counts =
        position.clashes().is_empty() || !matches!(*position.situation, Situation::Step { .. });
    // A lone queen is named by the title, and its weight is on its plinth.
    let is_sum = queens.len() > 1
        || (queens.len() == 1 && position.situation.backtracking().is_some())
        || position.board().size() == 1;
    if !context.has(Part::Sum) || queens.is_empty() || !counts || !is_sum {
        return block;
    }
    match position.board().score(queens) {
        Some(total) => block.stack(space::TABLE, sum(squares, total, width)),
        None if queens.len() > MOST_NAMED
            || queens.len() < position.board().size()
            || matches!(*position.situation, Situation::Step { .. }) => {}
        None => {
            let names: Vec<_> = queens.iter().map(|&queen| position.name(queen)).collect();
            let look = TextStyle::regular(context.sizes.subtitle, context.theme.ink);
            block.stack(space::LINE, context.paragraph(&names.join("  "), look, width));
        }
    }
    block
}

/// A term of the sum, or its total, with the sign before it.
struct Term {
    sign: &'static str,
    value: String,
    /// `None` for the total.
    name: Option<String>,
    width: f64,
}

/// In the largest type that keeps it on one line, or else wrapped.
fn sum(squares: &Squares<'_>, total: i64, width: f64) -> Block {
    let [sizes @ .., wrapped] = squares.context.sizes.sum;
    let mut settings = sizes.into_iter().map(|size| sum_in(size, squares, total, width));
    let one_line = settings.find(|(_, wraps)| !wraps);
    one_line.unwrap_or_else(|| sum_in(wrapped, squares, total, width)).0
}

/// The sum in this size of type, and whether it wraps.
fn sum_in(size: f64, squares: &Squares<'_>, total: i64, width: f64) -> (Block, bool) {
    let position = squares.position;
    let context = squares.context;
    let theme = squares.context.theme;
    let value_look = TextStyle::bold(size, theme.ink).centred();
    let name_look = context.small_print().centred();
    let total_look =
        TextStyle::bold(size * 1.2, theme.legible(theme.queen_weight, theme.queen)).centred();
    let term = |(index, &queen)| {
        let weight = position.board().weight(queen).unwrap_or(0);
        let name = position.name(queen);
        let (sign, value) = match index {
            0 => ("", signed(weight)),
            _ => (if weight < 0 { "−" } else { "+" }, weight.abs().to_string()),
        };
        let width =
            context.text.width(&value, value_look).max(context.text.width(&name, name_look));
        Term { sign, value, name: Some(name), width }
    };
    let mut terms: Vec<_> = position.queens().iter().enumerate().map(term).collect();
    let value = signed(total);
    terms.push(Term {
        sign: "=",
        width: context.text.width(&value, total_look) + size * 1.2,
        value,
        name: None,
    });

    // Signs take what room there is, within limits; a sum that is still too long wraps.
    let spare =
        (width - terms.iter().map(|term| term.width).sum::<f64>()) / (terms.len() - 1) as f64;
    let gap = if spare < size { size * 1.3 } else { spare.min(size * 1.7) };
    let mut right = width;
    let mut x = 0.0;
    let mut y = size * 0.95;
    let mut items = Vec::new();
    let last = terms.len() - 2;
    let total_width = terms[terms.len() - 1].width;
    for (index, Term { sign, value, name, width: term_width }) in terms.into_iter().enumerate() {
        let lead = if sign.is_empty() { 0.0 } else { gap };
        // The last term goes down with the total, which never stands alone.
        let needed = lead + term_width + if index == last { gap + total_width } else { 0.0 };
        if x > 0.0 && x + needed > width + 0.5 {
            (x, y) = (0.0, y + size + 35.0);
        }
        items.push(
            context.text.set(
                sign,
                (x + lead / 2.0, y),
                TextStyle::regular(
                    (size * 0.8).max(context.sizes.small.min(size)),
                    theme.muted_ink,
                )
                .centred(),
            ),
        );
        let middle = x + lead + term_width / 2.0;
        match &name {
            Some(name) => {
                items.push(context.text.set(name, (middle, y + size / 2.0 + 14.0), name_look))
            }
            None => items.push(Item::fill(
                rounded(Rect::from_center_size((middle, y), (term_width, size * 1.9)), 6.0),
                theme.queen,
            )),
        }
        items.push(context.text.set(
            &value,
            (middle, y),
            if name.is_some() { value_look } else { total_look },
        ));
        x += lead + term_width;
        right = right.max(x - 0.5);
    }
    (Block { width: right, height: y + size / 2.0 + 21.0, items }, y > size)
}
