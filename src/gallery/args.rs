//! The flags of `kilim gallery`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args, Default)]
pub(crate) struct GalleryArgs {
    /// Manifests, or .md, .qmd, .html, .tex or .typ files whose comments hold commands [default: gallery.toml, or else the built-in series]
    #[arg(value_name = "MANIFEST|DOCUMENT")]
    pub files: Vec<PathBuf>,
    /// [default: the manifest's out, or its folder, or gallery]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write nothing; name the stale files and exit with 1
    #[arg(long, conflicts_with_all = ["watch", "force"])]
    pub check: bool,
    /// Rebuild when a manifest, a document or an input is saved
    #[arg(long)]
    pub watch: bool,
    /// Only this figure; in a document, its file's name without the extension
    #[arg(long, value_name = "NAME")]
    pub only: Option<String>,
    /// Take over files that are in the way, keeping each under a new name
    #[arg(long)]
    pub force: bool,
}
