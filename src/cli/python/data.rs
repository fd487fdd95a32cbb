//! Python's lists and numbers as the texts that kilim reads. They arrive as JSON, with a path as
//! `{"path": …}`.

use serde_json::{Value, json};

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Arrays often hold whole numbers as floats or as truth values.
fn whole(value: &Value) -> Option<i64> {
    let float = value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
    value.as_i64().or(value.as_bool().map(i64::from)).or(float.map(|it| it as i64))
}

pub(super) fn word(value: &Value) -> String {
    match value.get("path").unwrap_or(value) {
        Value::String(text) => text.clone(),
        other => whole(other).map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// The items with a separator between them, and `none` for each `None`.
fn row(value: &Value, separator: &str, none: &str) -> String {
    let Value::Array(items) = value else { return word(value) };
    let cell = |item: &Value| if item.is_null() { none.into() } else { word(item) };
    items.iter().map(cell).collect::<Vec<_>>().join(separator)
}

pub(super) fn square(value: &Value) -> String {
    row(value, ":", "")
}

pub(super) fn table(rows: &Value, none: &str) -> String {
    items(rows).iter().map(|cells| row(cells, " ", none) + "\n").collect()
}

/// `1..3,7`.
pub(super) fn ranges(numbers: &[Value]) -> String {
    let follows = |a: &Value, b: &Value| {
        whole(a).and_then(|a| a.checked_add(1)).is_some_and(|next| whole(b) == Some(next))
    };
    let spelt = |run: &[Value]| match run {
        [first, .., last] if run.len() > 2 || run.len() == numbers.len() => {
            format!("{}..{}", word(first), word(last))
        }
        _ => run.iter().map(word).collect::<Vec<_>>().join(","),
    };
    numbers.chunk_by(follows).map(spelt).collect::<Vec<_>>().join(",")
}

pub(super) fn are_records(value: &Value) -> bool {
    let is_record = |value: &Value| value.get("queens").or(value.get("snakes")).is_some();
    is_record(value) || items(value).first().is_some_and(is_record)
}

/// Records get a line each, as `--format json` writes them.
pub(super) fn json_lines(value: &Value) -> String {
    match value {
        Value::Array(records) if are_records(value) => {
            records.iter().map(|record| format!("{record}\n")).collect()
        }
        _ => value.to_string(),
    }
}

fn is_pair(value: &Value) -> bool {
    matches!(items(value), [row, column] if whole(row).and(whole(column)).is_some())
}

/// A square of 0s and 1s, or of signs such as `.` and `Q`.
fn is_grid(rows: &[Value]) -> bool {
    let signs = |cells: &Value| row(cells, "", "?").split_whitespace().collect::<String>();
    let is_made_of = |is_sign: fn(char) -> bool| {
        rows.iter().map(signs).all(|row| row.chars().all(is_sign) && row != "none")
    };
    let has_length = |cells: &Value| match cells {
        Value::Array(cells) => cells.len() == rows.len(),
        _ => cells.is_string() && signs(cells).chars().count() == rows.len(),
    };
    let has_single_signs = rows.iter().all(|cells| signs(cells).chars().count() == rows.len());
    rows.iter().all(has_length)
        && has_single_signs
        && (is_made_of(|c| c == '0' || c == '1') || is_made_of(|c| !c.is_ascii_digit()))
}

/// One text for each placement, on one line.
pub(super) fn placements(value: &Value) -> Vec<String> {
    let all = items(value);
    let one = match value {
        Value::Object(record) if record.contains_key("queens") => {
            return placements(&record["queens"]);
        }
        Value::Object(columns) => {
            let pairs = columns.iter().map(|(row, column)| format!("{row}:{}", word(column)));
            pairs.collect::<Vec<_>>().join(",")
        }
        Value::Array(_) if all.is_empty() => "none".into(),
        // A lone number of several digits would be read as a column for each digit.
        Value::Array(_) if matches!(all, [only] if whole(only) > Some(9)) => word(&all[0]) + ",_",
        Value::Array(_) if all.iter().all(|it| it.is_number() || it.is_null()) => {
            row(value, ",", "_")
        }
        Value::Array(_) if is_grid(all) && items(&all[0]).first().and_then(whole).is_none() => {
            Value::from_iter(all.iter().map(|cells| row(cells, "", ""))).to_string()
        }
        Value::Array(_) if is_grid(all) || all.iter().all(is_pair) => {
            let rows = all.iter().map(|cells| format!("[{}]", row(cells, ",", "")));
            format!("[{}]", rows.collect::<Vec<_>>().join(","))
        }
        Value::Array(_) => return all.iter().flat_map(placements).collect(),
        _ => word(value),
    };
    vec![one]
}

/// A grid of snake numbers, a list of snakes that are lists of cells, or records.
pub(super) fn carpet(value: &Value, from_zero: bool) -> String {
    let snakes = match items(value) {
        _ if are_records(value) => return json_lines(value),
        // The `snakes` of a record.
        all @ [first, ..] if first.get("cells").is_some() => {
            Vec::from_iter(all.iter().map(|snake| cells(&snake["cells"], 0)))
        }
        all if all.iter().any(|snake| items(snake).first().is_some_and(Value::is_array)) => {
            Vec::from_iter(all.iter().map(|snake| cells(snake, from_zero.into())))
        }
        _ => return table(value, "0"),
    };
    let side = |axis: usize| snakes.iter().flatten().filter_map(|cell| cell[axis].as_i64()).max();
    let listed = Vec::from_iter(snakes.iter().map(|cells| json!({"cells": cells})));
    json!({"n": snakes.len(), "height": side(0), "width": side(1), "snakes": listed}).to_string()
}

/// What is no whole number stays as it is, for the reader to refuse.
fn cells(snake: &Value, shift: i64) -> Vec<Value> {
    let moved = |it: &Value| whole(it).map_or(it.clone(), |it| it.saturating_add(shift).into());
    items(snake).iter().map(|cell| items(cell).iter().map(moved).collect()).collect()
}

/// A list of states, each of which may be a pair of a state and its caption.
pub(super) fn states(value: &Value, is_carpet: bool) -> String {
    if are_records(value) {
        return json_lines(value);
    }
    let text = |state: &Value| {
        let (state, comment) = match items(state) {
            [state @ (Value::Array(_) | Value::Object(_)), Value::String(caption)] => {
                (state, format!("# {}", caption.replace(['\r', '\n'], " ")))
            }
            _ => (state, String::new()),
        };
        match state {
            _ if is_carpet => format!("{comment}\n{}\n", table(state, "0")),
            // Here digits are never packed, and two numbers are two rows.
            Value::Array(columns)
                if !columns.is_empty()
                    && columns.iter().all(|it| it.is_number() || it.is_null()) =>
            {
                format!("{} {comment}\n", row(state, " ", "_"))
            }
            _ => format!("{} {comment}\n", placements(state).join(" ")),
        }
    };
    items(value).iter().map(text).collect()
}
