//! Bands that are encoded on any core, and written in order.

use std::io;

use rayon::prelude::*;

use crate::scene::Progress;

/// Bands in flight for each thread.
const PER_THREAD: usize = 16;

pub(super) fn in_order<T: Send>(
    count: usize,
    progress: Progress<'_>,
    encode: &(dyn Fn(usize) -> T + Sync),
    write: &mut dyn FnMut(T) -> io::Result<()>,
) -> io::Result<()> {
    let batch = rayon::current_num_threads() * PER_THREAD;
    for first in (0..count).step_by(batch) {
        let end = count.min(first + batch);
        let encoded: Vec<_> = (first..end).into_par_iter().map(encode).collect();
        encoded.into_iter().try_for_each(&mut *write)?;
        progress(end as f64 / count as f64);
    }
    Ok(())
}
