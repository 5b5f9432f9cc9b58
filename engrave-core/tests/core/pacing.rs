use engrave_core::Pacer;

/// A pacer whose loupe has just begun to move, after these frames.
fn after(frames: &[(u32, f32)]) -> Pacer {
    let mut pacer = Pacer::default();
    pacer.frame(0.111, true);
    for &(count, seconds) in frames {
        (0..count).for_each(|_| assert_eq!(pacer.frame(seconds, true), Some(0.0)));
    }
    pacer
}

#[test]
fn more_than_half_of_ninety_slow_frames_step_down_to_a_floor() {
    assert_eq!(after(&[(45, 0.027), (45, 0.025)]).resolution(), 1.0);
    assert_eq!(after(&[(46, 0.027), (43, 0.025)]).resolution(), 1.0);
    assert!(after(&[(46, 0.027), (44, 0.025)]).resolution() < 1.0);
    assert_eq!(after(&[(2000, 0.05)]).resolution(), 0.6);
}

#[test]
fn five_fast_seconds_step_up() {
    assert_eq!(after(&[(180, 0.05), (249, 0.02)]).resolution(), 0.6);
    assert_eq!(after(&[(180, 0.05), (251, 0.02)]).resolution(), 0.8);
    assert_eq!(after(&[(180, 0.05), (200, 0.02), (1, 0.05), (200, 0.02)]).resolution(), 0.6);
    assert_eq!(after(&[(180, 0.05), (2000, 0.02)]).resolution(), 1.0);
}

#[test]
fn it_idles_at_nine_frames_a_second_and_sleeps_after_two_minutes() {
    let mut pacer = Pacer::default();
    for _ in 0..2 {
        let frames = std::iter::successors(Some(0.0), |&wait| pacer.frame(wait, false)).count();
        assert!((1078..1084).contains(&frames), "{frames}");
        assert_eq!((pacer.frame(0.0, false), pacer.resolution()), (None, 1.0));
        pacer.wake();
    }
}
