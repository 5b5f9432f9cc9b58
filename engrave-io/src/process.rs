//! The pen, the laser or the press that a file is for, with every default filled in.

use engrave_core::Unit;
use engrave_drawing::{StatedMark, ToneCurve};
use engrave_plot::{Finish, Motion};

use crate::substrate::SubstrateSettings;
use crate::{FileFormat, FileKind, MILLIMETRE, Machine, OutputError, OutputOptions, ToolLength};

/// The thinnest line that one bit to a pixel carries unbroken at any angle, in pixels.
const ONE_BIT_LINE: f32 = 1.2;
/// The least pitch for a thinnest mark that no option asked for, in its widths.
const IMPLIED_PITCH: f32 = 3.0;

/// The thinnest line of a PDF/X, in CSS pixels. Preflight commonly refuses a line of under 0.15 pt, which is 0.053 mm,
/// and rounding a line's corners may thin it a little.
const THINNEST_FOR_PRESS: f32 = 0.07 * MILLIMETRE;

/// What comes from files, and so is not among the [`OutputOptions`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Equipment {
    /// The plotter or the laser. With none, a plot is timed for an AxiDraw, and has no bed to keep to.
    pub machine: Option<Machine>,
    /// The tones that the process gives, which are corrected for.
    pub curve: Option<ToneCurve>,
}

impl Equipment {
    /// A machine, a curve of tones, both or neither.
    pub fn new(machine: Option<Machine>, curve: Option<ToneCurve>) -> Self {
        Self { machine, curve }
    }
}

/// What a file's marks are made ready for.
#[derive(Clone, Debug)]
pub(crate) struct Process {
    pub(crate) finish: Finish,
    /// The thinnest mark that an engine must draw for. The least line of a press is too fine to change a cut.
    pub(crate) tool_mark: f32,
    /// The mark that the options themselves give, if any.
    pub(crate) stated_mark: Option<StatedMark>,
    /// The least pitch that leaves it a range of tones.
    pub(crate) least_pitch: f32,
    pub(crate) is_laser: bool,
    /// `Some` if the marks are left standing, and all round them is burnt away.
    pub(crate) relief: Option<Relief>,
    pub(crate) machine: Option<Machine>,
    pub(crate) motion: Motion,
    /// Whether the options or a profile give the speed to draw at.
    pub(crate) has_speed: bool,
    /// What the widths of the ground's lines are multiplied by, to save a pen time.
    pub(crate) ground_weight: f32,
    /// A laser's power for G-code, as a share of its full power.
    pub(crate) power: Option<f32>,
    pub(crate) curve: Option<ToneCurve>,
}

/// How the ground of a relief is burnt away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relief {
    /// The width of the laser's spot, if the file holds its passes, and not the shapes for it to fill.
    pub(crate) beam: Option<f32>,
}

impl OutputOptions {
    /// Whether these options or this equipment are for a laser.
    pub(crate) fn is_for_laser(&self, equipment: &Equipment) -> bool {
        self.implies_laser() || equipment.machine.as_ref().is_some_and(Machine::is_laser)
    }

    fn implies_laser(&self) -> bool {
        self.material.is_some() || self.power.is_some() || self.spot.is_some()
    }

    /// Whether the picture is left standing, as on a stamp.
    pub(crate) fn is_relief(&self) -> bool {
        self.material.is_some_and(|material| material.settings().is_relief)
            && self.invert != Some(false)
    }

    /// The options that give the width of the thinnest mark.
    fn mark_options(&self, is_beam: bool) -> &'static [&'static str] {
        let is_set = |tool: Option<ToolLength>| tool.is_some_and(|tool| tool.length.value != 0.0);
        match (is_set(self.min_line), is_set(self.spread)) {
            _ if is_beam && self.spot.is_some() => &["spot"],
            _ if is_beam => &["material"],
            _ if self.pen.is_some() => &["pen"],
            (true, true) => &["min-line", "spread"],
            (true, false) => &["min-line"],
            (false, _) => &["spread"],
        }
    }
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
        let material = options.material.map(|material| material.settings());
        let pen = length("pen", options.pen)?;
        let spot =
            length("spot", options.spot)?.or(material.map(|material| material.spot * MILLIMETRE));
        let min_line = length("min-line", options.min_line)?;
        let spread = length("spread", options.spread)?;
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
        asked.pen = if is_beam { spot } else { pen };
        asked.is_beam = is_beam;
        let relief = options.is_relief().then_some(Relief { beam: spot.filter(|_| is_beam) });
        let mut finish = asked;
        if asked.pen.is_none() || relief.is_some() {
            asked.min_line = min_line.unwrap_or(0.0);
            asked.spread = spread.unwrap_or(0.0);
            let dpi = one_bit_scale
                .map(|scale| scale * Unit::Inch.pixels())
                .or(material.map(|material| material.dpi));
            let usual_spread = spot
                .zip(dpi)
                .map(|(spot, dpi)| SubstrateSettings::spread(spot / MILLIMETRE, dpi) * MILLIMETRE);
            let least =
                min_line.or(material.map(|material| material.min_line * MILLIMETRE)).unwrap_or(0.0);
            finish.min_line = least.max(one_bit_scale.map_or(0.0, |scale| ONE_BIT_LINE / scale));
            finish.drops_lines = material.is_some() || one_bit_scale.is_some();
            finish.spread = spread.or(usual_spread).unwrap_or(0.0);
        }
        if let Some(Relief { beam }) = relief {
            // The burn eats into what stands, so that is drawn wider. A beam's middle runs along its very edge.
            let eaten = beam.map_or(finish.spread, |spot| spot + spread.unwrap_or(0.0));
            finish.min_line += eaten;
            finish.spread = -eaten;
            finish.pen = None;
            finish.is_beam = false;
        }
        let stated_mark = (asked.tool() > 0.0)
            .then(|| StatedMark { width: asked.tool(), options: options.mark_options(is_beam) });
        let least_pitch = asked.least_pitch().max(IMPLIED_PITCH * finish.tool());
        let tool_mark = finish.tool();
        if options.press(format).is_some() && min_line.is_none() {
            finish.min_line = THINNEST_FOR_PRESS;
        }
        let mut motion = machine.as_ref().map_or(Motion::AXIDRAW, |machine| machine.motion);
        motion.drawing.speed = options
            .speed
            .map_or(motion.drawing.speed, |speed| f64::from(speed.millimetres_a_minute) / 60.0);
        let power = options.power.filter(|_| is_beam).map(|power| power.percent / 100.0);
        let curve = equipment.curve.as_ref();
        Ok(Self {
            finish,
            tool_mark,
            stated_mark,
            least_pitch,
            is_laser: options.is_for_laser(equipment),
            relief,
            has_speed: options.speed.is_some()
                || machine.as_ref().is_some_and(|machine| machine.has_speed),
            ground_weight: 1.0,
            machine,
            motion,
            power,
            curve: if relief.is_some() {
                curve.map(ToneCurve::of_remainder)
            } else {
                curve.cloned()
            },
        })
    }

    /// Whether the file holds the passes of a pen or a laser, and not shapes.
    pub(crate) fn has_passes(&self) -> bool {
        self.finish.pen.is_some() || self.relief.is_some_and(|relief| relief.beam.is_some())
    }

    /// The process whose file looks as this one's finished work does. Its corrections are taken to work, and the
    /// work is seen the right way round.
    pub(crate) fn as_seen(&self) -> Self {
        let mut finish = self.finish.with_mirror(false);
        // Passes are drawn as wide as they burn, so they still need the room that was left for them.
        if self.relief.is_none_or(|relief| relief.beam.is_none()) {
            finish.min_line += finish.spread;
            finish.spread = 0.0;
        }
        Self { finish, curve: None, machine: None, ..self.clone() }
    }
}

/// The machine that is given, or that the options imply, if it suits them and the format.
fn machine(
    options: &OutputOptions,
    equipment: &Equipment,
    format: FileFormat,
) -> Result<Option<Machine>, OutputError> {
    let implied = || {
        (options.implies_laser() && format.kind == FileKind::Gcode)
            .then(|| Machine::named("grbl-laser"))
            .flatten()
    };
    let machine = equipment.machine.clone().or_else(implied);
    match (&machine, options.pen, format.kind) {
        (Some(machine), Some(_), _) if machine.is_laser => Err(OutputError::PenOnLaser),
        (Some(machine), None, _) if !machine.is_laser => Err(OutputError::NeedsPen("a plotter")),
        (_, None, FileKind::Hpgl) if options.is_for_laser(equipment) => {
            Err(OutputError::HpglOnLaser)
        }
        (_, None, FileKind::Hpgl) => Err(OutputError::NeedsPen("HPGL")),
        (_, None, _) if options.plot_time.is_some() => {
            Err(OutputError::NeedsPen("a time to plot in"))
        }
        (None, _, FileKind::Gcode) => Err(OutputError::NeedsMachine),
        (Some(machine), Some(_), FileKind::Gcode) if machine.up.is_empty() => {
            Err(OutputError::NeedsLift)
        }
        _ => Ok(machine),
    }
}
