//! An empty folder with the sample inputs, in which to run the program.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbaImage;
use serde_json::Value;
use tempfile::TempDir;

pub const KILIM: &str = env!("CARGO_BIN_EXE_kilim");

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Sandbox(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub bytes: Vec<u8>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // A refusal can come before the input is read.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b).into());
        Run { code: output.status.code(), bytes: output.stdout, out, err }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.err);
        self
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        for entry in fs::read_dir(repository("examples/inputs")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), sandbox.0.path().join(entry.file_name())).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(KILIM);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a shell line with `kilim` on the path.
    pub fn shell(&self, line: &str) -> Run {
        let folder = Path::new(KILIM).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        Run::of(
            Command::new("sh").args(["-c", line]).current_dir(self.0.path()).env("PATH", path),
            "",
        )
    }

    pub fn pipe(&self, stdin: &str, line: &str) -> Run {
        Run::of(&mut self.command(line), stdin)
    }

    pub fn run(&self, line: &str) -> Run {
        self.pipe("", line)
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Run {
        self.run(line).exits(0)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Vec<Value> {
        self.ok(&format!("{line} --format json")).records()
    }

    #[track_caller]
    pub fn png(&self, line: &str) -> RgbaImage {
        image::load_from_memory(&self.ok(&format!("{line} --format png")).bytes).unwrap().into()
    }

    /// The text that a figure's PDF shows, a line for each text.
    #[track_caller]
    pub fn words(&self, line: &str) -> Vec<String> {
        crate::export::formats::texts(self.ok(&format!("{line} --format pdf")).bytes)
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let err = self.run(line).exits(2).err;
        assert!(err.contains(cause), "{line}: {err}");
    }
}

/// Waits for another process. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
