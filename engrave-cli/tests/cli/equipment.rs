//! Profiles and tables of tones: what is read, what is refused, and what each machine is sent.

use engrave_io::{Machine, read_tones};
use engrave_project::Setting;

use crate::support::*;

#[track_caller]
fn refused(profile: &str, words: &str) {
    let message = Machine::parse(profile).unwrap_err().to_string();
    assert!(message.contains(words), "{profile}: {message}");
}

#[test]
fn a_laser_takes_nothing_that_could_light_it_or_change_its_power() {
    // GRBL ignores a slash, and keeps only the lowest byte of an M word's number.
    let lines = "M3|m 04|M/3|M259|(;)M3|G0 X0 S.5|M106|M42 P9 S255|M62 P0|M220 S0|G7|fire 100|M98 P1|\
                 $30=1|$ 3 0 = 1|$030=1|$31=900|$32=0|$35=90|$N0=M3|$RST=*|$Spindle/Max=1";
    for line in lines.split('|') {
        for key in ["start", "end"] {
            refused(&format!("base = 'grbl-laser'\n{key} = '{line}'"), "could light the laser");
        }
    }
    refused("base = 'grbl-laser'\nstart = '$30=1000'\nfull-power = 255", "line 2: start");
    let safe = "start = ['$H', '$X', '$30=255', '$32=1', '$120=500', 'G54', 'M8', 'M107']\n\
                base = 'grbl-laser'\nfull-power = 255\nend = ['M9', 'G28', '$SLP']";
    assert!(Machine::parse(safe).is_ok());
}

#[test]
fn the_profile_in_a_project_is_held_to_the_same_rules() {
    let desk = Desk::new();
    let job = r#"{ "version": 1, "engine": "wordmark", "assets": { "machine": { "name": "m.toml", "file": "m" } },
        "output": { "width": "20mm", "spot": "0.2mm", "power": "30%", "speed": "20mm/s" } }"#;
    let put = |start: &str| {
        let profile = format!("base = 'grbl-laser'\nstart = '{start}'");
        let files = [("project.json", job.as_bytes()), ("m", profile.as_bytes())];
        desk.put("a.engrave", engrave_project::zip(files).unwrap());
    };
    put("$30=1");
    desk.refuses("open a.engrave -o a.gcode", 1, &["m.toml", "change its power"]);
    put("M8");
    assert!(String::from_utf8(desk.make("gcode", "open a.engrave")).unwrap().contains("\nM8\n"));
}

#[test]
fn the_studio_and_the_help_list_every_built_in_machine() {
    let setting = Setting::of_output().into_iter().find(|setting| setting.name == "machine");
    let help = String::from_utf8(Desk::new().run("sea --help").stdout).unwrap();
    for list in [setting.unwrap().accepts.to_string(), help] {
        assert!(Machine::NAMES.iter().all(|name| list.contains(name)), "{list}");
    }
}

#[test]
fn a_pen_takes_nothing_that_would_spoil_the_plot() {
    for (keys, words) in [
        ("start = 'G0 X80000'", "off the bed"),
        ("end = 'G20 G0 Y12'", "off the bed"),
        ("end = ['G91', 'G0 X300', 'X300']", "off the bed"),
        ("up = 'G91 G0 Z3 X9'", "could leave the bed"),
        ("down = 'G1 X0 Z0'", "away from the start of its stroke"),
        ("up = ['G0 Z3', 'G92 X0']", "shift the origin"),
        ("down = 'G55 G1 Z0'", "shift the origin"),
        ("up = 'G91 G0 Z3'\ndown = 'G91 G1 Z-4'", "creep"),
        ("start = ['G0 X5', 'G92 Z0']", "set Z first"),
        ("start = 'M2'", "belongs in end"),
        ("start = '$J=X9 F900'", "jog"),
    ] {
        refused(&format!("base = 'grbl-z'\n{keys}"), words);
    }
}

#[test]
fn the_lifts_of_other_firmwares_are_sent_as_they_are() {
    let desk = Desk::new();
    desk.put(
        "m.toml",
        "base = 'grbl-z'\nup = ['M280 P0 S30', 'G4 S1']\ndown = 'PEN_DOWN'\nend = ['M2', 'M84']",
    );
    let gcode = desk.make("gcode", "wordmark I --width 9mm --pen 0.5mm --machine m.toml");
    let gcode = String::from_utf8(gcode).unwrap();
    // A macro may have changed any mode.
    assert!(gcode.contains("\nPEN_DOWN\nG21\nG90\nG1 X") && gcode.contains("S30\nG4 S1\nG0 X"));
    assert!(gcode.ends_with("G0 X0 Y0\nM2\nM84\n"));
}

#[test]
fn curly_quotes_in_a_profile_get_advice() {
    for line in ["base = “grbl-z”", "base = ‘grbl-z’", "up = [“M5”]", "base = \"grbl-z”"]
    {
        refused(&format!("version = 1\n{line}"), "use straight quotes");
    }
    refused("base = 'grbl-z'\nbed = 300x200mm", "a number with a unit in quotes");
}

#[test]
fn a_table_of_tones_may_have_curly_quotes_or_swapped_columns_and_no_slip() {
    let clean = read_tones("0,52\n20,101\n40,139\n100,192");
    for text in [
        "0,52\n“20”,“101”\n‘40’,'139'\n100,192",
        "tone,grey,remark\n0,52,bare\n20,101,\n40,139\n100,192,solid",
        "grey,tone\n52,0\n101,20\n139,40\n192,100",
        "tone,grey\n52,0\n101,20\n139,40\n192,100",
    ] {
        assert!(clean.is_ok() && read_tones(text) == clean, "{text}");
    }
    // Only the headings can tell these columns apart.
    assert_eq!(read_tones("Ink,Tone %\n0,0\n70,40\n100,100"), read_tones("0,0\n40,70\n100,100"));

    let table = "tone,grey\n0,52\n20,101\n40,139\n60,168\n80,185\n100,192";
    for (right, slip) in
        [("139", "1390"), ("139", "13"), ("52", "520"), ("192", "1920"), ("192", "19")]
    {
        let message = read_tones(&table.replace(right, slip)).unwrap_err().to_string();
        assert!(message.starts_with("line ") && message.contains(slip), "{message}");
    }
}

/// The least and the greatest x and y that HPGL draws at.
fn reach(hpgl: &[u8]) -> [f64; 4] {
    let places = |command: &str| {
        let numbers: Vec<f64> = command.split(',').map(|number| number.parse().unwrap()).collect();
        numbers.chunks(2).map(|pair| [pair[0], pair[1]]).collect()
    };
    let text = String::from_utf8_lossy(hpgl);
    let drawn = text.split([';', '\n']).filter_map(|command| command.strip_prefix("PD"));
    bounds(&drawn.map(places).collect::<Vec<_>>())
}

#[test]
fn hpgl_lies_lengthways_within_the_reach_of_an_hp_plotter() {
    let desk = Desk::new();
    for (flags, [right, top]) in [
        ("--page A4~portrait", [11_040.0, 7_721.0]),
        ("--page A4~landscape", [11_040.0, 7_721.0]),
        ("--page A4~portrait --machine hp7440a", [11_040.0, 7_721.0]),
        ("--page letter~landscape --machine hp7475a", [10_365.0, 7_962.0]),
        ("--page A3~portrait --machine hp7475a", [16_158.0, 11_040.0]),
    ] {
        let words = format!("mountains --pen 2mm {flags}");
        let report = said(&desk, &format!("{words} -o a.hpgl"));
        let is_upright = flags.contains("portrait");
        assert!(report.contains("turned a quarter") == is_upright && !report.contains("reach"));
        let [left, bottom, found_right, found_top] = reach(&desk.read("a.hpgl"));
        assert!(
            left >= 0.0 && bottom >= 0.0 && found_right <= right && found_top <= top,
            "{flags}"
        );
        // The picture is wide, and still fills the page's width.
        let share =
            if is_upright { (found_top - bottom) / top } else { (found_right - left) / right };
        assert!(share > 0.97, "{flags}: {share}");
    }
    let to_the_edge = "mountains --pen 2mm --page A4~portrait --margin 2mm -o a.hpgl";
    desk.refuses(&format!("{to_the_edge} --machine hp7475a"), 2, &["276.0 × 193.0 mm"]);
    assert!(said(&desk, to_the_edge).contains("beyond the reach"));
    assert!(reach(&desk.read("a.hpgl"))[3] <= 210.0 * 40.0);
    desk.refuses("mountains --pen 2mm --page A3 --machine hp7440a -o a.hpgl", 2, &["needs a bed"]);
}

#[test]
fn the_hpgl_of_each_ink_is_in_register_although_only_one_is_beyond_the_reach() {
    let desk = Desk::new();
    let words = "sea --accent red --pen 1mm --page A4~landscape --margin 2mm";
    let whole = String::from_utf8(desk.make("hpgl", words)).unwrap();
    desk.run(&format!("{words} --split -o a.hpgl"));
    let (sea, sun) = whole.split_once("SP2;").unwrap();
    assert_eq!(reach(sea.as_bytes()), reach(&desk.read("a-1-black.hpgl")));
    assert_eq!(reach(sun.as_bytes()), reach(&desk.read("a-2-red.hpgl")));
}

#[test]
fn hpgl_has_a_speed_only_if_one_is_given() {
    let desk = Desk::new();
    desk.put("m.toml", "base = 'hp7475a'\nspeed = '100mm/s'");
    for (flags, start) in [
        ("", "IN;PA;\nSP1;"),
        ("--machine hp7475a", "IN;PA;\nSP1;"),
        ("--speed 25mm/s", "IN;PA;\nVS2.5;\nSP1;"),
        ("--machine m.toml", "IN;PA;\nVS10;\nSP1;"),
    ] {
        let hpgl = desk.make("hpgl", &format!("wordmark I --width 9mm --pen 0.5mm {flags}"));
        assert!(hpgl.starts_with(start.as_bytes()), "{flags}");
    }
}

#[test]
fn a_dxf_has_the_records_that_its_release_requires() {
    let dxf = String::from_utf8(Desk::new().make("dxf", "wordmark I --width 9mm")).unwrap();
    assert!(dxf.contains("AcDbViewportTableRecord\n  2\n*ACTIVE\n"));
    assert!(
        dxf.contains("AcDbDimStyleTableRecord\n  2\nSTANDARD\n") && dxf.contains("DIMSTYLE\n105\n")
    );
}

#[test]
fn a_profile_whose_pen_would_never_lift_is_refused() {
    for (profile, cause) in [
        ("base = 'grbl-z'\nup = 'G0 Z0'", "same Z"),
        ("base = 'grbl-servo'\nup = 'G0 Z5'", "give both"),
    ] {
        Desk::new().put("m.toml", profile).refuses(
            "sea --width 40mm --pen 0.4mm --machine m.toml -o a.gcode",
            1,
            &[cause],
        );
    }
}
