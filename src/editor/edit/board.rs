//! The gestures that change a board: its queens, its weights, and its blocked and fixed squares.

use super::context::{Edit, rewrite};
use super::gesture::{Gesture, square};
use super::options::{reads_a_board, view_of};
use crate::command::Inputs;
use crate::command::args::declare::Topic;
use crate::command::value::descriptor_of;
use crate::command::world::FileKind;
use crate::export::{BoardOnShow, shown_boards};
use crate::queens::{Board, Square, SquareName, read_boards, square_name};
use crate::{Error, Origin, Source};

/// The squares of a board that `--fix` or `--block` could have named, row by row.
fn closed(board: &Board, flag: &str) -> Vec<Square> {
    let is_closed = |square: &Square| {
        if flag == "fix" { board.fixed().contains(square) } else { board.is_blocked(*square) }
    };
    board.squares().filter(is_closed).collect()
}

impl Edit<'_> {
    /// Those of the member that is being edited, each with the number that a mark calls it by.
    pub(super) fn boards(&mut self) -> Result<Vec<BoardOnShow>, Error> {
        let reply = self.drawn()?.outcome;
        let mut boards = reply.figure.as_ref().map(shown_boards).unwrap_or_default();
        if self.member > 0 {
            boards.retain(|board| reply.sheet_panels[board.index].figure + 1 == self.member);
            boards.iter_mut().for_each(|it| it.number = reply.sheet_panels[it.index].mark_number);
        }
        Ok(boards)
    }

    fn board_under(&mut self, gesture: &Gesture) -> Result<BoardOnShow, Error> {
        // A gesture drops no flag of the board's squares to make room for another.
        self.mean_all(|flag| flag.topic == Topic::Subject && flag.names_cells);
        let board = self.boards()?.into_iter().find(|board| board.number == gesture.number);
        board.ok_or(Error::new("that board has gone"))
    }

    /// Squares as the axes name them. A chess name holds whichever way pairs are ordered.
    fn names(&mut self, squares: &[Square], size: usize, gesture: Option<&Gesture>) -> String {
        let shift = self.shift();
        let name = |&(row, column): &Square| match gesture.filter(|_| !self.command().has("by")) {
            Some(gesture) => gesture.name((row as i64, column as i64), shift),
            None => square_name((row, column), size),
        };
        Vec::from_iter(squares.iter().map(name)).join(",")
    }

    /// Shows the queens of the picture as the user's own, with a change to those of one board.
    pub(super) fn place_queens(
        &mut self,
        number: Option<usize>,
        gesture: Option<&Gesture>,
        change: impl Fn(&mut Vec<Square>),
    ) -> Result<(), Error> {
        let mut boards = self.boards()?;
        // The other views show one board many times.
        if !["best", "place", "empty"].contains(&view_of(self.command())) {
            boards.retain(|board| board.number == number);
        }
        let mut values = Vec::new();
        for shown in &mut boards {
            if shown.number == number {
                change(&mut shown.queens);
            }
            shown.queens.retain(|queen| !shown.board.fixed().contains(queen));
            shown.queens.sort_unstable();
            let names = self.names(&shown.queens, shown.board.size(), gesture);
            values.push(if names.is_empty() { "none".into() } else { names });
        }
        self.take_view("place", Some(""))?;
        rewrite(self.command_mut(), "place", |_, _| {
            if values.is_empty() { vec!["none".into()] } else { values.clone() }
        });
        boards.first().map_or(Ok(()), |shown| self.keep_size(shown.board.size()))
    }

    /// A click adds or removes a queen, and a drag moves one.
    pub(super) fn move_queen(&mut self, gesture: &Gesture) -> Result<(), Error> {
        let shown = self.board_under(gesture)?;
        let [from, to] = [gesture.from, gesture.to].map(square);
        let has_queen =
            |square| shown.queens.contains(&square) || shown.board.fixed().contains(&square);
        if from != to && (!has_queen(from) || has_queen(to)) {
            return Ok(());
        }
        if shown.board.fixed().contains(&from) {
            self.free("fix", &shown, &[from])?;
            let moved = Vec::from_iter((from != to).then_some(to));
            return self.add_squares("fix", &shown, gesture, &moved, "");
        }
        self.place_queens(gesture.number, Some(gesture), |queens| {
            queens.retain(|&queen| queen != from);
            queens.extend((from != to || !has_queen(from)).then_some(to));
        })
    }

    /// Blocks or fixes squares, or frees them if the first one is so already.
    pub(super) fn toggle_squares(&mut self, flag: &str, gesture: &Gesture) -> Result<(), Error> {
        let shown = self.board_under(gesture)?;
        let (first, other) =
            if flag == "fix" { (gesture.to, "block") } else { (gesture.from, "fix") };
        let is_meant =
            |it: &Square| if flag == "fix" { *it == square(first) } else { gesture.reaches(*it) };
        let among = |flag| Vec::from_iter(closed(&shown.board, flag).into_iter().filter(is_meant));
        let already = among(flag);
        if already.contains(&square(first)) {
            return self.free(flag, &shown, &already);
        }
        self.free(other, &shown, &among(other))?;
        let new = shown.board.squares().filter(|it| is_meant(it) && !already.contains(it));
        self.add_squares(flag, &shown, gesture, &Vec::from_iter(new), "")
    }

    /// An empty text gives the squares their own weights back.
    pub(super) fn set_weight(&mut self, gesture: &Gesture, text: &str) -> Result<(), Error> {
        let shown = self.board_under(gesture)?;
        // A Chinese keyboard types wide digits.
        let narrow = |c: char| match c {
            '−' => '-',
            '－' | '０'..='９' => char::from((u32::from(c) - 0xfee0) as u8),
            _ => c,
        };
        let weight: String = text.trim().chars().map(narrow).collect();
        let squares = Vec::from_iter(shown.board.squares().filter(|&it| gesture.reaches(it)));
        self.take_squares("set", &shown, &squares)?;
        // A lone sign is the start of a number.
        if weight.is_empty() || weight == "-" {
            return Ok(());
        }
        self.add_squares("set", &shown, gesture, &squares, &format!("={weight}"))?;
        self.bring_along("set")
    }

    fn add_squares(
        &mut self,
        flag: &str,
        shown: &BoardOnShow,
        gesture: &Gesture,
        squares: &[Square],
        suffix: &str,
    ) -> Result<(), Error> {
        if squares.is_empty() {
            return Ok(());
        }
        let names = self.names(squares, shown.board.size(), Some(gesture));
        let prefix = shown.case.map(|case| format!("{case}/")).unwrap_or_default();
        let command = self.command_mut();
        let is_its_list = |value: &str| {
            suffix.is_empty() && value.rfind('/').map_or("", |at| &value[..=at]) == prefix
        };
        let list =
            command.values_mut().find(|(known, value)| known.name == flag && is_its_list(value));
        match list {
            Some((_, list)) => *list = format!("{list},{names}"),
            None => command.add(flag, Some(&format!("{prefix}{names}{suffix}")))?,
        }
        Ok(())
    }

    /// Takes squares of one board out of a flag's lists, and gives those that no list had.
    fn take_squares(
        &mut self,
        flag: &str,
        shown: &BoardOnShow,
        squares: &[Square],
    ) -> Result<Vec<Square>, Error> {
        let origin = if self.shift() == 1 { Origin::Zero } else { Origin::One };
        let mut cases: Vec<_> = self.boards()?.iter().filter_map(|board| board.case).collect();
        cases.dedup();
        let mut left = squares.to_vec();
        let square_of =
            |name: &str| SquareName::parse(name.trim())?.on(shown.board.size(), origin).ok();
        rewrite(self.command_mut(), flag, |_, value| {
            let (case, rest) = value.split_once('/').unwrap_or(("", value));
            let (list, weight) = rest.split_at(rest.find('=').unwrap_or(rest.len()));
            if !case.is_empty() && case.parse().ok() != shown.case && shown.case.is_some() {
                return vec![value.into()];
            }
            let is_meant = |name: &&str| square_of(name).is_some_and(|it| squares.contains(&it));
            let (taken, kept): (Vec<_>, Vec<_>) = list.split(',').partition(is_meant);
            left.retain(|square| !taken.iter().any(|name| square_of(name) == Some(*square)));
            let prefix = &value[..value.len() - rest.len()];
            let mut lists = vec![(prefix.to_owned(), &kept)];
            // What held for every board still holds for the others.
            let others =
                cases.iter().filter(|&&other| case.is_empty() && Some(other) != shown.case);
            lists.extend(others.map(|other| (format!("{other}/"), &taken)));
            lists.retain(|(_, names)| !names.is_empty());
            lists
                .iter()
                .map(|(prefix, names)| format!("{prefix}{}{weight}", names.join(",")))
                .collect()
        });
        Ok(left)
    }

    /// Frees squares, also those that the board's own text closes. A file on disk is copied for that.
    fn free(&mut self, flag: &str, shown: &BoardOnShow, squares: &[Square]) -> Result<(), Error> {
        let in_text =
            if squares.is_empty() { Vec::new() } else { self.take_squares(flag, shown, squares)? };
        if in_text.is_empty() || !reads_a_board(self.command()) {
            return Ok(());
        }
        let name = self.command().value("file").unwrap_or_default().to_owned();
        let text =
            Inputs::new(self.world, &self.line.inputs).source(name.as_ref(), FileKind::Boards)?;
        let case = shown.case.or(self.command().value("case").and_then(|case| case.parse().ok()));
        let freed =
            without_signs(text.text(), flag, case.unwrap_or(1) - 1, &in_text).ok_or_else(|| {
                Error::new("the board's own text closes that square").with_hint("change it there")
            })?;
        if descriptor_of(name.as_ref()).is_some() {
            self.line.inputs.insert(name, freed.into());
            return Ok(());
        }
        let copy = self.line.add_input(freed.into());
        self.command_mut().set("file", Some(&copy))
    }
}

/// A text of boards with a dot for these squares of one of them, and all else as it was.
fn without_signs(text: &str, flag: &str, board: usize, squares: &[Square]) -> Option<String> {
    let closed_in = |text: &str| {
        let boards = read_boards(&Source::new("", text)).ok()?;
        let each = boards.iter().enumerate();
        Some(Vec::from_iter(
            each.flat_map(|(at, it)| closed(it, flag).into_iter().map(move |square| (at, square))),
        ))
    };
    let is_freed = |&(at, square): &(usize, Square)| at == board && squares.contains(&square);
    let all = closed_in(text)?;
    let wanted: Vec<_> = all.iter().copied().filter(|it| !is_freed(it)).collect();
    // Such signs may also stand in a title above the boards, so they are counted from the end.
    let with_dots_for = |sign: char| {
        let mut text = text.to_owned();
        let places: Vec<_> = text.rmatch_indices(sign).map(|(at, _)| at).collect();
        for (at, _) in places.into_iter().zip(all.iter().rev()).filter(|(_, it)| is_freed(it)) {
            text.replace_range(at..at + sign.len_utf8(), ".");
        }
        text
    };
    let signs = if flag == "fix" { "Qq♛♕" } else { "*#xX" };
    signs.chars().map(with_dots_for).find(|text| closed_in(text).as_ref() == Some(&wanted))
}
