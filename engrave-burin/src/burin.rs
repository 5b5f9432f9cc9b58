//! The steps from a photo to its burin cut.

use alloc::vec::Vec;
use core::future::poll_fn;
use core::mem::replace;
use core::task::Poll;

use engrave_analysis::Corrections;
use engrave_core::Plane;
use engrave_core::simd::Lanes;

use crate::features::{self, Features};
use crate::grain::Grain;
use crate::grids::{less, times};
use crate::hair::{self, Hair};
use crate::head::Heads;
use crate::layer::Layer;
use crate::lines::Marks;
use crate::passes::{self, BODY_SLICES, HEAD_SLICES};
use crate::plan::{self, Mask, Materials, Shares};
use crate::portrait::{CROSSING, DRAWN, MAIN};
use crate::scene::Scene;
use crate::stuff::Stuff;
use crate::{BurinPortrait, exposure, form, ground, sky, tone};

/// Ends a step.
pub fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    poll_fn(move |_| if replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
}

/// A scene whose tone is known, and whose lines are yet to be laid.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "it is a stage on the way")]
pub struct Toned {
    pub scene: Scene,
    /// The ink of the subject and its ground, before the picture's oval fades it.
    pub aim: Plane,
    pub has_ground: bool,
    faces: Vec<Features>,
    /// How much of each fine cell is an eye, a brow or a mouth.
    features: Plane,
    layers: [Layer; 3],
    grain: Grain,
    coarse_lightness: Plane,
    heads: Heads,
}

impl Toned {
    pub async fn new(mut scene: Scene) -> Self {
        let grids = &scene.grids.clone();
        let faces: Vec<_> = scene
            .faces
            .iter()
            .zip(&scene.visibility)
            .filter_map(|(face, shown)| Features::of(face, shown))
            .collect();
        let mut layers: [Layer; 3] = Default::default();

        let lightness = exposure::expose(&scene);
        pause().await;
        let (grain, coarse_lightness) = (Grain::new(&scene, &lightness), grids.reduce(&lightness));
        if !scene.has_subject {
            pause().await;
            scene.sky = sky::find(&coarse_lightness, &scene.colour);
        }
        if !scene.faces.is_empty() {
            pause().await;
            hair::confirm(&mut scene, &grain, &coarse_lightness);
        }
        pause().await;
        let features = features::mask(&scene, &faces);
        let mut modelled = tone::model(&scene, lightness, &features);
        pause().await;
        form::shade(&scene, &mut modelled);
        features::retouch(&scene, &faces, &mut modelled, &mut layers[DRAWN]);
        let aim = tone::to_ink(&scene, modelled);
        let heads = Heads::new(&scene, &grids.field(grids.reduce(&aim)));
        pause().await;
        let with_ground = ground::behind(&scene, &aim);
        let has_ground = with_ground.is_some();
        let mut aim = with_ground.unwrap_or(aim);
        if let Some(corrected) = &scene.corrected {
            let gain =
                if scene.light_ink { Corrections::MOST_LIGHT } else { -Corrections::MOST_LIGHT };
            aim = grids.mix([&aim, &corrected.light], |[ink, light]| {
                (ink + gain * light).clamped(0.0, 1.0)
            });
        }
        pause().await;
        Self { scene, aim, has_ground, faces, features, layers, grain, coarse_lightness, heads }
    }

    /// Lays the lines. Their hatching carries `coverage`, if that is given, in place of all the tone.
    pub async fn cut(self, coverage: Option<Plane>) -> BurinPortrait {
        let Self {
            ref scene,
            aim,
            has_ground,
            faces,
            features,
            mut layers,
            grain,
            coarse_lightness,
            heads,
        } = self;
        let grids = &scene.grids;
        // An ink whose lines are turned draws no single lines.
        if scene.turn == 0.0 {
            let marks = if has_ground {
                Marks::new(grids, &aim)
            } else {
                Marks::new(grids, &times(&aim, &scene.engraved))
            };
            marks.draw_ridges(scene, &faces, &mut layers[DRAWN]);
            pause().await;
            marks.draw_edges(scene, &faces, &mut layers[DRAWN]);
        } else {
            layers[DRAWN] = Layer::default();
        }
        pause().await;

        let materials = Materials::new(scene, &heads.mask);
        let stuff = Stuff::new(scene, &grain, &coarse_lightness, &materials.stuff);
        pause().await;
        let features = times(&scene.engraved, &features);
        let [rest, features] =
            [less(&scene.engraved, &features), features].map(|mask| Mask::new(grids, mask));
        let uncrossed = rest.times(&stuff.uncrossed(scene).zip(&materials.hair, |a, b| a + b));
        let mut crossed = uncrossed.zip(&features.coarse, |a, b| 1.0 - a - b);
        if has_ground && scene.coarse_mark.is_some() {
            crossed =
                crossed.zip(&scene.coarse_engraved, |crossed, subject| crossed - (1.0 - subject));
        }
        let (aim, laid) = (scene.faded(coverage.unwrap_or(aim)), plan::laid(grids, &layers[DRAWN]));
        let shares = Shares::new(scene, &aim, &laid, &crossed);
        // A single line on bare paper is meant too.
        let aim = grids.mix([&aim, &laid, &scene.engraved], |[aim, laid, own]| {
            Lanes::max(if has_ground { aim } else { aim * own }, laid)
        });
        drop(laid);
        pause().await;

        if has_ground {
            let behind = Mask::new(grids, scene.engraved.map(|share| 1.0 - share));
            passes::ground(scene, &shares, &behind.whole(grids), 0.0, &mut layers);
            pause().await;
        }
        for (share, slices) in [(&materials.head, HEAD_SLICES), (&materials.body, BODY_SLICES)] {
            passes::skin(scene, &heads, &shares, &rest.part(grids, share), slices, &mut layers);
            pause().await;
        }
        passes::features(scene, &faces, &shares.main, &features.whole(grids), &mut layers[MAIN]);
        if !scene.faces.is_empty() || scene.corrected.is_some() {
            pause().await;
            let hair = Hair::new(scene, &grain, &materials.hair, &heads.outlined, &shares.main.ink);
            pause().await;
            hair.cut_locks(scene, &shares.main, &rest.part(grids, &hair.long), &mut layers[MAIN])
                .await;
            pause().await;
            hair::cut_stubble(
                scene,
                &shares.main,
                &rest.part(grids, &hair.short),
                &mut layers[MAIN],
            );
        }
        pause().await;
        let [grained, plain] = [&stuff.grained, &stuff.plain].map(|share| rest.part(grids, share));
        stuff.cut_grained(scene, &shares.main, &grained, &mut layers[MAIN]);
        if !scene.faces.is_empty() {
            pause().await;
            stuff.cross_grained(scene, &shares.crossing, &grained, &mut layers[CROSSING]);
        }
        pause().await;
        stuff.cut_plain(scene, &shares.main, &plain, &mut layers[MAIN]);
        pause().await;
        stuff.cross_plain(scene, &shares.crossing, &plain, &mut layers[CROSSING]);
        if let Some(flat) = &stuff.flat {
            pause().await;
            passes::ground(
                scene,
                &shares,
                &rest.part(grids, flat),
                scene.options.angle.unwrap_or(0.0),
                &mut layers,
            );
        }

        BurinPortrait {
            size: grids.size,
            pitch: grids.pitch,
            layers,
            aim: grids.field(aim),
            silhouette: scene.silhouette(),
        }
    }
}
