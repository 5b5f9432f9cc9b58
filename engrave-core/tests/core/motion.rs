use engrave_core::Spring;
use engrave_core::easing::{quartic_out, ramp, smoothstep};

#[test]
fn easings_follow_their_polynomials_and_hold_at_the_ends() {
    assert_eq!([-1.0, 0.0, 0.5, 1.0, 2.0].map(quartic_out), [0.0, 0.0, 0.9375, 1.0, 1.0]);
    assert_eq!([1.0, 3.0, 4.0, 9.0].map(|x| smoothstep(2.0, 6.0, x)), [0.0, 0.15625, 0.5, 1.0]);
    assert_eq!([1.0, 3.0, 9.0].map(|x| ramp(6.0, 2.0, x)), [1.0, 0.75, 0.0]);
}

#[test]
fn a_spring_follows_the_critically_damped_curve_at_any_frame_rate() {
    for frames in [10, 30, 240] {
        let mut spring = Spring::at(0.0);
        for _ in 0..frames {
            spring.step(1.0, 10.0, 0.3 / frames as f32);
            assert!(spring.position < 1.0);
        }
        assert!((spring.position - (1.0 - 4.0 * (-3f32).exp())).abs() < 1e-4);
        assert!(!spring.has_settled(1.0, 0.2) && spring.has_settled(1.0, 0.3));
    }
}

#[test]
fn a_stall_moves_a_spring_by_fifty_milliseconds() {
    let (mut stalled, mut steady) = (Spring::at(0.0), Spring::at(0.0));
    stalled.step(1.0, 10.0, 1e6);
    steady.step(1.0, 10.0, 0.05);
    assert_eq!(stalled, steady);
}

#[test]
fn a_lens_opens_at_the_pointer_trails_it_and_closes_where_it_left() {
    let mut lens = engrave_core::Lens::default();
    assert!(!lens.follow(None, 0.016));
    assert!(lens.follow(Some([30.0, 40.0]), 0.016));
    assert!(lens.centre() == [30.0, 40.0] && lens.opening() > 0.0 && lens.opening() < 0.2);
    lens.follow(Some([90.0, 40.0]), 0.016);
    assert!(lens.centre()[0] > 30.0 && lens.centre()[0] < 40.0);
    assert!((0..60).any(|_| !lens.follow(None, 0.016)));
    assert_eq!((lens.centre(), lens.opening()), ([90.0, 40.0], 0.0));
    assert!(!lens.follow(Some([1.0, 2.0]), f32::INFINITY) && lens.opening() == 1.0);
}
