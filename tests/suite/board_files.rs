//! Boards as people save and paste them.

use kilim::queens::{Board, read_boards};
use kilim::{Error, Source};
use proptest::collection::vec;
use proptest::prelude::*;

const ROWS: [[i64; 4]; 4] = [[12, 0, -7, 40], [5, 99, 3, 8], [61, 2, 77, 14], [9, 30, 6, 25]];
const PLAIN: &str = "12 0 -7 40\n5 99 3 8\n61 2 77 14\n9 30 6 25\n";

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<Board>, Error> {
    read_boards(&Source::new("board", bytes))
}

fn written(rows: &[impl AsRef<[i64]>], separator: &str, field: fn(&i64) -> String) -> String {
    let line = |row: &[i64]| row.iter().map(field).collect::<Vec<_>>().join(separator) + "\n";
    rows.iter().map(|row| line(row.as_ref())).collect()
}

fn labelled(header: &str, separator: &str) -> String {
    let rows = (1..=4).rev().zip(PLAIN.lines()).map(|(rank, row)| format!("{rank} {row}\n"));
    format!("{header}\n{}", rows.collect::<String>().replace(' ', separator))
}

#[test]
fn every_form_gives_the_clean_board() {
    let mut forms = Vec::from(
        ["\t", ",", ", ", ";", "\u{a0}", "\u{3000}", " | "].map(|s| PLAIN.replace(' ', s)),
    );
    forms.extend(["\r\n", "\r", " \n\n"].map(|end| PLAIN.replace('\n', end)));
    forms.extend(
        ["\u{feff}", "4\n", "1\n", "1\n4\n", "Board 1\n\n", "# seed 5\n"]
            .map(|top| format!("{top}{PLAIN}")),
    );
    forms.extend([
        PLAIN.trim().into(),
        PLAIN.replace('-', "−"),
        format!("{PLAIN}\x1a"),
        format!("{ROWS:?}"),
        format!("board = {ROWS:#?}"),
        written(&ROWS, ",", |weight| format!("\"{weight}\"")),
        written(&ROWS, "\t", |weight| format!("{weight}.0")),
        written(&ROWS, ";", |weight| format!("{weight},00")),
        written(&ROWS, " ", |&weight| format!("{:e}", weight as f64)),
        labelled(",a,b,c,d", ","),
        labelled("\t1\t2\t3\t4", "\t"),
        labelled("  a b c d", " "),
    ]);
    let expected = Ok(vec![Board::weighted(&ROWS).unwrap()]);
    for form in forms {
        assert_eq!(read(form.as_str()), expected, "{form}");
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                read(Vec::from_iter(form.encode_utf16().flat_map(encode))),
                expected,
                "{form}"
            );
        }
    }
}

#[test]
fn a_leading_8_is_a_size_above_one_board_and_a_count_above_eight() {
    let board = "1 5 2 7 3 9 4 6\n".repeat(8);
    assert_eq!(read(format!("8\n{board}")).unwrap().len(), 1);
    assert_eq!(read(format!("8\n{}", board.repeat(8))).unwrap().len(), 8);
    assert_eq!(read(format!("2 {}", board.repeat(2).replace('\n', " "))).unwrap().len(), 2);
    assert_eq!(read(format!("{PLAIN}\n{board}")).unwrap().len(), 2);
}

#[test]
fn a_grid_has_blocks_and_fixed_queens() {
    let board = read("..*\nQ..\n...\n").unwrap().remove(0);
    assert_eq!(
        (board.is_blocked((1, 3)), board.fixed(), board.weight((1, 1))),
        (true, &[(2, 1)][..], None)
    );
}

#[test]
fn a_broken_file_names_its_place_and_cause() {
    let without_last_column = |header| {
        let table = labelled(header, ",");
        let (names, rows) = table.split_once('\n').unwrap();
        rows.lines()
            .fold(format!("{names}\n"), |all, row| all + row.rsplit_once(',').unwrap().0 + ",\n")
    };
    let cases = [
        (PLAIN.replace(" 3 8", " 3"), (2, 7), "has 3 numbers"),
        (PLAIN.replace("77", "7O"), (3, 6), "`7O` is not a number"),
        (PLAIN.replace("77", "7.5"), (3, 6), "not a whole number"),
        (PLAIN.replace("77", "1000000001"), (3, 6), "limit"),
        (PLAIN.replace("77", &"9".repeat(30)), (3, 6), "limit"),
        (PLAIN.replace(' ', "\t").replace("77", "1,250"), (3, 6), "thousands"),
        (PLAIN.replace(' ', ",").replace("77", ""), (3, 6), "missing"),
        (format!("3\n{PLAIN}\n{PLAIN}"), (1, 1), "the count is 3"),
        (without_last_column(",a,b,c,d"), (2, 1), "only 3 weights"),
        (without_last_column(",1,2,3,4"), (2, 1), "only 3 weights"),
        (labelled(",a,b,c,d", ",").replace("\n3,", "\nabout 3,"), (3, 1), "not a number"),
        ("...\n.x.\n...\n".into(), (2, 2), "not a square"),
        ("[".repeat(100_000), (1, 4), "too deeply"),
        ("1 ".repeat(200) + "\n" + &"2 ".repeat(200), (1, 257), "limit of 128"),
        (String::new(), (1, 1), "no board"),
    ];
    for (text, position, cause) in cases {
        let error = read(text).unwrap_err();
        assert!(error.message().contains(cause) && error.hint().is_some(), "{error}");
        assert_eq!(error.position(), Some(position), "{error}");
    }
}

#[test]
fn a_first_column_that_counts_up_can_be_weights() {
    let product = [1, 2, 3, 4].map(|row| [1, 2, 3, 4].map(|column| row * column));
    for header in ["", "a,b,c,d\n", "The times table\n"] {
        let text = header.to_owned() + &written(&product, ",", i64::to_string);
        assert_eq!(read(text), Ok(vec![Board::weighted(&product).unwrap()]));
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn written_boards_read_back(
        rows in (2..10_usize).prop_flat_map(|n| vec(vec(-1_000_000_000..=1_000_000_000_i64, n), n)),
        separator in "[ \t,;]",
    ) {
        let expected = Ok(vec![Board::weighted(&rows).unwrap()]);
        prop_assert_eq!(&read(written(&rows, &separator, i64::to_string)), &expected);
        prop_assert_eq!(&read(format!("{rows:?}")), &expected);
    }

    #[test]
    fn anything_else_is_a_board_or_a_located_error(
        bytes in prop_oneof![vec(any::<u8>(), 0..80), "[0-3 ,;.*Qa:|\"\\[\\]\n\r\x1b-]{0,60}".prop_map(Vec::from)],
    ) {
        match read(bytes) {
            Ok(boards) => prop_assert!(!boards.is_empty()),
            Err(error) => prop_assert!(error.position().is_some() && !error.to_string().contains(char::is_control)),
        }
    }
}
