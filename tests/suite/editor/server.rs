//! The editor's server and its guards. Each test starts its own, on a free port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread;

use serde_json::{Value, json};

use crate::support::sandbox::{Sandbox, eventually};

const MANIFEST: &str =
    "# Mine.\nformats = ['svg']\n\n[[figure]]\nname = 'a'   # the first\ncommand = 'carpet 9'\n";

pub struct Served {
    child: Child,
    host: String,
    /// The token between its slashes.
    root: String,
}

struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Answer {
    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Served {
    pub fn start(sandbox: &Sandbox, folder: &str, words: &str) -> Self {
        let mut command = sandbox.command(&format!("edit --no-open {words}"));
        command.current_dir(sandbox.path(folder));
        Self::of(command)
    }

    fn of(mut command: Command) -> Self {
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let rest = address.trim_end().strip_prefix("http://").unwrap();
        let (host, root) = rest.split_at(rest.find('/').unwrap());
        Self { child, host: host.into(), root: root.into() }
    }

    /// `head` is a request's first line and its headers.
    fn send(&self, head: &str, body: &[u8]) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut reader = BufReader::new(stream);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut head).unwrap() > 0, "{head}");
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    fn get(&self, route: &str) -> Answer {
        self.send(&format!("GET {}{route} HTTP/1.1\r\nHost: {}", self.root, self.host), b"")
    }

    fn post_head(&self, route: &str, length: usize) -> String {
        let Self { host, root, .. } = self;
        format!("POST {root}{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}")
    }

    fn post(&self, route: &str, content: &Value) -> Answer {
        let body = content.to_string();
        self.send(&self.post_head(route, body.len()), body.as_bytes())
    }

    /// Does something to the figure that `request` names, or else to the first.
    pub fn act_on(&self, mut request: Value, action: Value) -> Value {
        request["action"] = action;
        self.post("act", &request).json()
    }

    pub fn act(&self, action: Value) -> Value {
        self.act_on(json!({}), action)
    }

    fn enter(&self, command: &str) -> Value {
        self.act(json!({ "kind": "type", "text": command }))
    }

    fn draw(&self, command: &str, ticket: u64) -> Value {
        self.enter(command);
        self.post("draw", &json!({ "job": "j", "ticket": ticket })).json()
    }

    #[track_caller]
    fn draws(&self, command: &str) -> Value {
        let drawn = self.draw(command, 0);
        assert!(drawn["image"].is_string(), "{command}: {drawn}");
        drawn
    }

    #[track_caller]
    fn refuses(&self, command: &str, cause: &str) {
        let drawn = self.draw(command, 0);
        let message = drawn["message"].as_str();
        assert!(message.is_some_and(|message| message.contains(cause)), "{command}: {message:?}");
    }

    fn poll(&self) -> Value {
        self.post("poll", &json!({ "job": "j" })).json()
    }

    /// Saves, and gives the problems of the build.
    #[track_caller]
    pub fn save(&self) -> Value {
        let saved = self.act(json!({ "kind": "save" }));
        assert_eq!(saved["state"]["isSaved"], true, "{saved}");
        eventually(|| self.poll()["build"]["problems"].is_array());
        self.poll()["build"]["problems"].take()
    }
}

#[test]
fn only_its_own_page_gets_in() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "");
    let Served { host, root, .. } = &served;
    assert!(host.starts_with("127.0.0.1:") && root.len() == 34, "{host}{root}");
    assert_ne!(*root, Served::start(&sandbox, "", "").root);
    let page = served.get("");
    assert_eq!(page.status, 200);
    assert!(page.head.contains("default-src 'none'; script-src 'self';"), "{}", page.head);

    let shorter = format!("{}/", &root[..root.len() - 2]);
    for (path, headers) in [
        ("/", format!("Host: {host}")),
        ("/editor/script/main.js", format!("Host: {host}")),
        (&shorter, format!("Host: {host}")),
        (root, "Host: example.test".into()),
        (root, "Accept: */*".into()),
        (root, format!("Host: {host}\r\nOrigin: http://example.test")),
        (root, format!("Host: {host}\r\nOrigin: null")),
    ] {
        let answer = served.send(&format!("GET {path} HTTP/1.1\r\n{headers}"), b"");
        assert_eq!(answer.status, 403, "{path} {headers}");
    }
    assert_eq!([served.get("../board.txt").status, served.get("act").status], [404, 404]);
}

#[test]
fn a_request_past_the_limit_or_malformed_is_refused_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "");
    assert_eq!(served.send(&served.post_head("draw", (8 << 20) + 1), b"").status, 413);
    assert_eq!(served.send(&served.post_head("draw", usize::MAX / 4), b"").status, 413);
    assert_eq!(served.post("draw", &json!(1)).status, 422);
    served.draws("carpet 3");
}

#[test]
fn a_command_only_draws_and_reads_only_what_it_may() {
    let sandbox = Sandbox::new();
    sandbox.write("post/own.txt", "1 2\n3 4\n");
    let served = Served::start(&sandbox, "post", "queens ../board.csv");
    served.draws("queens own.txt");
    served.draws("queens ../post/own.txt");
    served.draws("queens ../board.csv --heat");
    let absolute = format!("queens '{}'", sandbox.path("board.txt").display());
    for command in [
        "queens ../board.txt",
        "queens ../missing.txt",
        "queens missing/../../board.txt",
        &absolute,
        "carpet --from ../carpet-wrong.txt",
        "carpet 3 --theme ../sepia.toml",
        "carpet 3 --font ../board.txt",
        "carpet 3 --font-family ../a.ttf",
        "check carpet own.txt ../carpet-wrong.txt",
        "sheet carpet 3 + queens ../board.txt",
    ] {
        served.refuses(command, "outside the editor's folder");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../board.txt", sandbox.path("post/link.txt")).unwrap();
        served.refuses("queens link.txt", "outside the editor's folder");
    }
    served.refuses("stress carpet -- touch ran", "draws no figure");
    served.refuses("gallery", "draws no figure");
    served.draws("carpet 3 -o ran.png");
    served.refuses("queens -", "the Input box is empty");
    served.refuses("queens - <<END\n1 2\n3 x\nEND", "in the Input box, line 2");
    assert!(!sandbox.list("post").iter().any(|name| name.starts_with("ran")));
}

#[test]
fn a_download_has_the_bytes_of_the_command_with_the_shared_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("gallery.toml", format!("flags = '--cell 12 --heat'\n{MANIFEST}"));
    let served = Served::start(&sandbox, "", "");
    let command = "carpet 4 --steps --mark '2/1:1=a <b>'";
    assert_eq!(served.draws(command)["sharedValues"], json!({ "cell": "12" }));
    for format in ["png", "svg", "pdf", "gif", "html"] {
        let answer = served.post("download", &json!({ "format": format }));
        let run = sandbox.ok(&format!("{command} --cell 12 --format {format}"));
        assert!(answer.body == run.bytes, "{format}");
    }
}

#[test]
fn the_page_is_told_where_each_panel_is_and_what_marks_call_it() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "");
    let bare = served.draws("carpet 3 --bare --cell 10");
    assert_eq!(
        bare["panels"][0]["bands"],
        json!([{ "window": [1, 1, 2, 3], "x": 0.0, "y": 0.0, "cell": 10.0 }])
    );
    let sheet = served.draws("sheet carpet 3 --mark 1:1 + carpet 5 --steps 2,4 --origin 0");
    let facts = |panel: &Value| json!([panel["member"], panel["number"], panel["marksBefore"]]);
    let panels: Vec<_> = sheet["panels"].as_array().unwrap().iter().map(facts).collect();
    assert_eq!(json!(panels), json!([[1, null, 0], [2, 2, 1], [2, 4, 1]]));
}

#[test]
fn a_new_edit_cancels_a_search_whose_progress_shows_meanwhile() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "");
    thread::scope(|scope| {
        let search = scope.spawn(|| served.draw("queens --random --size 100 --time-limit 600", 1));
        eventually(|| served.poll()["scores"].is_object());
        assert_eq!(served.post("nonsense", &json!({ "job": "j", "ticket": 2 })).status, 404);
        assert!(served.poll()["scores"].is_object(), "a wrong address cancels nothing");
        assert!(served.draw("carpet 3", 2)["image"].is_string());
        assert_eq!(search.join().unwrap()["message"], "the command was cancelled");
    });
}

#[test]
fn a_mark_does_not_wait_for_the_search_again() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "");
    let board = "queens --random --size 100 --time-limit 1";
    assert!(served.draw(board, 1)["image"].is_string());
    thread::scope(|scope| {
        let marking = scope.spawn(|| served.draw(&format!("{board} --mark 2:2"), 2));
        while !marking.is_finished() {
            let poll = served.poll();
            assert!(poll["scores"].is_null(), "{poll}");
            thread::sleep(std::time::Duration::from_millis(50));
        }
        assert!(marking.join().unwrap()["image"].is_string());
    });
}

#[test]
fn saving_changes_only_the_edit_and_tells_of_the_build() {
    let sandbox = Sandbox::new();
    sandbox.write("post/m.toml", format!("out = '../site'\n{MANIFEST}"));
    let served = Served::start(&sandbox, "", "post/m.toml");
    let is_refused = || served.act(json!({ "kind": "save" }))["message"].is_string();
    for bad in ["carpet 9 --nonsense", "queens ../board.txt"] {
        served.enter(bad);
        assert!(is_refused(), "{bad}");
    }
    served.enter("carpet 5");
    served.act(json!({ "kind": "rename", "text": "../a" }));
    assert!(is_refused());
    served.act(json!({ "kind": "undo" }));
    assert_eq!(served.save(), json!([]));
    assert!(sandbox.text("post/m.toml").ends_with(&MANIFEST.replace("carpet 9", "carpet 5")));
    sandbox.ok("gallery post/m.toml --check");
    assert!(sandbox.path("site/a.svg").exists());

    served.enter("carpet 5 --highlight 6");
    assert!(served.save()[0]["message"].as_str().unwrap().contains("no snake 6"));
    served.enter("carpet 2");
    sandbox.write("post/m.toml", "[[figure");
    assert!(is_refused());
    assert_eq!(sandbox.text("post/m.toml"), "[[figure");
}

#[test]
fn a_build_holds_up_no_picture_and_gives_way_to_a_newer_one() {
    let sandbox = Sandbox::new();
    let slow = "[[figure]]\nname = 'b'\ncommand = 'queens 100 --random --time-limit 600'\n";
    sandbox.write("gallery.toml", format!("{MANIFEST}{slow}"));
    let served = Served::start(&sandbox, "", "");
    for _ in 0..8 {
        assert_eq!(served.act(json!({ "kind": "save" }))["build"]["total"], 2);
    }
    served.draws("queens 13 --random");
    sandbox.write("gallery.toml", MANIFEST);
    assert_eq!(served.save(), json!([]));
    sandbox.ok("gallery --check");
}

#[test]
fn the_first_save_stays_in_the_folder_and_adds_to_a_manifest_that_is_there() {
    let sandbox = Sandbox::new();
    let older = MANIFEST.replace("'a'", "'carpet'");
    sandbox.write("post/gallery.toml", &older);
    let served = Served::start(&sandbox, "post", "carpet 4");
    served.enter("carpet 5");
    let is_saved =
        |name: &str| served.act(json!({ "kind": "save", "name": name }))["state"].is_object();
    for name in ["../out.toml", "sub/in.toml", "notes.txt", ""] {
        assert!(!is_saved(name), "{name}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../out.toml", sandbox.path("post/link.toml")).unwrap();
        assert!(!is_saved("link.toml"));
    }
    assert!(!sandbox.path("out.toml").exists());
    assert!(is_saved("gallery.toml"));
    served.act(json!({ "kind": "undo" }));
    served.save();
    let added = "\n[[figure]]\nname = \"carpet-2\"\ncommand = \"carpet 4\"\n";
    assert_eq!(sandbox.text("post/gallery.toml"), format!("{older}{added}"));
}

#[test]
fn a_start_that_cannot_work_is_refused_in_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.toml", "[[figure");
    sandbox.refuses("edit --no-open broken.toml", "broken.toml");
    sandbox.refuses("edit --no-open sepia.toml", "a manifest has keys");
    sandbox.refuses("edit --no-open missing/m.toml", "cannot open `missing`");
    sandbox.refuses("edit --no-open carpet 9 --nonsense", "--nonsense");
    let served = Served::start(&sandbox, "", "");
    let port = served.host.rsplit(':').next().unwrap();
    sandbox.refuses(&format!("edit --no-open --port {port}"), "cannot listen");
}

#[test]
fn the_page_speaks_the_figure_s_language() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "carpet 3 --lang zh");
    let page = String::from_utf8(served.get("").body).unwrap();
    assert!(page.contains("保存"));
    assert!(String::from_utf8(served.get("?lang=en").body).unwrap().contains(">Save<"));
}

#[test]
fn idle_connections_and_other_servers_cookies_keep_nobody_out() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "", "");
    let mut idle: Vec<_> = (0..200).map(|_| TcpStream::connect(&served.host).unwrap()).collect();
    let head = format!("GET {} HTTP/1.1\r\nHost: {}\r\nCookie: name=蛇", served.root, served.host);
    assert_eq!(served.send(&head, b"").status, 200);
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0, "the oldest was closed");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_an_address_that_works_once() {
    let sandbox = Sandbox::new();
    sandbox.write("browser.sh", "echo \"$1\" > opening && mv opening opened\n");
    let mut command = sandbox.command("edit");
    command.env("BROWSER", "sh browser.sh %s");
    let served = Served::of(command);
    eventually(|| sandbox.path("opened").exists());
    let opened = sandbox.text("opened");
    assert!(!opened.contains(&served.root));
    let path = opened.trim().split_once(&served.host).unwrap().1;
    let visit = || served.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", served.host), b"");
    assert!(visit().head.contains(&format!("location: {}", served.root)));
    assert_eq!(visit().status, 403);
}
