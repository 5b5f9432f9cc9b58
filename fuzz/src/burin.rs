//! The burin cut, from pixels, an analysis and options to both of its readers.

use engrave_core::{Channel, Plane, ViewMut};
use engrave_plot::{Page, Svg};
use engrave_portrait::engrave_analysis::{
    Animal, Corrections, Face, Landmark, Map, Material, MaterialMap, Mesh, Spot, Subject,
};
use engrave_portrait::{
    Analysis, Background, Colour, Cut, FrameChoice, Impression, Medium, Photo, Portrait,
    PortraitOptions,
};
use engrave_ribbon::{Point, Rect};

use crate::dice::{Dice, is_slow};
use crate::ribbon::check_document;

/// Any bytes are refused as an analysis, and any analysis of any photo is refused or prints and traces.
pub fn burin(bytes: &[u8]) {
    Analysis::from_bytes(&[b"engrave analysis\n", bytes].concat()).ok();
    let mut dice = Dice(bytes);
    let options = dice.options::<PortraitOptions>();
    let size = dice.pair(60.0);
    let options = options.with_frame(dice.pick(&[FrameChoice::Photo, FrameChoice::Head]));
    let options = options.with_background(dice.pick(&[
        options.background,
        Background::Ruled,
        Background::Scene,
    ]));
    let pictures = [(); 2].map(|()| dice.picture());
    let [guide, depth] = [(); 2]
        .map(|()| dice.pick(&[None, None, None, Some(0)]).map(|i: usize| pictures[i].pixels()));
    let photo = Photo::new(pictures[0].pixels()).with_guide(guide).with_depth(depth);
    let mut medium = Medium::new(size, Colour::BLACK, Colour::WHITE);
    medium.is_inverted = dice.flag();
    if is_slow(size, options.pitch.unwrap_or(1.5)) {
        return;
    }

    let mut analysis = Analysis::new(photo.pixels);
    let map = |channel| Map::new(&Plane::from_rows(&pictures[1].pixels().channel(channel)));
    analysis.subject = dice.flag().then(|| {
        let mut subject = Subject::new(map(Channel::Red));
        subject.is_sure = dice.flag();
        [subject.skin, subject.hair] = [Channel::Green, Channel::Blue].map(map);
        subject
    });
    analysis.corrections = bytes.len().is_multiple_of(3).then(|| {
        let mut corrections = Corrections::default();
        corrections.has_matte = bytes.len().is_multiple_of(2);
        [corrections.painted, corrections.light] = [Channel::Blue, Channel::Red].map(map);
        corrections.comb = [Channel::Green, Channel::Blue].map(map);
        corrections
    });
    analysis.faces = (0..dice.byte() % 3).map(|_| face(&mut dice)).collect();
    analysis.materials = bytes.len().is_multiple_of(2).then(|| {
        let kinds = [(); 4].map(|()| dice.pick(&Material::ALL));
        MaterialMap::from_fn([4, 4], |x, y| kinds[x / 2 + y / 2 * 2])
    });
    if dice.flag() {
        analysis = Analysis::from_bytes(&analysis.to_bytes()).unwrap();
    }
    // These may be too wild to be stored, and a program can still pass them in.
    analysis.animals = (0..dice.byte() % 3).map(|_| animal(&mut dice)).collect();

    let photo = photo.with_analysis(Some(&analysis));
    medium.pixel_pitch = dice.number(5.0);
    if !(options.cut == Cut::Auto || options.cut.is_drawn()) {
        Portrait::new(photo, &options, &medium).ok();
    }
    let cut = if options.cut.is_drawn() { options.cut } else { Cut::Burin };
    let Ok(portrait) = Portrait::new(photo, &options.with_cut(cut), &medium) else { return };
    let mut impression = Impression::new(dice.number(4.0), Colour::BLACK, Colour::WHITE);
    impression.progress = dice.number(1.5);
    impression.silhouette = dice.flag();
    portrait.print(
        &impression,
        [dice.index(), dice.index()],
        ViewMut::new(&mut [[0; 4]; 70 * 9], 70, 9).unwrap(),
    );
    if let Ok(mut svg) = Svg::new(String::new(), Page::new(portrait.size(), portrait.grid())) {
        portrait.trace(&mut svg).unwrap();
        check_document(&svg.finish().unwrap());
    }
}

fn animal(dice: &mut Dice<'_>) -> Animal {
    let mut animal = Animal::new(Rect::around([dice.point(1.0), dice.point(1.0)]));
    let [first, second, nose] =
        [(); 3].map(|()| Spot { centre: dice.point(1.0), radius: dice.number(0.3) });
    animal.eyes = vec![first, second];
    animal.nose = dice.flag().then_some(nose);
    animal
}

fn face(dice: &mut Dice<'_>) -> Face {
    let [eyes, chin, head] = [(); 3].map(|()| dice.point(1.0));
    let height = dice.number(1.0);
    let spread = dice.number(1.0);
    let mut random = engrave_core::Random::new(dice.byte().into());
    let mut landmark = |_| Landmark {
        at: eyes + Point::new(random.unit() - 0.5, random.unit() - 0.5) * spread,
        depth: random.unit() * spread,
    };
    let mesh =
        dice.flag().then(|| Mesh { landmarks: Box::new(std::array::from_fn(&mut landmark)) });
    Face::new(eyes, chin, head, height).with_mesh(mesh)
}
