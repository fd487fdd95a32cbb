//! The words of the viewer and of the gallery's pages.

use serde::Serialize;

/// The viewer's script fills in what stands in braces.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ViewerWords {
    pub jump: &'static str,
    pub jump_to_snake: &'static str,
    pub jump_to_square: &'static str,
    pub unknown: &'static str,
    pub keys: &'static str,
    pub idle: &'static str,
    pub zoom_in: &'static str,
    pub zoom_out: &'static str,
    /// The button that shows what a small frame has no room for.
    pub more: &'static str,
    pub fit: &'static str,
    pub copy: &'static str,
    pub copied: &'static str,
    pub selected: &'static str,
    pub play: &'static str,
    pub pause: &'static str,
    pub steps: &'static str,
    pub cases: &'static str,
    pub previous_step: &'static str,
    pub next_step: &'static str,
    pub previous_panel: &'static str,
    pub next_panel: &'static str,
    /// Which fault of the list is chosen, and how many there are while none is.
    pub fault_position: &'static str,
    pub fault_count: &'static str,
    /// What an address asks for and the figure lacks.
    pub no_step: &'static str,
    pub no_case: &'static str,
    pub no_fault: &'static str,
    /// Which shell the copied command is quoted for.
    pub shell: &'static str,
    /// Where the copied command differs from the view.
    pub marks_left_out: &'static str,
    pub flags_left_out: &'static str,
    pub off_carpet: &'static str,
    pub drawn_whole: &'static str,
    pub draws_each: &'static str,
    pub crop_left_out: &'static str,
    pub node_alone: &'static str,
    pub input_left_out: &'static str,
    /// The name of a square in a tree.
    pub in_step: &'static str,
    pub previous: &'static str,
    pub next: &'static str,
    pub cell: &'static str,
    pub fault: &'static str,
    pub empty: &'static str,
    pub turns_at: &'static str,
    pub not_laid: &'static str,
    pub value: &'static str,
    pub queen: &'static str,
    pub blocked: &'static str,
    pub weight: &'static str,
    pub attacked: &'static str,
    pub safe: &'static str,
    /// What stands between two names, and between two sentences.
    pub comma: &'static str,
    pub space: &'static str,
}

/// Every word of the gallery's pages that is not the author's.
#[cfg(feature = "cli")]
#[derive(Clone, Copy)]
pub(crate) enum PageWord<'a> {
    /// The language that these words are in, as HTML names it.
    LanguageTag,
    /// Follows the ownership line, which is the same in every language.
    EditTheManifest,
    DefaultTitle,
    /// What a screen reader calls the thumbnails.
    Overview,
    Command,
    Snippets,
    Copy,
    /// What a screen reader calls the button of the block with this label.
    CopyBlock(&'a str),
    Copied,
    Selected,
    /// Unfolds a long block.
    ShowAll,
    FullSize,
    FullSizeFigure,
    Close,
    /// The link to a viewer, with its theme unless that is the default.
    OpenViewer(Option<&'a str>),
    /// Comments in a LaTeX snippet.
    NeedsSvgPackage,
    NeedsTikzPackage,
    NeedsChinesePackage,
    NeedsUnicodeFont,
}
