//! Boards as people save and paste them.

use kilim::queens::{Board, read_boards};
use kilim::{Error, ErrorKind, Source};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::queens::placements::sample;

const ROWS: [[i64; 4]; 4] = [[12, 0, -7, 40], [5, 99, 3, 8], [61, 2, 77, 14], [9, 30, 6, 25]];
const PLAIN: &str = "12 0 -7 40\n5 99 3 8\n61 2 77 14\n9 30 6 25\n";

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<Board>, Error> {
    read_boards(&Source::new("board", bytes)).map(|reading| reading.items)
}

fn written(rows: &[impl AsRef<[i64]>], separator: &str, field: fn(&i64) -> String) -> String {
    let line = |row: &[i64]| row.iter().map(field).collect::<Vec<_>>().join(separator) + "\n";
    rows.iter().map(|row| line(row.as_ref())).collect()
}

fn labelled(header: &str, separator: &str) -> String {
    let rows = (1..=4).rev().zip(PLAIN.lines()).map(|(rank, row)| format!("{rank} {row}\n"));
    format!("{header}\n{}", rows.collect::<String>().replace(' ', separator))
}

fn with_ranks_on_both_sides() -> String {
    (1..=4).rev().zip(PLAIN.lines()).map(|(rank, row)| format!("{rank} {row} {rank}\n")).collect()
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
        format!("A = [{}];", PLAIN.trim().replace('\n', "; ")),
        format!("A = [{}]", PLAIN.trim().replace(' ', ", ").replace('\n', ";\n     ")),
        format!("\\[\\begin{{pmatrix}}{}\\end{{pmatrix}}\\]", PLAIN.replace(' ', "&").replace('\n', "\\\\")),
        format!(
            "\\begin{{table}}[h]\n\\begin{{tabular}}{{|l|*{{4}}{{r|}}}}\\hline\n{}\\end{{tabular}}\n\\end{{table}}",
            labelled(" & a & b & c & d", " & ").replace('\n', " \\\\ \\hline\n").replace("-7", "$-7$").replace("99", "\\textbf{99}"),
        ),
        format!("  a b c d\n{}  a b c d\n", with_ranks_on_both_sides()),
        format!("  1 2 3 4\n{}  1 2 3 4\n", with_ranks_on_both_sides()),
        labelled("file  0  1  2  3\nrank", " "),
        labelled("my file  0  1  2  3\nmy rank", " "),
        labelled("file,a,b,c,d\nrank,,,,", ","),
        labelled("file,0,1,2,3\nrank,,,,", ","),
        labelled("Unnamed: 0,0,1,2,3", ","),
        labelled("\"Unnamed: 0\";\"0\";\"1\";\"2\";\"3\"", ";"),
        labelled("Unnamed: 0\ta\tb\tc\td", "\t"),
        format!("1st 2nd 3rd 4th\n{PLAIN}"),
        format!("2024-05-01 12:30\n{PLAIN}\n25/12/2024\n"),
        format!("4\n{PLAIN}0\n"),
    ]);
    let expected = Ok(vec![Board::weighted(&ROWS).unwrap()]);
    for form in forms {
        assert_eq!(read(form.as_str()), expected, "{form}");
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                read(Vec::from_iter(format!("\u{feff}{form}").encode_utf16().flat_map(encode))),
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
fn labelled_totals_are_no_weights() {
    let expected = read("1 9 2\n4 1 7\n8 3 5\n");
    let table = "Row,A,B,C,Total\nR1,1,9,2,12\nR2,4,1,7,12\nR3,8,3,5,16\nTotal,13,13,14,40\n";
    for text in [
        table.into(),
        table.replace("Total", "Gesamt"),
        table.replace("Total", "合计").replace(',', "\t"),
        table.replace(",40", ","),
        table.replace("Row,A,B,C", ",1,2,3").replace('R', "").replace("Total", "All"),
        table.replace("Total,13,13,14,40\n", ""),
        "a,1,9,2\nb,4,1,7\nc,8,3,5\nSum,13,13,14\n".into(),
    ] {
        assert_eq!(read(text.as_str()), expected, "{text}");
    }
    assert_eq!(read(table.replace("4,1,7", "4,NaN,7")).unwrap_err().position(), Some((3, 6)));
    assert_eq!(read(table.replace("14,40", "15,40")).unwrap_err().position(), Some((5, 1)));
    assert_eq!(read("1 9 2 12\n4 1 7 12\n8 3 5 16\n13 13 14 40\n").unwrap()[0].size(), 4);
}

#[test]
fn another_encoding_is_a_title_or_an_error() {
    assert_eq!(read([b"Gr\xf6\xdfe \xc6\xe5\xc5\xcc\n", PLAIN.as_bytes()].concat()), read(PLAIN));
    let unmarked: Vec<u8> = PLAIN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&b"1\xa3\xac2\n3\xa3\xac4\n"[..], b"1 2\n3\xa04\n", b"1 2\n3 4\xa0\n", &unmarked]
    {
        assert_eq!(read(bytes).unwrap_err().hint(), Some("save the file as UTF-8"), "{bytes:?}");
    }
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
        (
            format!("{PLAIN}\nB\n{}", PLAIN.replace(' ', "% ").replace('\n', "%\n")),
            (7, 1),
            "`12%` is not a number",
        ),
        (
            format!("{}\n{PLAIN}", written(&ROWS, " ", |weight| format!("${weight}"))),
            (1, 1),
            "`$12` is not a number",
        ),
        (format!("{PLAIN}\n{}", "NaN NaN NaN\n".repeat(3)), (6, 5), "not a"),
        ("1,2,\n,3,4\n".into(), (2, 1), "missing"),
        ("A = [1 2; 3 x]".into(), (1, 13), "`x` is not a number"),
        ("Columns 1 through 2\n1 2\n3 4\nColumn 4\n5\n6\n".into(), (4, 1), "do not continue"),
        ("...\n.x.\n...\n".into(), (2, 2), "not a square"),
        ("[".repeat(100_000), (1, 9), "too deeply"),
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

#[test]
fn the_samples_give_their_clean_boards() {
    let pandas = read(sample("pandas-unnamed.csv"));
    assert_eq!(pandas, read("5 9 2 7\n8 3 6 4\n1 7 9 2\n6 4 8 5\n"));
    let literal = read(sample("matlab-literal.txt")).unwrap();
    assert_eq!((literal[0].size(), literal[0].weight((8, 1))), (8, Some(-2)));
    assert_eq!(read(sample("latex-tabular.txt")), Ok(literal));
    let wrapped = read(sample("matlab-wrapped.txt")).unwrap();
    assert_eq!((wrapped.len(), wrapped[0].size(), wrapped[0].weight((1, 9))), (1, 16, Some(42)));
    assert_eq!(
        read(sample("closing-zero.txt")),
        read(".*..\n....\n....\n....\n\n".to_owned() + &"....\n".repeat(4))
    );
    assert_eq!(read(sample("second-board-dropped.txt")).unwrap_err().position(), Some((8, 1)));
}

#[test]
fn a_matrix_under_a_common_factor_is_refused() {
    let whole = "1.0010 0.0020\n0.0030 0.0040\n";
    let in_parts = "Columns 1 through 2\n1.0 2.0\n3.0 4.0\n5.0 6.0\n\nColumn 3\n7.0\n8.0\n9.0\n";
    for matrix in [whole, in_parts] {
        let error = read(format!("A =\r\n\r\n   1.0e+03 *\r\n\r\n{matrix}")).unwrap_err();
        assert_eq!(error.position(), Some((3, 4)));
        assert!(error.to_string().contains("scaled and rounded"), "{error}");
    }
    assert_eq!(read("1.0e+03 2\n3 1.0e+01\n"), read("1000 2\n3 10\n"));
}

#[test]
fn blank_cells_are_free_squares() {
    let expected = read("..Q.\nQ...\n...Q\n.Q..\n");
    assert_eq!(read(sample("blank-cells.txt")), expected);
    for text in
        [",,Q,\nQ,,,\n,,,Q\n,Q,,\n", "\t\tQ\t\nQ\t\t\t\n\t\t\tQ\n\tQ\t\t\n", "  Q\nQ\n   Q\n Q\n"]
    {
        assert_eq!(read(text), expected, "{text}");
    }
    assert_eq!(read(";*;\n;;\nQ;;\n"), read(".*.\n...\nQ..\n"));
}

#[test]
fn what_is_no_board_is_named() {
    let names = [
        "perm-1based.txt",
        "perm-0based.txt",
        "perm-minizinc.txt",
        "fen.txt",
        "pairs.txt",
        "strings.json",
        "own-output.txt",
        "underscores.txt",
    ];
    let texts = [
        ",,1,\n1,,,\n,,,1\n,1,,\n",
        "362514",
        "c4,a3",
        "2 4 1 3\n3 1 4 2\n",
        "3\n1\n4\n2\n",
        r#"{"size":4,"queens":[]}"#,
    ];
    for bytes in names.map(sample).into_iter().chain(texts.map(Vec::from)) {
        let text = String::from_utf8(bytes).unwrap();
        assert_eq!(
            read(text.as_str()).map_err(|error| error.kind()),
            Err(ErrorKind::PlacementAsBoard),
            "{text}"
        );
    }
    for start in [&b"PK\x03\x04\x14\0"[..], b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"] {
        assert_eq!(read(start).unwrap_err().hint(), Some("save it as CSV"));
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

#[test]
fn rows_of_codes_are_never_skipped_as_titles() {
    let error = read("1 2 3\n4 5 6\n7 8 9\n\nx1 x2 x3\nx4 x5 x6\nx7 x8 x9\n").unwrap_err();
    assert_eq!(error.position().map(|(line, _)| line), Some(5), "{error}");
    assert_eq!(read("c1 c2 c3\n1 2 3\n4 5 6\n7 8 9\n").unwrap().len(), 1);
}
