//! The editor's server: the time from an edit to its picture, and its memory over a thousand edits.
//!
//! `tests/browser/measure-editor.js` adds the browser's share.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

const KILIM: &str = env!("CARGO_BIN_EXE_kilim");
const FIGURES: [&str; 6] = [
    "carpet 9",
    "carpet 9 --steps",
    "carpet 30 --cell 32",
    "queens --random --seed 7",
    "queens --size 4 --tree",
    "carpet 500",
];
const ROUNDS: usize = 21;
const EDITS: usize = 1000;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// What the editor's page knows of its server.
struct Page {
    host: String,
    token: String,
    edits: usize,
}

impl Page {
    /// Gives a figure a new title, and returns the milliseconds until its picture has come.
    fn edit(&mut self, command: &str) -> Outcome<f64> {
        self.edits += 1;
        let text = format!("{command} --title 'Edit {}'", self.edits);
        let start = Instant::now();
        self.post("act", &json!({ "action": { "kind": "type", "text": text } }))?;
        let answer = self.post("draw", &json!({ "job": "bench", "ticket": self.edits }))?;
        let elapsed = start.elapsed();
        let answer: Value = serde_json::from_slice(&answer)?;
        answer["image"].as_str().ok_or(format!("{command}: {answer}"))?;
        Ok(elapsed.as_secs_f64() * 1e3)
    }

    fn post(&self, route: &str, body: &Value) -> Outcome<Vec<u8>> {
        let Self { host, token, .. } = self;
        let body = body.to_string();
        let request = format!(
            "POST /{token}{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut connection = BufReader::new(TcpStream::connect(host)?);
        connection.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") && connection.read_line(&mut head)? > 0 {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut answer = vec![0; length.ok_or("no length")?.parse()?];
        connection.read_exact(&mut answer)?;
        Ok(answer)
    }
}

fn median(mut measure: impl FnMut() -> Outcome<f64>) -> Outcome<f64> {
    let mut times = (0..ROUNDS).map(|_| measure()).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}

/// The milliseconds that the command takes on its own.
fn alone(command: &str) -> Outcome<f64> {
    let start = Instant::now();
    let run = Command::new(KILIM).args(command.split(' ')).args(["--format", "png"]).output()?;
    run.status.success().then_some(()).ok_or(format!("{command} failed"))?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn resident_mebibytes(process: u32) -> Outcome<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))
        .map_err(|cause| format!("this benchmark needs Linux's /proc: {cause}"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? / 1024.0)
}

fn measure(address: &str, process: u32) -> Outcome<()> {
    let parts = address.trim().strip_prefix("http://").and_then(|rest| rest.split_once('/'));
    let (host, token) = parts.ok_or("no address")?;
    let mut page = Page { host: host.into(), token: token.into(), edits: 0 };

    println!("| Edits | The server's memory |\n|---|---|");
    for edit in 1..=EDITS {
        page.edit(FIGURES[edit % (FIGURES.len() - 1)])?;
        if edit == 100 || edit % 250 == 0 {
            println!("| {edit} | {:.1} MiB |", resident_mebibytes(process)?);
        }
    }
    println!("\n| Figure | Edit to picture | The command, to PNG | Ratio |\n|---|---|---|---|");
    for command in FIGURES {
        let edited = median(|| page.edit(command))?;
        let run = median(|| alone(command))?;
        println!("| `{command}` | {edited:.1} ms | {run:.1} ms | {:.2} |", edited / run);
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let mut command = Command::new(KILIM);
    command.args(["edit", "--no-open", "carpet", "9"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = command.spawn()?;
    let mut address = String::new();
    BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut address)?;
    let measured = measure(&address, server.id());
    server.kill()?;
    server.wait()?;
    measured
}
