//! A picture in words, for those who cannot see it.

use super::constraints::Arrangement;
use super::content::PageContent;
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
    let alone = count == 1 || arrangement == Arrangement::Pages;
    let heading = content.heading_of(alone.then_some(frame));
    let mut parts = vec![heading.title];
    if alone {
        parts.extend([heading.subtitle, content.panel(frame).describe()]);
    } else if arrangement == Arrangement::Frames {
        parts.extend([
            words.label(Label::Animation).into(),
            words.say(Phrase::AtTheEnd(&content.panel(count - 1).describe())),
        ]);
    } else {
        parts.push(heading.subtitle);
        for caption in (0..count.min(DESCRIBED_PANELS)).map(|index| content.panel(index).caption())
        {
            parts.extend([caption.title, caption.subtitle]);
        }
        parts.extend(
            (count > DESCRIBED_PANELS)
                .then(|| words.say(Phrase::MorePanels(count - DESCRIBED_PANELS))),
        );
    }
    let first_mark = parts.len();
    for index in
        (if alone { frame..frame + 1 } else { 0..count }).filter(|_| !content.marks.is_empty())
    {
        for mark in content.marks_on(index) {
            if !parts[first_mark..].contains(&mark.sentence) {
                parts.push(mark.sentence);
            }
        }
    }
    parts.extend(content.style.texts.note.clone());
    words.sentences(parts.iter().map(|part| spoken(part).into())).replace('\n', " ")
}
