//! A layer's motion as CSS animations.

use std::fmt::Write;

use super::numbers::decimal;
use crate::scene::{Motion, Track};

/// The rules of a class that moves so. `length` is that of the strokes that it may draw.
pub(super) fn rules(class: &str, motion: &Motion, length: f64, period: u32) -> String {
    let Motion { opacity, shift, drawn } = motion;
    let mut animations = Vec::new();
    let mut declarations = String::new();
    if only_jumps(opacity) {
        // A browser passes over what is hidden, but paints what is merely clear.
        let visibility =
            |opacity| if opacity > 0.0 { "visibility:visible" } else { "visibility:hidden" };
        let mut jumps = opacity.0.clone();
        jumps.dedup_by_key(|key| key.1);
        let keys = keyframes(&Track(jumps), period, |opacity| visibility(opacity).into());
        animations.push(("step-end", keys));
    } else {
        animations.push(("linear", keyframes(opacity, period, |share| format!("opacity:{share}"))));
    }
    if !shift.is_constant() {
        let keys = keyframes(shift, period, |by| {
            format!("transform:translate({}px,{}px)", decimal(by.x, 2), decimal(by.y, 2))
        });
        animations.push((Motion::EASING, keys));
    }
    if !drawn.is_constant() {
        let offset =
            |share: f64| format!("stroke-dashoffset:{}", decimal((1.0 - share) * length, 1));
        animations.push(("linear", keyframes(drawn, period, offset)));
        declarations = format!("stroke-dasharray:{length} {};", 2.0 * length);
    }

    let mut css = String::new();
    let mut uses = Vec::new();
    for ((timing, keys), suffix) in animations.into_iter().zip(["", "-2", "-3"]) {
        let _ = write!(css, "@keyframes {class}{suffix}{{{keys}}}");
        uses.push(format!("{class}{suffix} {period}ms {timing} infinite"));
    }
    css + &format!(".{class}{{{declarations}animation:{}}}", uses.join(","))
}

/// The presentation attribute that leaves a layer out of the finished figure, if it needs one.
pub(super) fn hiding_attribute(motion: &Motion) -> Option<(&'static str, &'static str)> {
    let attribute =
        if only_jumps(&motion.opacity) { ("visibility", "hidden") } else { ("opacity", "0") };
    (motion.opacity.last() == 0.0).then_some(attribute)
}

fn only_jumps(track: &Track<f64>) -> bool {
    track.changes().all(|(start, end)| end - start == 1)
}

/// Each value once, after all the moments that have it.
fn keyframes<T: Copy + PartialEq>(
    track: &Track<T>,
    period: u32,
    declare: impl Fn(T) -> String,
) -> String {
    // Enough to tell one millisecond from the next.
    let places = (period.max(1).ilog10() as usize).max(2) - 1;
    let mut by_value: Vec<(T, Vec<String>)> = Vec::new();
    for (time, value) in track.0.iter().copied().chain([(period, track.last())]) {
        let moment = decimal(100.0 * f64::from(time) / f64::from(period), places) + "%";
        match by_value.iter_mut().find(|known| known.0 == value) {
            Some((_, moments)) => moments.push(moment),
            None => by_value.push((value, vec![moment])),
        }
    }
    let rule =
        |(value, moments): (T, Vec<String>)| format!("{}{{{}}}", moments.join(","), declare(value));
    by_value.into_iter().map(rule).collect()
}
