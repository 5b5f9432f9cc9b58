use engrave_ribbon::{Point, Rect};
use engrave_wordmark::{Canvas, Lighting, Screen};

use crate::support::{DEFAULT, plate};

/// What a frame asks of its canvas.
#[derive(Debug, Default, PartialEq)]
struct Tally {
    area: f32,
    lines: usize,
    wipes: usize,
    fills: usize,
    strokes: usize,
}

impl Canvas for Tally {
    fn rect(&mut self, rect: Rect) {
        self.area += rect.size().x * rect.size().y;
    }

    fn move_to(&mut self, _: Point) {
        self.lines += 1;
    }

    fn line_to(&mut self, _: Point) {}

    fn wipe(&mut self) {
        self.wipes += 1;
    }

    fn fill(&mut self) {
        self.fills += 1;
    }

    fn stroke(&mut self, _: f32) {
        self.strokes += 1;
    }
}

fn frame(screen: &mut Screen, lighting: Lighting) -> Tally {
    let mut tally = Tally::default();
    screen.draw(&lighting, &mut tally);
    tally
}

#[test]
fn a_frame_is_six_strokes_and_redraws_only_what_has_changed() {
    let mut screen = Screen::new(plate(DEFAULT), false);
    let whole = frame(&mut screen, Lighting::new([-100.0, 100.0]));
    assert_eq!([whole.wipes, whole.fills, whole.strokes], [1, 0, 6]);
    assert!(whole.area >= 400.0 * 400.0);
    assert_eq!(frame(&mut screen, Lighting::new([-100.0, 100.0])), Tally::default());
    let nudged = frame(&mut screen, Lighting::new([-96.0, 100.0]));
    assert!(nudged.strokes <= 6 && nudged.lines > 0 && nudged.lines < whole.lines / 2);
    assert!(nudged.area < 0.1 * whole.area);
}

#[test]
fn no_frame_allocates() {
    for torch in [false, true] {
        let mut screen = Screen::new(plate(DEFAULT.with_torch(torch)), true);
        let counted = allocation_counter::measure(|| {
            for i in 0..60 {
                let lighting = Lighting::new([9.0 * i as f32, 90.0]).with_progress(i as f32 / 40.0);
                let tally = frame(&mut screen, lighting);
                assert!(tally.strokes <= 7 && tally.fills == tally.wipes);
            }
        });
        assert_eq!(counted.count_total, 0);
    }
}
