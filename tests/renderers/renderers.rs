//! kilim's vector files, drawn by other programs and compared with its own bitmaps.
//!
//! The tests run the built program: `target/debug/kilim`, or the one that `KILIM` names.

#[path = "../suite/support/font_files.rs"]
mod font_files;
mod formulas;
mod pdf;
#[path = "../suite/support/samples.rs"]
mod samples;
mod svg;
mod tikz;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use image::RgbaImage;
use tempfile::TempDir;

/// Two renderers stay within this of each other in [`worst_block`], and another digit does not.
const ONE_DIGIT: i32 = 40;

#[track_caller]
fn worst_block(a: &RgbaImage, b: &RgbaImage) -> i32 {
    samples::worst_of_blocks(4, a, b)
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// An empty folder with the sample inputs, in which to run the program.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        for entry in fs::read_dir(repository("examples/inputs")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), sandbox.0.path().join(entry.file_name())).unwrap();
        }
        sandbox
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    /// What a drawing command writes in a format.
    #[track_caller]
    fn file(&self, line: &str, format: &str) -> Vec<u8> {
        let program = env::var("KILIM").unwrap_or_else(|_| "target/debug/kilim".into());
        let output = Command::new(repository(&program))
            .args(shlex::split(line).unwrap())
            .args(["--format", format])
            .current_dir(self.0.path())
            .output()
            .expect("kilim is built");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    #[track_caller]
    fn png(&self, line: &str) -> RgbaImage {
        image::load_from_memory(&self.file(line, "png")).unwrap().into()
    }

    #[track_caller]
    fn text(&self, line: &str, format: &str) -> String {
        String::from_utf8(self.file(line, format)).unwrap()
    }
}
