//! A plotter or a laser.

mod block;
mod hp;
mod laser;
mod modes;
mod profile;
mod safety;
mod snippet;

use engrave_core::options::{choose, is};
use engrave_plot::Motion;
use engrave_ribbon::Point;

pub(crate) use self::hp::PlotterPaper;
pub(crate) use self::snippet::Snippet;

/// The longest line that GRBL takes.
pub(crate) const LONGEST_LINE: usize = 79;
const PROFILES: [(&str, &str); 3] = [
    ("grbl-z", include_str!("../../machines/grbl-z.toml")),
    ("grbl-servo", include_str!("../../machines/grbl-servo.toml")),
    ("grbl-laser", include_str!("../../machines/grbl-laser.toml")),
];
/// The origin of most machines, in fractions of the bed from its top left.
pub(crate) const BOTTOM_LEFT: Point = Point::new(0.0, 1.0);

/// A plotter or a laser.
///
/// ```
/// let machine = engrave_io::Machine::parse("base = 'grbl-servo'\nbed = '300x200mm'")?;
/// assert!(!machine.is_laser() && machine.bed() == [300.0, 200.0]);
/// # Ok::<(), engrave_io::ProfileError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    pub(crate) is_laser: bool,
    /// In millimetres.
    pub(crate) bed: [f32; 2],
    /// The papers that it takes, if it grips them and so has a bed for each.
    pub(crate) papers: &'static [PlotterPaper],
    /// Where its origin is, on its bed and on the page, in fractions from the top left.
    pub(crate) origin: Point,
    pub(crate) motion: Motion,
    /// Whether its profile gives the speed to draw at. If not, the speed in `motion` serves only for the time.
    pub(crate) has_speed: bool,
    /// The S word that gives a laser's full power.
    pub(crate) full_power: f32,
    pub(crate) start: Snippet,
    pub(crate) end: Snippet,
    pub(crate) up: Snippet,
    pub(crate) down: Snippet,
}

impl Machine {
    /// The names of the machines that are built in.
    pub const NAMES: [&str; 6] =
        [PROFILES[0].0, PROFILES[1].0, PROFILES[2].0, "axidraw", "hp7475a", "hp7440a"];

    /// An AxiDraw of the A4 size. It takes no G-code, and gives only a time and a bed.
    pub const AXIDRAW: Self = Self {
        is_laser: false,
        bed: [300.0, 218.0],
        papers: &[],
        origin: Point::ZERO,
        motion: Motion::AXIDRAW,
        has_speed: false,
        full_power: 1000.0,
        start: Snippet::EMPTY,
        end: Snippet::EMPTY,
        up: Snippet::EMPTY,
        down: Snippet::EMPTY,
    };

    /// The built-in machine of this name.
    pub fn named(name: &str) -> Option<Self> {
        match Self::NAMES.into_iter().find(|known| is(name, known))? {
            "axidraw" => Some(Self::AXIDRAW),
            "hp7475a" => Some(Self::hp_7475a()),
            "hp7440a" => Some(Self::hp_7440a()),
            name => Self::parse(choose(name, &PROFILES)?).ok(),
        }
    }

    /// Whether it is a laser.
    pub fn is_laser(&self) -> bool {
        self.is_laser
    }

    /// The width and the height of its bed, in millimetres. For an HP plotter, that is its reach on A4.
    pub fn bed(&self) -> [f32; 2] {
        self.bed
    }
}
