//! A picture in words, for those who cannot see it.

use super::content::PageContent;
use super::rules::Arrangement;
use crate::words::{Label, Phrase, spoken};

/// A sheet's description tells of this many panels.
const DESCRIBED_PANELS: usize = 6;

/// `frame` picks one of the pages.
pub(crate) fn describe(content: &PageContent, arrangement: Arrangement, frame: usize) -> String {
    if let Some(alt) = &content.style.texts.alt {
        return alt.replace('\n', " ");
    }
    let words = content.words();
    let count = content.panels.len();
    let alone = (count == 1 && !content.is_lettered()) || arrangement == Arrangement::Pages;
    let heading = content.heading_of(alone.then_some(frame));
    let mut parts = vec![heading.title];
    if alone {
        parts.extend([heading.subtitle, content.panel(frame).describe()]);
    } else if arrangement == Arrangement::Frames || content.moving.len() == 1 {
        parts.extend([
            words.label(Label::Animation).into(),
            words.say(Phrase::AtTheEnd(&content.panel(count - 1).describe())),
        ]);
    } else {
        parts.push(heading.subtitle);
        // An animated sheet is told by the panels that it ends on.
        let mut told = Vec::from_iter(content.moving.iter().map(|panels| panels.end - 1));
        if told.is_empty() {
            told.extend(0..count);
        } else {
            parts.push(words.label(Label::Animation).into());
        }
        for &index in told.iter().take(DESCRIBED_PANELS) {
            let caption = content.caption(index);
            if content.is_lettered() {
                // A letter and a title of the author's do not say what the panel shows.
                let panel = content.panel(index);
                let has_title = !content.lettered[index].caption.title.is_empty();
                let computed = panel.heading().title;
                let title =
                    if has_title { caption.title } else { format!("{} {computed}", caption.title) };
                parts.extend([title, caption.subtitle, panel.describe()]);
            } else {
                parts.extend([caption.title, caption.subtitle]);
            }
        }
        if told.len() > DESCRIBED_PANELS {
            parts.push(words.say(Phrase::MorePanels(told.len() - DESCRIBED_PANELS)));
        }
    }
    let first_mark = parts.len();
    let shown = if alone { frame..frame + 1 } else { 0..count };
    for mark in shown.flat_map(|index| content.marks_on(index)) {
        if !parts[first_mark..].contains(&mark.sentence) {
            parts.push(mark.sentence);
        }
    }
    parts.extend(content.style.texts.note.clone());
    words.sentences(parts.iter().map(|part| spoken(part).into())).replace('\n', " ")
}
