//! Compresses the built-in typeface, which is a quarter of the plugin otherwise.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for (name, face) in [("regular", dejavu::sans::regular()), ("bold", dejavu::sans::bold())] {
        fs::write(folder.join(name), miniz_oxide::deflate::compress_to_vec(face, 9))?;
    }
    Ok(())
}
