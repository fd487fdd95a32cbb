//! The flags of `kilim gallery`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args, Default)]
pub(crate) struct GalleryArgs {
    /// [default: DIR/gallery.toml; without --out, also ./gallery.toml; or else the built-in series]
    pub manifest: Option<PathBuf>,
    /// [default: the manifest's out, or its folder, or gallery]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write nothing; name the stale files and exit with 1
    #[arg(long, conflicts_with_all = ["watch", "force"])]
    pub check: bool,
    /// Rebuild when the manifest or an input is saved
    #[arg(long)]
    pub watch: bool,
    /// Only this figure
    #[arg(long, value_name = "NAME")]
    pub only: Option<String>,
    /// Take over files that are in the way, keeping each under a new name
    #[arg(long)]
    pub force: bool,
}
