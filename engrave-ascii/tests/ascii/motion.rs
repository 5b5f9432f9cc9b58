use engrave_ascii::{Mark, Page, Show, State, Style};

use crate::support::*;

/// The first frame in which something is so.
fn when(show: &mut Show, is_so: impl Fn(&Show) -> bool) -> usize {
    for frame in 0..1000 {
        if is_so(show) {
            return frame;
        }
        show.advance(FRAME, None);
    }
    panic!("it never is");
}

fn developed() -> Show {
    let mut show = flat(0.0, State::Photo);
    show.finish();
    show
}

fn frame(show: &Show) -> Vec<(Mark, f32)> {
    cells(show.ascii()).map(|(x, y)| show.cell(x, y)).collect()
}

/// The greatest step of the mask from one cell to the one below it or beside it.
fn steepest(show: &Show) -> f32 {
    let step = |x, y, from: f32| (show.cell(x, y).1 - from).abs();
    let inner = cells(show.ascii()).filter(|(x, y)| *x > 0 && *y > 0);
    inner.fold(0.0, |most, (x, y)| {
        let own = show.cell(x, y).1;
        most.max(step(x - 1, y, own)).max(step(x, y - 1, own))
    })
}

#[test]
fn a_cell_shows_a_dot_then_chance_then_full_ink_and_settles_in_a_quarter_second() {
    let mut show = flat(0.77, State::Ascii);
    let mut seen: Vec<(Mark, f32)> = Vec::new();
    for i in 0..2500 {
        let mark = show.cell(10, 10).0;
        if seen.last().is_none_or(|last| last.0 != mark) {
            seen.push((mark, i as f32 / 1000.0));
        }
        show.advance(0.001, None);
    }
    let own = |style| Mark { character: '-', style };
    let marks: Vec<_> = seen.iter().map(|seen| seen.0).collect();
    let (start, [random @ .., a, b, c, d]) = marks.split_at(2) else { panic!("{marks:?}") };
    assert_eq!(start, [Mark::BLANK, Mark { character: '.', style: Style::Dots }]);
    assert!(
        !random.is_empty()
            && random.iter().all(|mark| mark.style == Style::Front && mark.character != '-')
    );
    assert_eq!(
        [*a, *b, *c, *d],
        [Style::Front, Style::Strong, Style::Middle, Style::Faint].map(own)
    );
    let settling = seen[seen.len() - 1].1 - seen[seen.len() - 3].1;
    assert!((0.2..=0.25).contains(&settling), "{settling}");
}

#[test]
fn the_wave_opens_from_the_eyes_frayed_by_seeded_chance() {
    let reached =
        |x, y| when(&mut flat(0.0, State::Ascii), |show| show.cell(x, y).0 != Mark::BLANK);
    assert!(reached(42, 24) + 10 < reached(62, 24) && reached(62, 24) + 10 < reached(83, 24));
    assert!((1..8).any(|i| reached(42 - 5 * i, 24) != reached(42 + 5 * i, 24)));
    let [mut a, mut b] = [(); 2].map(|()| flat(0.0, State::Photo));
    [&mut a, &mut b].into_iter().for_each(|show| play(show, 0.8));
    assert_eq!(frame(&a), frame(&b));
}

#[test]
fn the_characters_hold_then_thin_down_the_ramp_as_the_photo_comes() {
    let mut show = flat(0.0, State::Photo);
    let written = Mark { character: '@', style: Style::Strong };
    when(&mut show, |show| frame(show).iter().all(|cell| *cell == (written, 0.0)));
    assert!(when(&mut show, |show| show.cell(42, 24).1 > 0.0) >= 30);
    let (mut thinned, mut is_doubled) = (vec!['@'], false);
    while show.advance(FRAME, None) {
        let (mark, photo) = show.cell(20, 10);
        thinned.push(mark.character);
        is_doubled |= photo > 0.6 && mark != Mark::BLANK;
        assert!(steepest(&show) < 0.12, "a step this hard shows as a square");
    }
    thinned.dedup();
    assert!(is_doubled && thinned.into_iter().eq(RAMP.chars().rev()));
    assert!(frame(&show).iter().all(|cell| *cell == (Mark::BLANK, 1.0)));
}

#[test]
fn an_intro_keeps_to_its_clock_or_if_late_plays_whole_and_faster() {
    let mut alone = flat(0.0, State::Photo);
    (0..8).for_each(|_| assert!(alone.advance(0.09375, None)));
    let mut shared = flat(0.0, State::Photo);
    shared.advance(FRAME, Some(0.125));
    shared.advance(FRAME, Some(0.75));
    assert_eq!(frame(&shared), frame(&alone));

    let frames =
        |mut show: Show, clock| (1..).find(|_| !show.advance(FRAME, clock)).unwrap() as f32;
    let mut late = flat(0.0, State::Photo);
    late.advance(FRAME, Some(3.0));
    assert!(frame(&late).iter().all(|(mark, _)| *mark == Mark::BLANK || mark.style == Style::Dots));
    assert!(
        (0.6..0.8).contains(&(frames(late, Some(9.0)) / frames(flat(0.0, State::Photo), None)))
    );
}

#[test]
fn the_switch_sends_a_wave_from_the_eyes_and_can_be_thrown_back_with_no_jump() {
    let mut show = developed();
    show.turn_to(State::Ascii);
    play(&mut show, 0.45);
    assert!(show.cell(42, 24).1 < 0.1 && show.cell(0, 0).1 > 0.9);
    show.turn_to(State::Photo);
    let mut before = frame(&show);
    while show.advance(FRAME, None) {
        let now = frame(&show);
        assert!(
            now.iter().zip(&before).all(|(now, before)| (0.0..0.07).contains(&(now.1 - before.1)))
        );
        assert!(steepest(&show) < 0.12);
        before = now;
    }
    assert_eq!(frame(&show), frame(&developed()));
}

#[test]
fn the_lens_shows_code_rests_under_a_still_pointer_and_fades_in_400_ms() {
    let mut show = developed();
    show.point(Some([0.5, 0.5]));
    assert!(!show.advance(FRAME, None));
    assert_eq!((show.cell(42, 24).0.style, show.cell(42, 24).1), (Style::Lens, 0.0));
    assert_eq!(show.cell(5, 24), (Mark::BLANK, 1.0));
    show.point(None);
    assert!((24..=25).contains(&when(&mut show, |show| show.cell(42, 24).1 == 1.0)));
    assert!(!show.advance(FRAME, None));
}

#[test]
fn a_fast_move_leaves_an_unbroken_trail_but_a_new_entry_leaves_none() {
    for (between, is_trailed) in [(Some([0.0, 0.5]), true), (None, false)] {
        let mut show = developed();
        [Some([0.0, 0.5]), between, Some([1.0, 0.5])].into_iter().for_each(|at| show.point(at));
        show.advance(FRAME, None);
        assert!((20..64).all(|x| (show.cell(x, 24).0.style == Style::Lens) == is_trailed));
    }
}

#[test]
fn a_tap_sends_out_one_ring() {
    let mut show = developed();
    show.tap([0.5, 0.5]);
    play(&mut show, 0.35);
    let mut row: Vec<_> = (0..84).map(|x| show.cell(x, 24).1 < 0.5).collect();
    row.dedup();
    assert_eq!(row, [false, true, false, true, false]);
    play(&mut show, 1.0);
    assert!(!show.advance(FRAME, None) && frame(&show) == frame(&developed()));
}

#[test]
fn a_new_size_goes_on_from_the_same_moment() {
    let mut show = flat(0.0, State::Photo);
    when(&mut show, |show| show.cell(42, 24).1 == 1.0);
    show.replace(write([64, 64], Page::LIGHT, columns(40), |_, _| [0.0, 1.0]));
    assert!(
        show.cell(20, 12).1 > 0.99 && show.cell(0, 0).1 < 0.1 && show.cell(0, 0).0.character == '@'
    );
}

#[test]
fn wild_times_and_places_do_no_harm() {
    let mut show = flat(0.0, State::Photo);
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0] {
        show.point(Some([wild, 0.5]));
        show.tap([0.5, wild]);
        show.advance(wild, Some(wild));
        assert!(frame(&show).iter().all(|cell| (0.0..=1.0).contains(&cell.1)));
    }
    show.point(None);
    play(&mut show, 6.0);
    assert_eq!(
        (frame(&show), show.cell(usize::MAX, usize::MAX)),
        (frame(&developed()), (Mark::BLANK, 0.0))
    );
}
