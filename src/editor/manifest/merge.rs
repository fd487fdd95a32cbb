//! Making the changes that lead from one manifest to another in a third.
//!
//! Following the file is such a merge, and so is Undo, whose changes lead back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::table::{Form, Table, comments_in};
use super::text::{FigureId, Listed, ManifestText};
use crate::Error;

/// For each figure that both sides changed in different ways, what they both started from.
pub(super) type Disputes = BTreeMap<FigureId, Arc<Table>>;

/// `theirs` with what changed from `base` to `mine`. In a dispute it has mine.
pub(super) fn merged(
    base: &ManifestText,
    mine: &ManifestText,
    theirs: &ManifestText,
    disputes: &mut Disputes,
) -> Result<ManifestText, Error> {
    let form = theirs.form;
    let mut whole = ManifestText { figures: Vec::new(), ..theirs.clone() };
    whole.tail = merged_comments([&base.tail, &mine.tail, &theirs.tail], form);
    for id in merged_order(base, mine, theirs) {
        let sides = [base, mine, theirs].map(|side| side.listed(id));
        let gap = merged_comments(sides.map(|side| side.map_or("", |one| &one.gap)), form);
        let (table, dispute) = merged_table(sides.map(|side| side.map(|one| &one.table)))?;
        if let Some(dispute) = dispute {
            disputes.entry(id).or_insert(dispute);
        }
        let Some(mut table) = table else {
            if comments_in(&gap).next().is_some() {
                whole.tail.insert_str(0, &gap);
            }
            continue;
        };
        if table.form.is_inline != form.is_inline {
            table = Arc::new(table.in_form(form)?);
        }
        whole.figures.push(Listed { id, gap, table });
    }
    Ok(whole)
}

/// The ids of both sides: in their order, but for those that I moved or added.
fn merged_order(base: &ManifestText, mine: &ManifestText, theirs: &ManifestText) -> Vec<FigureId> {
    let ids = |side: &ManifestText| Vec::from_iter(side.figures.iter().map(|figure| figure.id));
    let [base, mine, mut order] = [base, mine, theirs].map(ids);
    let is_everywhere = |id: &&FigureId| [&base, &mine, &order].iter().all(|it| it.contains(id));
    let pairs = base.iter().filter(is_everywhere).zip(mine.iter().filter(is_everywhere));
    let moved: Vec<_> = pairs.filter(|(was, is)| was != is).map(|(_, is)| *is).collect();
    for (slot, id) in order.iter_mut().filter(|id| moved.contains(id)).zip(&moved) {
        *slot = *id;
    }
    for (index, id) in mine.iter().enumerate() {
        let position = |id: &FigureId| order.iter().position(|known| known == id);
        if position(id).is_none() {
            let after = mine[..index].last().and_then(position).map(|at| at + 1);
            let at = after.or(mine[index..].iter().find_map(position)).unwrap_or(order.len());
            order.insert(at, *id);
        }
    }
    order
}

/// The page only moves such comments about, so the two sides never dispute them.
fn merged_comments([base, mine, theirs]: [&str; 3], form: Form) -> String {
    if theirs == base {
        return mine.into();
    }
    let mut added: Vec<_> = comments_in(mine).collect();
    let mut text = theirs.to_owned();
    for comment in comments_in(base) {
        if let Some(kept) = added.iter().position(|line| *line == comment) {
            added.remove(kept);
        } else {
            let mut lines: Vec<_> = text.split_inclusive('\n').collect();
            let gone = lines.iter().position(|line| line.trim() == comment.trim());
            gone.map(|at| lines.remove(at));
            text = lines.concat();
        }
    }
    if added.is_empty() {
        return text;
    }
    let blank = if form.is_inline { "" } else { "\n" };
    form.lines(&format!("{blank}{}\n", added.join("\n"))) + &text
}

type Merged = (Option<Arc<Table>>, Option<Arc<Table>>);

/// The figure, unless it is deleted, and the start of its dispute, if it has one.
pub(super) fn merged_table(sides: [Option<&Arc<Table>>; 3]) -> Result<Merged, Error> {
    let (base, mine, theirs) = match sides {
        [Some(base), Some(mine), Some(theirs)] => (base, mine, theirs),
        [Some(base), mine, theirs] => {
            return Ok(match mine.or(theirs) {
                Some(kept) if !kept.says_the_same(base) => (mine.cloned(), Some(base.clone())),
                _ => (None, None),
            });
        }
        [None, mine, theirs] => return Ok((theirs.or(mine).cloned(), None)),
    };
    if theirs.text == base.text {
        return Ok((Some(mine.clone()), None));
    }
    let mut table = theirs.clone();
    let mut dispute: Option<Arc<Table>> = None;
    for name in base.names().chain(mine.names()) {
        if mine.value(name) != base.value(name) && mine.value(name) != table.value(name) {
            if theirs.value(name) != base.value(name) {
                dispute = Some(dispute.as_ref().unwrap_or(theirs).with_key_of(base, name)?.into());
            }
            table = table.with_key_of(mine, name)?.into();
        }
    }
    Ok((Some(table), dispute))
}
