//! The burin's input: the photo, its regions and its faces, as planes over the page.

use alloc::vec::Vec;

use engrave_analysis::{Corrections, Face, Map, MaterialMap, Patch};
use engrave_burin::{Grids, GroundStyle, MatteTrust, Scene, SeenFace};
use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::{self, Lanes};
use engrave_core::{Channel, Pixels, Plane, parallel};
use engrave_drawing::Medium;
use engrave_ribbon::{Affine, Point, Rect};

use crate::placement::intersection;
use crate::source::Source;
use crate::visibility::Visibility;
use crate::{Background, Cut, Photo, PortraitError, PortraitOptions};

/// The planes that the burin cut makes of a photo, for a program that changes them or looks at the cut's
/// [stages](engrave_burin::Stages). The options' `contrast` and `brightness` are not part of a scene.
pub fn burin_scene(
    photo: Photo<'_>,
    options: &PortraitOptions,
    medium: &Medium,
) -> Result<Scene, PortraitError> {
    let cut = if options.cut.is_drawn() { options.cut } else { Cut::Burin };
    scene(&Source::new(photo, &options.with_cut(cut), medium)?)
}

/// The scene of a photo.
pub(crate) fn scene(source: &Source<'_>) -> Result<Scene, PortraitError> {
    let Source { photo, plan, options, .. } = source;
    let grids =
        Grids::new(plan.medium.size, plan.grid_pitch()).map_err(|_| PortraitError::TooFine)?;
    let reader = GridReader { source, grids, fine: plan.samples(grids) };
    let (luminance, (matte, colour)) = parallel::join(
        || reader.fine(photo.pixels, Channel::Luminance),
        || (source.matte().map(|matte| crisp(&reader.fine(matte, Channel::Red))), reader.colour()),
    );
    let mut scene = Scene::new(grids, luminance);
    scene.colour = Some(colour);
    scene.nearness = photo.depth.map(|depth| reader.coarse(depth, Channel::Luminance));
    reader.add_masks(&mut scene, matte);
    reader.add_faces(&mut scene);
    reader.add_skin_and_hair(&mut scene);
    if let Some(corrections) = reader.corrections() {
        let signed = |map: &Map| reader.map(map).map(Map::to_signed);
        scene.painted = Some(reader.map(&corrections.painted));
        scene.added_light =
            Some(signed(&corrections.light).map(|light| light * Corrections::MOST_LIGHT));
        scene.comb = Some(turned_comb(corrections.comb.each_ref().map(signed), options.rotate));
    }
    reader.add_materials(&mut scene);
    if plan.is_framed {
        spare_heads(&mut scene, plan.medium.size);
    }
    scene.settings.cut = plan.cut.drawn().unwrap_or_default();
    let is_chosen = plan.options.background == Background::Auto;
    scene.ground = match options.background {
        Background::Soft | Background::None if is_chosen && scene.has_scenery() => {
            GroundStyle::Scene
        }
        Background::Auto | Background::None => GroundStyle::Bare,
        Background::Ruled => GroundStyle::Ruled,
        // Behind a cut-out there is no picture to draw.
        Background::Scene if scene.opacity.is_some() => GroundStyle::Ruled,
        Background::Scene => GroundStyle::Scene,
        Background::Soft => GroundStyle::Soft(options.background.strength()),
        Background::Strength(strength) => GroundStyle::Own(strength),
    };
    if scene.ground == GroundStyle::Scene {
        end_before_photo(&mut scene);
    }
    if scene.ground == GroundStyle::Bare
        && is_chosen
        && source.found.is_some()
        && !source.is_matte_unsure
    {
        scene.take_in_props();
    }
    scene.settings.finest_pitch = plan.pitches.finest;
    scene.settings.smallness = plan.pitches.smallness;

    scene.settings.thinnest_mark = plan.thinnest_mark();
    scene.settings.has_pen = plan.medium.nib.is_some();
    scene.settings.angle = options.angle;
    scene.settings.relief = options.relief;
    scene.settings.crosshatch = options.crosshatch;
    scene.settings.levels = options.levels;
    scene.settings.light_ink = source.light_ink;
    Ok(scene)
}

/// Reads a photo, and what is known of it, onto the burin's grids.
struct GridReader<'a> {
    source: &'a Source<'a>,
    grids: Grids,
    /// The columns and rows of a fine plane.
    fine: [usize; 2],
}

impl GridReader<'_> {
    fn fine(&self, pixels: Pixels<'_>, channel: Channel) -> Plane {
        self.source.plan.placement.place(simd::detect(), &pixels.channel(channel), self.fine)
    }

    fn coarse(&self, pixels: Pixels<'_>, channel: Channel) -> Plane {
        self.source.plan.placement.place(
            simd::detect(),
            &pixels.channel(channel),
            self.grids.coarse(),
        )
    }

    fn map(&self, map: &Map) -> Plane {
        self.coarse(map.pixels(), Channel::Red)
    }

    fn corrections(&self) -> Option<&Corrections> {
        self.source.plan.analysis()?.corrections.as_ref()
    }

    /// The photo's two differences of colour.
    fn colour(&self) -> [Plane; 2] {
        let Source { photo, plan, .. } = self.source;
        let pixels = Point::from(photo.pixels.size().map(|side| side as f32));
        // A photo holds its colour at half the resolution of its light, at the best.
        let size = self.grids.coarse().map(|side| side.div_ceil(2));
        let to_photo = Affine::stretch(size.map(|cells| 1.0 / cells as f32))
            .then(plan.placement.to_photo())
            .then(Affine::stretch(pixels));
        let [_, blue, red] = Patch { to_photo, size }.read_opponents(photo.pixels);
        [blue, red].map(|plane| plane.resized(self.grids.coarse()))
    }

    /// Adds the subject's matte, and the masks of where the picture ends.
    fn add_masks(&self, scene: &mut Scene, matte: Option<Plane>) {
        let Source { photo, plan, options, found, .. } = self.source;
        let fine = self.fine;
        let read_alpha =
            || self.fine(photo.pixels, Channel::Alpha).map(|alpha| ramp(0.03, 0.97, alpha));
        let alpha = self.source.has_transparency.then(read_alpha);
        if let Some(alpha) = &alpha {
            // The luminance was read as it looks over black.
            scene.luminance =
                scene.luminance.zip(alpha, |light, alpha| (light + 0.005) / (alpha + 0.01));
        }
        let is_painted = self.corrections().is_some_and(|corrections| corrections.has_matte);
        let trust = match found {
            _ if self.source.is_matte_unsure => MatteTrust::Hint,
            Some(subject) if !subject.is_sure => MatteTrust::Unsure,
            Some(_) if !is_painted => MatteTrust::Found,
            _ => MatteTrust::Exact,
        };
        scene.matte = intersection(matte, alpha.clone()).map(|matte| (matte, trust));
        let in_frame = self.source.frame_mask().map(|mask| mask.resized(fine));
        scene.own_ground = intersection(plan.placement.ground_mask(fine), in_frame.clone());
        scene.extent = intersection(plan.placement.photo_mask(fine), in_frame);
        scene.fade = self.source.ragged_edge(scene.matte.as_ref().map(|(matte, _)| matte));
        scene.vignette = plan.placement.picture_mask(simd::detect(), fine, options.vignette);
        // Where the subject was found, the few clear pixels are the picture's own corners.
        if found.is_some() {
            scene.vignette = intersection(scene.vignette.take(), alpha);
        } else {
            scene.opacity = alpha;
        }
    }

    /// Adds the faces that are on the page, and whatever covers their features.
    fn add_faces(&self, scene: &mut Scene) {
        let Source { photo, plan, .. } = self.source;
        let page = plan.medium.size;
        let materials = plan.analysis().and_then(|analysis| analysis.materials.as_ref());
        for face in plan.analysis().iter().flat_map(|analysis| &analysis.faces) {
            let mut seen = SeenFace::from(face.mapped(plan.photo_to_page()));
            let is_near_page =
                Rect::of_size(page).inflate(seen.face.height).contains(seen.face.eyes);
            if !is_near_page || seen.face.height <= plan.grid_pitch() {
                continue;
            }
            let visibility = Visibility::of(face, photo.pixels, materials);
            seen.shows_eyes = visibility.eyes;
            seen.shows_mouth = visibility.mouth;
            if let Some([blue, red]) = scene.colour.as_ref().filter(|_| visibility.hides_any()) {
                let channels = [&scene.luminance.resized(blue.size()), blue, red];
                let covered = visibility.covered(&seen.face, page, channels);
                scene.covered =
                    Some(scene.covered.iter().fold(covered, |a, b| a.zip(b, Lanes::max)));
            }
            scene.faces.push(seen);
        }
    }

    /// Adds what each place is made of, and the animals' heads.
    fn add_materials(&self, scene: &mut Scene) {
        let plan = &self.source.plan;
        let Some(analysis) = plan.analysis() else { return };
        let size = self.grids.coarse();
        let to_photo =
            Affine::stretch(size.map(|cells| 1.0 / cells as f32)).then(plan.placement.to_photo());
        scene.materials = analysis.materials.as_ref().map(|map| {
            let centre = |x: usize, y: usize| Point::new(x as f32 + 0.5, y as f32 + 0.5);
            MaterialMap::from_fn(size, |x, y| map.at(to_photo.apply(centre(x, y))))
        });
        let to_page = plan.photo_to_page();
        scene.animals = analysis.animals.iter().map(|animal| animal.mapped(to_page)).collect();
    }

    /// Adds the skin and the hair, unless there is no face and nobody has painted any.
    fn add_skin_and_hair(&self, scene: &mut Scene) {
        let subject = self.source.plan.analysis().and_then(|analysis| analysis.subject.as_ref());
        let is_person = !scene.faces.is_empty() || self.corrections().is_some();
        let Some(subject) = subject.filter(|_| is_person) else { return };
        let mut limits = Vec::new();
        limits.extend(scene.covered.as_ref().map(|covered| covered.map(|share| 1.0 - share)));
        if let Some(guide) = self.source.clothing_guide() {
            limits.push(self.coarse(guide, Channel::Blue).map(|clothed| ramp(0.75, 0.25, clothed)));
        }
        let limited =
            |map: &Map| limits.iter().fold(crisp(&self.map(map)), |a, b| a.zip(b, |a, b| a * b));
        scene.skin = Some(limited(&subject.skin));
        scene.hair = Some(limited(&subject.hair));
    }
}

/// Makes scenery fade out before any side of the photo that a frame reaches past, since nothing can take its place there.
fn end_before_photo(scene: &mut Scene) {
    let Some(own) = &scene.own_ground else { return };
    let shown = scene.matte.iter().fold(own.clone(), |own, (matte, _)| own.zip(matte, Lanes::max));
    let coarse = |plane: Plane| plane.resized(scene.grids.coarse());
    scene.fade = intersection(scene.fade.take().map(coarse), Some(coarse(shown)));
}

/// Makes the oval of a frame fade only the bust and the ground, and leave the hair whole. If a head runs off the page
/// the oval fades that too, since it would otherwise end in a straight cut.
fn spare_heads(scene: &mut Scene, page: Point) {
    let (Some(oval), Some((matte, trust))) = (&scene.vignette, &scene.matte) else { return };
    if *trust == MatteTrust::Hint {
        return;
    }
    let is_head = |face: &Face, at: Point| {
        let place = face.locate(at);
        smoothstep(0.9, 0.4, place.y) * smoothstep(1.6, 1.2, place.x.abs())
    };
    let is_animal = |head: &Rect, at: Point| {
        let [offset, half] = [at - head.min.lerp(head.max, 0.5), head.size() * 0.5];
        smoothstep(1.3, 0.8, offset.y / half.y) * smoothstep(1.5, 1.1, offset.x.abs() / half.x)
    };
    let [columns, rows] = scene.grids.coarse();
    let cell = Point::new(page.x / columns as f32, page.y / rows as f32);
    let near_head = Plane::from_fn(columns, rows, |x, y| {
        let at = Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y);
        let people = scene.faces.iter().map(|seen| is_head(&seen.face, at));
        let animals = scene.animals.iter().map(|animal| is_animal(&animal.head, at));
        people.chain(animals).fold(0.0, Lanes::max)
    });
    let heads = matte.zip(&near_head.resized(matte.size()), |subject, near| subject * near);
    let heads = scene.extent.iter().fold(heads, |heads, extent| heads.zip(extent, |a, b| a * b));
    let sides = (0..heads.height()).flat_map(|y| [heads.at(0, y), heads.at(heads.width() - 1, y)]);
    if sides.chain(heads.row(0).iter().copied()).all(|share| share < 0.9) {
        scene.vignette = Some(oval.zip(&heads, |oval, head| oval.lerp(1.0, head)));
    }
}

/// The cosine and the sine of twice a combed angle, once the photo is turned clockwise by so many degrees.
fn turned_comb([cosine, sine]: [Plane; 2], degrees: f32) -> [Plane; 2] {
    let turn = Affine::rotate(2.0 * degrees);
    [
        cosine.zip(&sine, |x, y| turn.apply(Point::new(x, y)).x),
        cosine.zip(&sine, |x, y| turn.apply(Point::new(x, y)).y),
    ]
}

/// Sharpens a map's soft edge.
fn crisp(map: &Plane) -> Plane {
    map.map(|share| ramp(0.15, 0.85, share))
}
