//! The pen, the laser or the press that a file is for, with every default filled in.

use engrave_core::Unit;
use engrave_drawing::ToneCurve;
use engrave_ribbon::{Finish, Motion, Page};

use crate::{
    FileFormat, FileKind, Machine, MaterialSettings, OutputError, OutputOptions, ToolLength,
};

const MILLIMETRE: f32 = Unit::Millimetre.pixels();
/// The thinnest line that one bit to a pixel carries unbroken at any angle, in pixels.
const ONE_BIT_LINE: f32 = 1.2;
/// The least pitch for a thinnest mark that no option asked for, in its widths.
const IMPLIED_PITCH: f32 = 3.0;

/// What comes from files, and so is not among the [`OutputOptions`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Equipment {
    /// The plotter or the laser. With none, a plot is timed for an AxiDraw, and has no bed to keep to.
    pub machine: Option<Machine>,
    /// The tones that the process gives, which are corrected for.
    pub curve: Option<ToneCurve>,
}

/// What a file's marks are made ready for.
#[derive(Clone, Debug)]
pub(crate) struct Process {
    pub(crate) finish: Finish,
    /// The same, with only the lengths that the options give.
    pub(crate) asked: Finish,
    pub(crate) machine: Option<Machine>,
    pub(crate) motion: Motion,
    /// A laser's power for G-code, as a share of its full power.
    #[cfg_attr(not(feature = "gcode"), allow(dead_code, reason = "only G-code has it"))]
    pub(crate) power: Option<f32>,
    pub(crate) curve: Option<ToneCurve>,
}

/// A length in CSS pixels. At a physical size, it must have had a unit.
pub(crate) fn pixels(
    option: &'static str,
    tool: Option<ToolLength>,
    is_physical: bool,
) -> Result<Option<f32>, OutputError> {
    match tool {
        Some(ToolLength { length, has_unit: false }) if is_physical && length.value != 0.0 => {
            Err(OutputError::NeedsUnit { option, value: length.value })
        }
        _ => Ok(tool.map(|tool| tool.length.pixels())),
    }
}

impl Process {
    /// `one_bit_scale` is the pixels to a CSS pixel, if each is only ink or paper.
    pub(crate) fn new(
        options: &OutputOptions,
        equipment: &Equipment,
        format: FileFormat,
        is_physical: bool,
        one_bit_scale: Option<f32>,
    ) -> Result<Self, OutputError> {
        let length = |option, tool| pixels(option, tool, is_physical);
        let (material, pen) =
            (options.material.map(|material| material.settings()), length("pen", options.pen)?);
        let spot =
            length("spot", options.spot)?.or(material.map(|material| material.spot * MILLIMETRE));
        let (min_line, spread) =
            (length("min-line", options.min_line)?, length("spread", options.spread)?);
        let machine = machine(options, equipment, format)?;
        let is_beam =
            format.kind == FileKind::Gcode && machine.as_ref().is_some_and(Machine::is_laser);
        let lacking = [
            ("power", options.power.is_none()),
            ("speed", options.speed.is_none()),
            ("spot", spot.is_none()),
        ];
        if let Some((option, _)) =
            lacking.into_iter().find(|&(_, is_lacking)| is_beam && is_lacking)
        {
            return Err(OutputError::LaserNeeds(option));
        }

        let mut asked = Finish::DEFAULT.with_mirror(
            options.mirror.or(material.map(|material| material.mirror)).unwrap_or(false),
        );
        (asked.pen, asked.is_beam) = (if is_beam { spot } else { pen }, is_beam);
        let mut finish = asked;
        if asked.pen.is_none() {
            (asked.min_line, asked.spread) = (min_line.unwrap_or(0.0), spread.unwrap_or(0.0));
            let dpi = one_bit_scale
                .map(|scale| scale * Unit::Inch.pixels())
                .or(material.map(|material| material.dpi));
            let usual_spread = spot
                .zip(dpi)
                .map(|(spot, dpi)| MaterialSettings::spread(spot / MILLIMETRE, dpi) * MILLIMETRE);
            let least =
                min_line.or(material.map(|material| material.min_line * MILLIMETRE)).unwrap_or(0.0);
            finish.min_line = least.max(one_bit_scale.map_or(0.0, |scale| ONE_BIT_LINE / scale));
            finish.drops_lines = material.is_some() || one_bit_scale.is_some();
            finish.spread = spread.or(usual_spread).unwrap_or(0.0);
        }
        let mut motion = machine.as_ref().map_or(Motion::AXIDRAW, |machine| machine.motion);
        motion.drawing.speed = options
            .speed
            .map_or(motion.drawing.speed, |speed| f64::from(speed.millimetres_a_minute) / 60.0);
        let power = options.power.filter(|_| is_beam).map(|power| power.percent / 100.0);
        Ok(Self { finish, asked, machine, motion, power, curve: equipment.curve.clone() })
    }

    /// The pitch that suits it on a page, for an engine whose own is `usual`.
    pub(crate) fn pitch(&self, page: Page<'_>, usual: f32) -> f32 {
        self.asked.pitch(page, usual).max(IMPLIED_PITCH * self.finish.tool())
    }
}

/// The machine that is given, or that the options imply, if it suits them and the format.
fn machine(
    options: &OutputOptions,
    equipment: &Equipment,
    format: FileFormat,
) -> Result<Option<Machine>, OutputError> {
    let is_for_laser =
        options.material.is_some() || options.power.is_some() || options.spot.is_some();
    let implied = || {
        (is_for_laser && format.kind == FileKind::Gcode)
            .then(|| Machine::named("grbl-laser"))
            .flatten()
    };
    let machine = equipment.machine.clone().or_else(implied);
    match (&machine, options.pen, format.kind) {
        (Some(machine), Some(_), _) if machine.is_laser => Err(OutputError::PenOnLaser),
        (Some(machine), None, _) if !machine.is_laser => Err(OutputError::NeedsPen("a plotter")),
        (_, None, FileKind::Hpgl) => Err(OutputError::NeedsPen("HPGL")),
        (_, None, _) if options.plot_time.is_some() => {
            Err(OutputError::NeedsPen("a time to plot in"))
        }
        (None, _, FileKind::Gcode) => Err(OutputError::NeedsMachine),
        (Some(machine), Some(_), FileKind::Gcode) if machine.up.is_empty() => {
            Err(OutputError::NeedsMachine)
        }
        _ => Ok(machine),
    }
}
