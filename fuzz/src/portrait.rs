//! The portrait, from pixels and options to both of its readers.

use engrave_plot::{Page, Svg};
use engrave_portrait::{
    Colour, Cut, Impression, Loupe, Medium, Photo, PortraitBuilder, PortraitOptions, ViewMut,
};

use crate::dice::{Dice, is_slow};
use crate::ribbon::check_document;

/// Any photo with any options is refused, or prints and traces.
pub fn portrait(bytes: &[u8]) {
    let mut dice = Dice(bytes);
    let options = dice.options::<PortraitOptions>();
    let size = dice.pair(90.0);
    let pictures = [(); 2].map(|()| dice.picture());
    let [guide, depth] = [(); 2]
        .map(|()| dice.pick(&[None, None, Some(0), Some(1)]).map(|i: usize| pictures[i].pixels()));
    let photo = Photo::new(pictures[0].pixels()).with_guide(guide).with_depth(depth);
    let mut medium = Medium::new(size, Colour::BLACK, Colour::WHITE);
    medium.is_inverted = dice.flag();
    // The drawn cuts have a target of their own.
    if options.cut.is_drawn()
        || is_slow(size, options.pitch.unwrap_or(PortraitOptions::USUAL_PITCH))
    {
        return;
    }
    let mut builder = PortraitBuilder::default();
    if dice.flag() {
        let mut earlier = medium;
        earlier.size = dice.pick(&[size, [20.0, 9.0]]).into();
        builder.build(Photo::new(pictures[1].pixels()), &options, &earlier).ok();
    }
    // Without this, the builder has been misled about the photo, and must still not panic.
    if dice.flag() {
        builder.next_frame(dice.number(1.0));
    }
    let Ok(portrait) = builder.build(photo, &options, &medium) else { return };
    assert!((0.0..=1.0).contains(&portrait.aim(portrait.size() * 0.5)));

    let [ink, paper] = [(); 2].map(|()| Colour([(); 4].map(|()| dice.byte())));
    let mut impression = Impression::new(dice.number(4.0), ink, paper);
    impression.progress = dice.number(1.5);
    impression.silhouette = dice.flag();
    impression.loupe =
        dice.flag().then(|| Loupe { centre: dice.point(90.0), radius: dice.number(50.0) });
    portrait.print(
        &impression,
        [dice.index(), dice.index()],
        ViewMut::new(&mut [[0; 4]; 70 * 9], 70, 9).unwrap(),
    );

    let mut svg = Svg::new(String::new(), Page::new(portrait.size(), portrait.grid()));
    if let Ok(svg) = &mut svg {
        portrait.trace(svg).unwrap();
    }
    svg.into_iter().for_each(|svg| check_document(&svg.finish().unwrap()));
}
