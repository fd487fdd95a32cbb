//! The name under which a ledger lists a manifest's files.

use std::path::Path;

use super::names::relative;
use crate::command::target::is_stream;
use crate::export::files::resolved;

/// These cannot be taken for a path, as they do not start with `./` or `../`.
const BUILT_IN: &str = "the built-in series";
const PIPED: &str = "a piped manifest with ";
/// A version 1 ledger did not say which manifest it was for.
pub(super) const UNKNOWN: &str = "an earlier manifest";

/// A file goes by its path from the gallery's folder, which a clone or a move of both keeps.
pub(super) fn name(manifest: Option<&Path>, first_figure: &str, out: &Path) -> String {
    let Some(manifest) = manifest else { return BUILT_IN.into() };
    let file = manifest.canonicalize().ok().filter(|file| !is_stream(manifest) && file.is_file());
    let Some(file) = file else { return format!("{PIPED}{first_figure}") };
    let out = out.canonicalize().unwrap_or_else(|_| out.into());
    let path = relative(&out, &file);
    if path.starts_with("../") { path } else { format!("./{path}") }
}

/// Whether the name leads to no manifest, so that one with the same figures may be its heir.
pub(super) fn is_lost(name: &str, out: &Path) -> bool {
    name != BUILT_IN && !(name.starts_with('.') && out.join(name).exists())
}

/// The name as a message gives it.
pub(super) fn described(name: &str, out: &Path) -> String {
    if name.starts_with('.') {
        let shown = relative(&resolved(Path::new(".")), &resolved(&out.join(name)));
        format!("`{shown}`")
    } else {
        name.into()
    }
}
