//! Save loses nothing: not to Undo, not to the file's layout, and not to edits by hand meanwhile.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::editor::server::Served;
use crate::support::sandbox::Sandbox;

const MANIFEST: &str = "\
# Mine.
title = 'All'
formats = ['json']

# About a.
[[figure]]
section = 'One'
name = 'a'   # the first
command  =  'kilim carpet 9' # nine
# Above the caption.
caption = 'Nine' # beside it
# Under a.

# Boards.

[[figure]]
name = \"b\"
command = \"queens 4\"
";

struct Author {
    served: Served,
    sandbox: Sandbox,
}

impl Author {
    fn of(text: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("m.toml", text);
        Self { served: Served::start(&sandbox, "", "m.toml"), sandbox }
    }

    fn state(&self) -> Value {
        self.served.act(json!({ "kind": "look" }))["state"].take()
    }

    /// An action on the figure at this index, with its text if it takes one.
    fn does(&self, index: usize, kind: &str, text: &str) {
        let figure = self.state()["figures"][index]["id"].take();
        let acted =
            self.served.act_on(json!({ "figure": figure }), json!({ "kind": kind, "text": text }));
        assert!(acted["state"].is_object() && acted["refusal"].is_null(), "{kind}: {acted}");
    }

    fn decides(&self, keeps_mine: bool) {
        while let Some(conflict) = self.state()["conflicts"].get(0) {
            let (id, key) = (&conflict["figure"], &conflict["key"]);
            self.served
                .act(json!({ "kind": "decide", "id": id, "key": key, "keepsMine": keeps_mine }));
        }
    }

    fn saves(&self) -> String {
        self.does(0, "save", "");
        self.file()
    }

    fn file(&self) -> String {
        self.sandbox.text("m.toml")
    }

    fn writes(&self, text: &str) {
        self.sandbox.write("m.toml", text);
    }
}

#[test]
fn a_figure_moves_and_goes_with_its_own_comments_alone() {
    let author = Author::of(MANIFEST);
    author.does(0, "later", "");
    let moved = author.saves();
    assert!(moved.contains("\"queens 4\"\n\n# Boards.\n\n# About a.\n[[figure]]\n"), "{moved}");
    assert!(moved.ends_with("# beside it\n# Under a.\n"), "{moved}");
    author.does(0, "undo", "");
    author.does(0, "caption", "");
    assert_eq!(author.saves(), MANIFEST.replace("caption = 'Nine' ", ""));
    author.does(0, "delete", "");
    let rest = "# Boards.\n\n[[figure]]\nname = \"b\"\ncommand = \"queens 4\"\nsection = 'One'\n";
    assert_eq!(author.saves(), format!("# Mine.\ntitle = 'All'\nformats = ['json']\n\n{rest}"));
}

#[test]
fn a_key_that_both_changed_is_asked_about() {
    let theirs = MANIFEST.replace("carpet 9", "carpet 7").replace("'Nine'", "'Seven'");
    for (keeps_mine, size) in [(true, "carpet 5"), (false, "carpet 7")] {
        let author = Author::of(MANIFEST);
        author.does(0, "type", "carpet 5");
        author.writes(&theirs);
        assert!(author.served.act(json!({ "kind": "save" }))["message"].is_string());
        let conflicts = author.state()["conflicts"].take();
        assert_eq!(conflicts.as_array().unwrap().len(), 1);
        assert_eq!(
            [&conflicts[0]["mine"], &conflicts[0]["theirs"]],
            ["kilim carpet 5", "kilim carpet 7"]
        );
        author.decides(keeps_mine);
        assert_eq!(author.saves(), theirs.replace("carpet 7", size));
    }
    // Undo gives way to the file, and so does it for a figure that was deleted.
    for (kind, text) in [("type", "carpet 5"), ("delete", "")] {
        let author = Author::of(MANIFEST);
        author.does(0, kind, text);
        author.writes(&theirs);
        author.does(0, "undo", "");
        assert_eq!(author.saves(), theirs);
    }
}

#[test]
fn a_manifest_that_was_moved_away_is_written_whole() {
    let author = Author::of(MANIFEST);
    author.does(0, "rename", "c");
    author.saves();
    std::fs::remove_file(author.sandbox.path("m.toml")).unwrap();
    author.does(0, "undo", "");
    assert_eq!(author.saves(), MANIFEST);
}

#[test]
fn any_text_reads_back_the_same() {
    for quotes in ["'", "\"", "'''", "\"\"\""] {
        let author = Author::of(&MANIFEST.replace("'Nine'", &format!("{quotes}old{quotes}")));
        for text in ["it's", "\"a\" \\ '''", "two\nlines '''", "\u{7f}\t\r", "x' # y", " --a \\"] {
            author.does(0, "caption", &text.repeat(30));
            let saved: toml::Table = author.saves().parse().unwrap();
            assert_eq!(saved["figure"][0]["caption"].as_str(), Some(&*text.repeat(30)));
            author.does(0, "undo", "");
        }
    }
}

/// Makes manifests, in which every comment and every `alt` is a word that stands only once.
struct Maker {
    random: Pcg64,
    words: Vec<String>,
    is_inline: bool,
}

impl Maker {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn word(&mut self) -> String {
        self.words.push(format!("<{}>", self.words.len()));
        self.words[self.words.len() - 1].clone()
    }

    /// One of these forms, with a new word for each `@`.
    fn filled(&mut self, forms: &[&str]) -> String {
        let form = self.pick(forms);
        form.chars().map(|c| if c == '@' { self.word() } else { c.into() }).collect()
    }

    fn between_keys(&mut self) -> String {
        if self.is_inline && self.below(3) > 0 {
            return ", ".into();
        }
        let end = self.filled(&["\n", "\n", " # @\n", "\n# @\n", "\n\n  "]);
        if self.is_inline { format!(",{end}") } else { end }
    }

    fn figure(&mut self, name: &str) -> String {
        let mut keys = vec![
            format!("name = '{name}'"),
            self.pick(&[
                "command='carpet 2'",
                "command\u{a0}= \"kilim queens 4\"",
                "'command' = '''carpet 3'''",
            ])
            .into(),
        ];
        for key in ["caption = 'old'", "section = \"s\"", "formats = [ # @\n'json']"] {
            if self.below(2) == 0 {
                let at = self.below(keys.len() + 1);
                keys.insert(at, self.filled(&[key]));
            }
        }
        let last = keys.pop().unwrap();
        let keys: String = keys.into_iter().map(|key| key + &self.between_keys()).collect();
        let above = self.filled(&["", "\n", "# @\n", "\n# @\n", "\n# @\n\n", "\n# @\n\n  # @\n"]);
        if self.is_inline {
            format!("{above}{{{keys}{last}}}{}", self.filled(&[", ", ",\n", ", # @\n", " # @\n,"]))
        } else {
            format!(
                "{above}[[figure]]{}{keys}{last}{}",
                self.between_keys(),
                self.filled(&["\n", " # @\n", "\n# @\n"])
            )
        }
    }

    fn manifest(&mut self) -> String {
        let head =
            self.filled(&["", "# @\n", "# @\nindex = false\n", "formats = ['json'] # @\n\n"]);
        let figures: String =
            (0..=self.below(3)).map(|at| self.figure(&format!("f{at}"))).collect();
        let tail = self.filled(&["", "\n", "\n# @\n"]);
        let text = if self.is_inline {
            let figures = figures.strip_suffix(", ").unwrap_or(&figures);
            format!(
                "{head}figure = [{figures}{tail}]{}",
                self.filled(&["\n", " # @\nlang = 'en'\n"])
            )
        } else {
            head + &figures + &tail
        };
        match self.below(4) {
            0 => text.replace('\n', "\r\n"),
            1 => format!("\u{feff}{}", text.trim_end()),
            _ => text,
        }
    }

    /// The file with one more comment, `alt` or figure.
    fn by_hand(&mut self, text: &str) -> String {
        let lines = text.match_indices('\n').map(|(at, _)| at + 1);
        let names = text.match_indices("name = ").map(|(at, _)| at);
        let starts =
            text.match_indices(if self.is_inline { "{" } else { "[[figure]]" }).map(|(at, _)| at);
        let word = self.word();
        let end = if self.is_inline { ", " } else { "\n" };
        let name =
            format!("name = 'h{}'{end}command = 'carpet 1'{end}alt = '{word}'", self.words.len());
        let (places, added): (Vec<_>, _) = match self.below(3) {
            0 => (lines.collect(), format!("# {word}\n")),
            1 => (names.collect(), format!("alt = '{word}'{end}")),
            _ if self.is_inline => (starts.collect(), format!("{{{name}}}, ")),
            _ => (starts.collect(), format!("[[figure]]\n{name}\n")),
        };
        let mut edited = text.to_owned();
        edited.insert_str(
            places.get(self.below(places.len().max(1))).copied().unwrap_or(text.len()),
            &added,
        );
        let plain = edited.replace('\u{a0}', " ").parse::<toml::Table>();
        // The figure may have had an `alt` already.
        if plain.is_err() {
            self.words.pop();
        }
        if plain.is_ok() { edited } else { text.into() }
    }
}

#[test]
fn nothing_is_lost_that_nobody_deleted_and_undoing_all_gives_the_file_back() {
    for seed in 0..60 {
        let random = Pcg64::seed_from_u64(seed);
        let mut maker = Maker { random, words: Vec::new(), is_inline: seed % 2 == 0 };
        let is_edited_by_hand = seed % 3 > 0;
        let deletes = seed % 5 > 1;
        let first = maker.manifest();
        let author = Author::of(&first);
        let mut log = Vec::new();
        let has_every_word = |text: &str, words: &[String], log: &[&str]| {
            let lost = words.iter().find(|word| !text.contains(*word));
            assert_eq!(lost, None, "seed {seed}: {log:?}\n{first}\nbecame\n{text}");
        };
        for turn in 0..14 {
            let kinds = [
                "type",
                "caption",
                "rename",
                "add",
                "duplicate",
                "earlier",
                "later",
                "delete",
                "undo",
                "undo",
                "redo",
                "save",
                "save",
                "hand",
                "hand",
            ];
            let kind = maker.pick(&kinds);
            let index = maker.below(author.state()["figures"].as_array().unwrap().len());
            log.push(kind);
            match kind {
                "hand" if is_edited_by_hand => author.writes(&maker.by_hand(&author.file())),
                "delete" if deletes => author.does(index, kind, ""),
                "hand" | "delete" => {}
                "save" => {
                    author.decides(false);
                    let saved = author.saves();
                    has_every_word(&saved, if deletes { &[] } else { &maker.words }, &log);
                }
                "type" => author.does(index, kind, &format!("carpet {}", turn + 4)),
                "rename" => author.does(index, kind, &format!("r{turn}")),
                _ => author.does(index, kind, maker.pick(&["", "new"])),
            }
        }
        while author.state()["canUndo"] == true {
            author.does(0, "undo", "");
        }
        author.decides(false);
        let last = author.saves();
        has_every_word(&last, &maker.words, &log);
        assert!(
            is_edited_by_hand || last == first,
            "seed {seed}: {log:?}\n{first}\nbecame\n{last}"
        );
    }
}
