//! Two independent models of boxes in one row, for contacts that last. Neither pools anything.

/// A box of 20 px between walls at ±400.
#[derive(Clone, Copy, Debug)]
pub struct Cart {
    pub x: f64,
    pub speed: f64,
    pub mass: f64,
}

/// Resolves every impact in turn, however many a collapse takes, down to a closing speed of a
/// millionth of a pixel a second. Returns their number.
pub fn by_brute_force(carts: &mut [Cart], e: f64, mut seconds: f64) -> u64 {
    let wall = |x| Cart { x, speed: 0.0, mass: f64::INFINITY };
    let mut row = [&[wall(-410.0)], &*carts, &[wall(410.0)]].concat();
    for impacts in 0.. {
        let waits = row.windows(2).enumerate().filter_map(|(place, pair)| {
            let closing = pair[0].speed - pair[1].speed;
            (closing > 1e-6).then(|| ((pair[1].x - pair[0].x - 20.0).max(0.0) / closing, place))
        });
        let next = waits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(wait, _)| wait < seconds);
        let wait = next.map_or(seconds, |(wait, _)| wait);
        row.iter_mut().for_each(|cart| cart.x += cart.speed * wait);
        seconds -= wait;
        let Some((_, place)) = next else {
            carts.copy_from_slice(&row[1..=carts.len()]);
            return impacts;
        };
        let (a, b) = (row[place], row[place + 1]);
        // A cart's own restitution is the root of a pair's, and a wall's is 1.
        let e = if a.mass.max(b.mass).is_finite() { e } else { e.sqrt() };
        let impulse = (1.0 + e) * (a.speed - b.speed) / (1.0 / a.mass + 1.0 / b.mass);
        row[place].speed -= impulse / a.mass;
        row[place + 1].speed += impulse / b.mass;
        assert!(impacts < 50_000_000, "the model does not converge");
    }
    unreachable!("the count has no end")
}

/// The speeds with which touching carts go on, if none rebounds, with a wall to the left of them.
///
/// They are the nearest speeds, by energy, that rise from left to right. That is isotonic regression,
/// here by its max-min formula.
pub fn pressed_together(carts: &[Cart]) -> Vec<f64> {
    let mean = |run: &[Cart]| {
        let sum = |of: fn(&Cart) -> f64| run.iter().map(of).sum::<f64>();
        sum(|cart| cart.mass * cart.speed) / sum(|cart| cart.mass)
    };
    let speed = |own: usize| {
        let from = |first| {
            (own..carts.len()).map(|last| mean(&carts[first..=last])).fold(f64::MAX, f64::min)
        };
        (0..=own).map(from).fold(0.0, f64::max)
    };
    (0..carts.len()).map(speed).collect()
}
