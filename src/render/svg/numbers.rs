//! Numbers and paths as short text.

use crate::scene::{Path, PathEl, Point};

pub(super) fn decimal(value: f64, places: usize) -> String {
    if places != 2 {
        return format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned();
    }
    // Nearly all numbers have two places, and whole hundredths are far quicker to write.
    let mut text = String::new();
    push_hundredths(&mut text, hundredths(value));
    text
}

fn hundredths(value: f64) -> i64 {
    // `round` is a call into the C library on baseline x86-64.
    (value * 100.0 + 0.5_f64.copysign(value)) as i64
}

/// Relative commands between points rounded to hundredths, so that rounding never adds up.
pub(crate) fn path_data(path: &Path) -> String {
    let fixed = |point: Point| [hundredths(point.x), hundredths(point.y)];
    let mut data = String::with_capacity(path.elements().len() * 10);
    let mut pen = [0, 0];
    let mut start = [0, 0];
    let mut last_verb = ' ';
    for element in path.elements() {
        let from_pen = |point: Point| {
            let [x, y] = fixed(point);
            [x - pen[0], y - pen[1]]
        };
        let mut command = |verb: char, numbers: &[i64]| {
            // A line needs no letter after a move or another line.
            let implied = verb == 'l' && matches!(last_verb, 'm' | 'l');
            if !implied {
                data.push(verb);
            }
            for (index, &number) in numbers.iter().enumerate() {
                if (index > 0 || implied) && number >= 0 {
                    data.push(' ');
                }
                push_hundredths(&mut data, number);
            }
            last_verb = verb;
        };
        match *element {
            PathEl::MoveTo(to) => {
                command('m', &from_pen(to));
                start = fixed(to);
            }
            PathEl::LineTo(to) => match from_pen(to) {
                [x, 0] => command('h', &[x]),
                [0, y] => command('v', &[y]),
                both => command('l', &both),
            },
            PathEl::QuadTo(a, to) => command('q', [from_pen(a), from_pen(to)].as_flattened()),
            PathEl::CurveTo(a, b, to) => {
                command('c', [from_pen(a), from_pen(b), from_pen(to)].as_flattened())
            }
            PathEl::ClosePath => command('z', &[]),
        }
        pen = element.end_point().map_or(start, fixed);
    }
    data
}

fn push_hundredths(data: &mut String, hundredths: i64) {
    if hundredths < 0 {
        data.push('-');
    }
    let whole = hundredths.unsigned_abs() / 100;
    let fraction = hundredths.unsigned_abs() % 100;
    push_digits(data, whole);
    if fraction != 0 {
        data.push('.');
        data.push(char::from(b'0' + (fraction / 10) as u8));
        if !fraction.is_multiple_of(10) {
            data.push(char::from(b'0' + (fraction % 10) as u8));
        }
    }
}

/// Most numbers have up to three digits, for which this is quicker than a buffer.
fn push_digits(data: &mut String, number: u64) {
    if number >= 10 {
        push_digits(data, number / 10);
    }
    data.push(char::from(b'0' + (number % 10) as u8));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::path::{joined, polygon};

    #[test]
    fn path_data_is_relative_and_short() {
        let triangle = polygon([(1.0, 2.0), (3.5, 1.0), (3.5, 4.057)]);
        let second = polygon([(0.0, 0.0), (-0.05, 0.0)]);
        assert_eq!(path_data(&joined([triangle, second])), "m1 2 2.5-1v3.06zm-1-2h-0.05z");
    }

    #[test]
    fn decimals_keep_the_zeros_of_whole_numbers() {
        assert_eq!([100.0, 0.0, 1.50].map(|value| decimal(value, 2)), ["100", "0", "1.5"]);
    }
}
