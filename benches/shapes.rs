//! Builds every shape with 2 ≤ H ≤ W for N = 3 to 500 in both patterns, and times each against the
//! classic construction and check of the same N.

use std::hint::black_box;
use std::time::Instant;

use kilim::carpet::{self, Carpet, Pattern};
use kilim::{Error, Source};

/// The least of a few runs, in seconds.
fn seconds<T>(job: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64()
    };
    (0..3).map(once).fold(f64::MAX, f64::min)
}

fn main() -> Result<(), Error> {
    for pattern in [Pattern::Hilbert, Pattern::Random { seed: 0 }] {
        let mut ratios = Vec::new();
        for n in 3..=500_usize {
            let answer = Source::new("classic", Carpet::classic(n)?.to_string());
            let classic = seconds(|| (Carpet::classic(n), carpet::check(&[n], &answer)));
            let area = n * (n + 1) / 2;
            for height in (2..=area.isqrt()).filter(|&height| area.is_multiple_of(height)) {
                let build = || Carpet::shaped(n, height, area / height, pattern);
                assert!(
                    carpet::check(&[n], &Source::new("shaped", build()?.to_string()))[0].is_ok()
                );
                ratios.push((seconds(build) / classic, format!("{height}x{}", area / height)));
            }
        }
        ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = ratios.len();
        let median = ratios[ratios.len() / 2].0;
        let (worst, shape) = &ratios[count - 1];
        println!(
            "{pattern:?}: {count} shapes accepted; median {median:.1}×, worst {worst:.1}× ({shape})"
        );
    }
    Ok(())
}
