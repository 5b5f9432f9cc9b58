//! The ten plates. Each is drawn only with what the crate makes public.

mod balloon;
mod bank;
mod cart;
mod lighthouse;
mod locomotive;
mod map;
mod observatory;
mod ship;
mod skyline;
mod watch;

use engrave_core::options::is;

use crate::Plate;

impl Plate {
    /// The one of the ten [`PLATES`] with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        PLATES.iter().find(|plate| is(name, plate.name)).copied()
    }
}

/// The ten plates.
pub const PLATES: [Plate; 10] = [
    Plate {
        name: "map",
        label: "A survey map of a coast, with a compass and dividers",
        seconds: 8.0,
        draw: map::draw,
    },
    Plate {
        name: "cart",
        label: "A laden shopping cart before a grocer's window",
        seconds: 6.0,
        draw: cart::draw,
    },
    Plate {
        name: "bank",
        label: "A bank with a columned portico, on a city square",
        seconds: 8.0,
        draw: bank::draw,
    },
    Plate {
        name: "skyline",
        label: "A city's towers across a harbour, with a steam tug",
        seconds: 10.0,
        draw: skyline::draw,
    },
    Plate {
        name: "ship",
        label: "A three-masted ship under full sail",
        seconds: 7.0,
        draw: ship::draw,
    },
    Plate {
        name: "lighthouse",
        label: "A lighthouse on a rock, with its beam over the sea",
        seconds: 8.0,
        draw: lighthouse::draw,
    },
    Plate {
        name: "balloon",
        label: "A balloon over a river valley",
        seconds: 9.0,
        draw: balloon::draw,
    },
    Plate {
        name: "locomotive",
        label: "A steam locomotive on the open line",
        seconds: 5.0,
        draw: locomotive::draw,
    },
    Plate {
        name: "observatory",
        label: "A mountain observatory under the moon and stars",
        seconds: 10.0,
        draw: observatory::draw,
    },
    Plate {
        name: "watch",
        label: "A pocket watch, open to show its movement",
        seconds: 6.0,
        draw: watch::draw,
    },
];
