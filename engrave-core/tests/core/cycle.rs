use engrave_core::{Cycle, Random, Settle};

/// Phases and velocities over the whole range, with the hard ends well represented.
fn starts() -> impl Iterator<Item = (f32, f32)> {
    let mut random = Random::new(5);
    (0..3000).map(move |_| (1.0 - random.unit().powi(3).max(1e-4), random.unit().powi(2)))
}

#[test]
fn a_settle_never_runs_backward_or_overshoots_and_lands_at_rest() {
    for (phase, velocity) in starts() {
        let settle = Settle::new(phase, velocity);
        assert!(settle.seconds() * velocity <= 3.0 * (1.0 - phase) && settle.seconds() <= 3.0);
        let mut before = phase - 1e-6;
        for step in 0..=100 {
            let [now, speed] = settle.at(settle.seconds() * step as f32 / 100.0);
            assert!(now >= before && now <= 1.0 && speed >= 0.0, "{phase} {velocity} {step}");
            before = now;
        }
        assert_eq!(settle.at(settle.seconds()), [1.0, 0.0]);
    }
}

#[test]
fn a_settle_is_the_hermite_curve_through_its_ends() {
    for (phase, velocity) in starts() {
        let settle = Settle::new(phase, velocity);
        let [start, speed] = settle.at(0.0);
        assert!((start - phase).abs() < 1e-6 && speed == velocity);
        for t in [0.2f32, 0.5, 0.9] {
            let [square, cube] = [t * t, t * t * t];
            let expected = (2.0 * cube - 3.0 * square + 1.0) * phase
                + (cube - 2.0 * square + t) * settle.seconds() * velocity
                + (3.0 * square - 2.0 * cube);
            assert!((settle.at(t * settle.seconds())[0] - expected).abs() < 1e-5);
        }
    }
}

#[test]
fn a_cycle_goes_forward_without_a_jolt_however_it_is_held_and_let_go() {
    const STEP: f32 = 0.004;
    let mut random = Random::new(6);
    for _ in 0..200 {
        let (mut cycle, period) = (Cycle::default(), random.between(5.0, 10.0));
        for spell in 0..6 {
            for step in 0..random.between(1.0, 700.0) as u32 {
                let before = cycle;
                cycle.step(spell % 2 == 0, period, STEP);
                let moved = (cycle.phase() - before.phase()).rem_euclid(1.0);
                assert!(moved < 0.8 * STEP, "it moved by {moved}");
                // A settle with next to no way to go has to stop short.
                if step == 0 && before.phase() < 0.99 {
                    assert!((cycle.velocity() - before.velocity()).abs() < 0.012);
                }
            }
        }
        assert!((0..760).any(|_| !cycle.step(false, period, STEP)));
        assert_eq!(cycle, Cycle::default());
    }
}

#[test]
fn a_tap_plays_one_cycle_and_a_stall_counts_for_fifty_milliseconds() {
    let mut cycle = Cycle::default();
    assert!(!cycle.step(false, 6.0, 0.02));
    cycle.play_once();
    let steps = (0..1000).take_while(|_| cycle.step(false, 6.0, 1e6)).count();
    assert!((120..140).contains(&steps), "{steps} steps");
    assert_eq!(cycle, Cycle::default());
}

#[test]
fn numbers_that_are_not_finite_leave_a_cycle_in_range() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let mut cycle = Cycle::default();
        for step in 0..40 {
            cycle.step(step < 20, bad, if step % 2 == 0 { bad } else { 0.02 });
            assert!((0.0..1.0).contains(&cycle.phase()));
        }
        assert!(Settle::new(bad, bad).at(bad).iter().all(|value| value.is_finite()));
    }
}
