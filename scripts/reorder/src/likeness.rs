//! An order in which each function is much like those just before it.

use std::collections::HashMap;

/// Functions are compared by the runs of this many bytes that they have in common.
const RUN: usize = 6;
/// A run that is in more functions than this is always near at hand.
const COMMON: usize = 200;
/// About how far back gzip looks.
const WINDOW: usize = 30_000;

/// At each step, takes the function with the greatest share of its runs in the window.
pub fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let (runs, holders) = shared_runs(bodies);
    // The constant keeps a tiny function from winning on a run or two.
    let weights: Vec<_> = runs.iter().map(|own| 1.0 / (own.len() as f32 + 50.0)).collect();
    let (mut copies, mut found) = (vec![0; holders.len()], vec![0; bodies.len()]);
    let mut count = |function: usize, change: i32, found: &mut [i32]| {
        for &run in &runs[function] {
            copies[run] += change;
            // Either it has come into the window, or its last copy has left.
            if copies[run] == change.max(0) {
                holders[run].iter().for_each(|&holder| found[holder] += change);
            }
        }
    };

    let mut left: Vec<_> = (0..bodies.len()).collect();
    left.sort_by_key(|&function| bodies[function]);
    let (mut order, mut oldest, mut bytes) = (Vec::new(), 0, 0);
    while let Some(best) =
        (0..left.len()).max_by_key(|&at| (found[left[at]] as f32 * weights[left[at]]).to_bits())
    {
        let next = left.remove(best);
        count(next, 1, &mut found);
        bytes += bodies[next].len();
        while bytes > WINDOW && oldest < order.len() {
            let leaving: usize = order[oldest];
            count(leaving, -1, &mut found);
            (bytes, oldest) = (bytes - bodies[leaving].len(), oldest + 1);
        }
        order.push(next);
    }
    order
}

/// The runs of each function, by number, and the functions that hold each run.
fn shared_runs(bodies: &[&[u8]]) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let mut all = HashMap::<&[u8], Vec<usize>>::new();
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let holders = all.entry(run).or_default();
            if holders.last() != Some(&function) {
                holders.push(function);
            }
        }
    }
    let holders: Vec<_> = all.into_values().filter(|it| (2..=COMMON).contains(&it.len())).collect();
    let mut runs = vec![Vec::new(); bodies.len()];
    for (run, functions) in holders.iter().enumerate() {
        functions.iter().for_each(|&function| runs[function].push(run));
    }
    (runs, holders)
}
