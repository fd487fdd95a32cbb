//! The build script. It names this build by its sources, so that a gallery can tell who drew a figure,
//! and says how the program is linked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // The rasteriser's last bits differ between processor families.
    env::var_os("TARGET").hash(&mut hasher);
    for path in ["src", "Cargo.lock"].map(Path::new).into_iter().filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", path.display());
        hash_tree(path, &mut hasher)?;
    }
    println!("cargo::rustc-env=KILIM_BUILD_ID={:016x}", hasher.finish());
    if is_dynamic_glibc() {
        // Moving its 40,000 addresses at each start would take a third of a small figure's time.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    Ok(())
}

fn is_dynamic_glibc() -> bool {
    let setting = |name: &str| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    setting("OS") == "linux"
        && setting("ENV") == "gnu"
        && !setting("FEATURE").contains("crt-static")
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        // An editor's lock file can be a link to nothing, and is no source.
        fs::read(path).ok().hash(hasher);
        return Ok(());
    }
    let mut entries =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash_tree(entry, hasher))
}
