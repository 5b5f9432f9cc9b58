//! The steps from a photo to its burin cut.

use alloc::{boxed::Box, vec::Vec};
use core::future::poll_fn;
use core::task::{Context, Poll, Waker};
use core::{fmt, mem::replace, ops::ControlFlow, pin::Pin};

use engrave_core::simd::Lanes;
use engrave_hatch::{Photo, Point, PortraitError};

use crate::features::{self, Features};
use crate::grain::Grain;
use crate::grids::{blend, times};
use crate::head::Heads;
use crate::layer::Layer;
use crate::passes::{self, BODY_SLICES, HEAD_SLICES};
use crate::plan::{self, Regions, Shares};
use crate::portrait::{CROSSING, DRAWN, MAIN};
use crate::scene::{Scene, product};
use crate::stuff::Stuff;
use crate::{BurinPortrait, Request, exposure, form, ground, hair, lines, tone};

/// Cuts one photo, a short step at a time, so that a page can stay lively meanwhile.
///
/// Time and memory are linear in the photo's pixels and in the page's area over the square of the pitch.
pub struct Burin {
    /// A coroutine, which pauses after each step.
    work: Pin<Box<dyn Future<Output = BurinPortrait> + Send>>,
}

impl Burin {
    /// The most squares of one pitch that a page may hold: about 1,400 lines each way.
    pub const MOST_CELLS: usize = 1 << 21;

    /// Takes all that it needs from a request and a photo, for a page of this size.
    pub fn new(
        request: &Request<'_>,
        photo: Photo<'_>,
        size: impl Into<Point>,
    ) -> Result<Self, PortraitError> {
        Ok(Self { work: Box::pin(cut(Scene::new(request, photo, size.into())?)) })
    }

    pub(crate) fn fits(size: Point, pitch: f32) -> bool {
        (size.x / pitch + 4.0) * (size.y / pitch + 4.0) <= Self::MOST_CELLS as f32
    }

    /// Does the next of about twenty steps. It gives back the work that is left, or the finished portrait.
    pub fn step(mut self) -> ControlFlow<BurinPortrait, Self> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(portrait) => ControlFlow::Break(portrait),
            Poll::Pending => ControlFlow::Continue(self),
        }
    }

    /// Does every step that is left.
    pub fn finish(mut self) -> BurinPortrait {
        loop {
            match self.step() {
                ControlFlow::Break(portrait) => return portrait,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }
}

impl fmt::Debug for Burin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Burin").finish_non_exhaustive()
    }
}

/// Ends a step.
fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    poll_fn(move |_| if replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
}

async fn cut(mut scene: Scene) -> BurinPortrait {
    let (grids, subject) = (scene.grids, scene.engraved());
    let faces: Vec<_> = scene.faces.iter().filter_map(Features::of).collect();
    let mut layers: [Layer; 3] = Default::default();

    let lightness = exposure::expose(&scene, &subject);
    pause().await;
    let (grain, coarse_lightness) = (Grain::new(&scene, &lightness), grids.to_coarse(&lightness));
    if !scene.faces.is_empty() {
        pause().await;
        hair::confirm(&mut scene, &grain, &coarse_lightness);
    }
    pause().await;
    let features = features::mask(&scene, &faces);
    let mut modelled = tone::model(&scene, &lightness, &subject, &features);
    pause().await;
    drop(lightness);
    form::shade(&scene, &mut modelled);
    features::retouch(&scene, &faces, &mut modelled, &mut layers[DRAWN]);
    let mut aim = tone::to_ink(&scene, modelled);
    pause().await;
    let ground = ground::aim(&scene, &mut aim);
    let whole = ground
        .as_ref()
        .map_or_else(|| times(&aim, &subject), |ground| blend(ground, &aim, &subject));
    pause().await;
    lines::draw_marks(&scene, &faces, &aim, &whole, ground.as_ref(), &mut layers[DRAWN]);
    pause().await;
    lines::draw_edges(
        &scene,
        &faces,
        if scene.keeps_ground() { &whole } else { &aim },
        &mut layers[DRAWN],
    );
    pause().await;

    let heads = Heads::new(&scene, &grids.field(aim.clone()));
    let regions = Regions::new(&scene, &features, &heads.mask);
    drop(features);
    pause().await;
    let stuff = Stuff::new(&scene, &grain, &coarse_lightness, regions.stuff.plane());
    pause().await;
    let laid = plan::laid(&scene, &layers[DRAWN]);
    let shares = Shares::of_subject(
        &scene,
        &scene.faded(aim),
        &laid,
        &regions,
        &stuff.crossed(&scene, regions.stuff.plane()),
    );
    pause().await;
    if let Some(ground) = ground {
        let shares = Shares::of_ground(&scene, &scene.faded(ground), &laid);
        pause().await;
        passes::ground(
            &scene,
            &shares,
            &grids.field(subject.map(|share| 1.0 - share)),
            0.0,
            &mut layers,
        );
        pause().await;
    }
    // A single line on bare paper is meant too.
    let aim = grids.field(scene.faded(whole).zip(&laid, Lanes::max));
    drop((laid, subject));
    passes::skin(&scene, &heads, &shares, &regions.head, HEAD_SLICES, &mut layers);
    pause().await;
    passes::skin(&scene, &heads, &shares, &regions.body, BODY_SLICES, &mut layers);
    passes::features(&scene, &faces, &shares.main, &regions.features, &mut layers[MAIN]);
    pause().await;
    hair::cut(&scene, &grain, &heads.outlined, &shares.main, &regions.hair, &mut layers[MAIN]);
    pause().await;
    stuff.cut_grained(&scene, &shares, &mut layers);
    pause().await;
    stuff.cut_plain(&scene, &shares.main, &mut layers[MAIN]);
    pause().await;
    stuff.cross_plain(&scene, &shares.crossing, &mut layers[CROSSING]);
    if let Some(flat) = &stuff.flat {
        pause().await;
        passes::ground(&scene, &shares, flat, scene.options.angle.unwrap_or(0.0), &mut layers);
    }

    let silhouette =
        product(scene.subject.or(scene.opaque), scene.picture).map(|plane| grids.field(plane));
    BurinPortrait { size: grids.size, pitch: grids.pitch, layers, aim, silhouette }
}
