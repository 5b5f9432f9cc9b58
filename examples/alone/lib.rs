//! This crate depends on `engrave-hatch` alone, so its test builds only while that is enough.

#[test]
fn a_field_a_sink_of_ones_own_and_a_drawing_need_no_second_crate()
-> Result<(), Box<dyn std::error::Error>> {
    use engrave_hatch::engrave_drawing::Item;
    use engrave_hatch::*;

    /// Keeps each stroke's path text.
    struct Paths(Vec<StrokePoint>, Vec<String>);

    impl StrokeSink for Paths {
        type Error = Error;

        fn begin(&mut self, _: Ink, _: bool) -> Result<(), Error> {
            self.0.clear();
            Ok(())
        }

        fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
            self.0.push(StrokePoint { at, width });
            Ok(())
        }

        fn end(&mut self) -> Result<(), Error> {
            engrave_ribbon::stroke_path(&self.0).map(|text| self.1.push(text))
        }
    }

    let size = Point::new(40.0, 40.0);
    let mut tone =
        Plane::from_rows(&Pixels::new(&[40, 200], 2, 1, Format::Grey)?.channel(Channel::Luminance));
    engrave_core::BoxBlur::new(1).apply(&mut tone);
    let phase = Field::new(Plane::new(1, 1), size).with_tilt(Point::new(0.0, 0.25));
    let family = Sampled { phase, width: Field::new(tone, size) };

    let (area, mut paths) = (
        Area::new(
            [Rect::new([0.0, 2.0], size - Point::new(0.0, 2.0)).corners()],
            FillRule::NonZero,
        )?,
        Paths(Vec::new(), Vec::new()),
    );
    Hatch::following(&family, 4.0).trace(&area, &mut paths)?;
    assert_eq!(paths.1.len(), 9);

    let lines = FamilySource::new([(Tracer::new(Rect::of_size(size), 4.0), family)]);
    let svg = Drawing::new(size, 0.05, "navy".parse::<engrave_drawing::NamedInk>()?)
        .with_item(Item::lines(lines))
        .to_svg()?;
    assert!(svg.contains("#000080"));
    Ok(())
}
