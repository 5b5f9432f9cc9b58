//! The project file, and a workshop's kept stages.

use engrave_project::engrave_io::Point;
use engrave_project::{Engine, Job, Note, Project, Setting, Showing, Workshop};

const VERSION_1: &[u8] = include_bytes!("samples/version-1.engrave");

fn written(workshop: &mut Workshop, job: &Job) -> Vec<u8> {
    let mut file = Vec::new();
    workshop.write(job, 0, &mut file, &|_| {}).unwrap();
    file
}

#[test]
fn a_project_of_version_1_opens_whole() {
    let project = Project::from_bytes(VERSION_1).unwrap();
    assert_eq!(Project::from_bytes(&project.to_bytes().unwrap()).unwrap(), project);
    let Project { job, files } = project;
    assert_eq!(
        (job.engine, job.photos[0].strokes.len(), &*job.photos[0].options["crop"]),
        (Engine::Portrait, 4, "0.05,0.02,0.9,0.93")
    );
    let mut workshop = Workshop::new(files);
    assert!(workshop.photo(&job, 0).unwrap().1.corrections.is_some());
    assert!(written(&mut workshop, &job).starts_with(b"%PDF"));
}

#[test]
fn a_project_that_is_cut_short_or_changed_is_never_taken_for_another() {
    let whole = Project::from_bytes(VERSION_1).unwrap();
    for length in (2..VERSION_1.len()).step_by(211) {
        assert!(
            Project::from_bytes(&VERSION_1[..length]).unwrap_err().to_string().contains("damaged")
        );
        let mut changed = VERSION_1.to_vec();
        changed[length] ^= 16;
        assert!(
            Project::from_bytes(&changed).ok().is_none_or(|project| project == whole),
            "{length}"
        );
    }
}

#[test]
fn a_workshop_gives_the_same_file_whatever_it_did_before() {
    let Project { mut job, files } = Project::from_bytes(VERSION_1).unwrap();
    job.photos[0].analysis = None;
    let mut used = Workshop::new(files.clone());
    let [all, fewer] = [0..4, 0..2].map(|strokes| {
        let mut job = job.clone();
        job.photos[0].strokes = job.photos[0].strokes[strokes].to_vec();
        (written(&mut Workshop::new(files.clone()), &job), job)
    });
    assert!(all.0 != fewer.0);
    for (file, job) in [&all, &fewer, &all] {
        assert!(written(&mut used, job) == *file);
    }
}

#[test]
fn a_proof_that_is_only_recoloured_is_the_one_that_would_be_cut() {
    let job = |ink, paper| {
        Job::from_json(&format!(r#"{{ "version": 1, "engine": "plate", "output": {{ "width": "120", "ink": "{ink}", "paper": "{paper}" }} }}"#)).unwrap()
    };
    let pixels = |showing| match showing {
        Showing::Lines(lines) => lines.proof.pixels(lines.proof.media.min, 1.0, [120, 90]).unwrap(),
        _ => panic!("a plate has lines"),
    };
    let mut workshop = Workshop::default();
    for next in [job("navy", "ivory"), job("white", "black")] {
        let first = workshop.show(&job("black", "white"), 0, None).unwrap();
        assert!(
            pixels(workshop.show(&next, 0, Some(first)).unwrap())
                == pixels(workshop.show(&next, 0, None).unwrap())
        );
    }
}

#[test]
fn every_setting_takes_its_default_and_has_its_help() {
    for table in Engine::ALL.map(Engine::settings).into_iter().chain([Setting::of_output()]) {
        for setting in table.iter().filter(|setting| !setting.default.is_empty()) {
            assert_eq!(Setting::check(&table, setting.name, setting.default), Ok(()));
            for word in setting.accepts.all_words() {
                assert_eq!(Setting::check(&table, setting.name, word), Ok(()));
            }
            assert!(setting.help.ends_with('.'), "{}", setting.name);
        }
    }
}

#[test]
fn a_job_says_whether_it_needs_the_models() {
    let job = |rest: &str| Job::from_json(&format!(r#"{{ "version": 2, {rest} }}"#)).unwrap();
    assert!(job(r#""engine": "portrait", "options": { "cut": "rows" }"#).needs_models());
    assert!(!job(r#""engine": "portrait", "options": { "subject": "ALL" }"#).needs_models());
    assert!(job(r#""engine": "sheet""#).needs_models());
    assert!(!job(r#""engine": "sheet", "fields": { "photo": "" }"#).needs_models());
    assert!(!job(r#""engine": "sea""#).needs_models());
}

#[test]
fn a_proof_that_is_recoloured_says_whether_its_ink_is_faint() {
    let job = |ink| {
        Job::from_json(&format!(r#"{{ "version": 1, "engine": "plate", "output": {{ "width": "120", "ink": "{ink}", "paper": "white" }} }}"#)).unwrap()
    };
    let mut workshop = Workshop::default();
    let mut last = None;
    for (ink, is_faint) in [("black", false), ("#f0f0f0", true), ("navy", false)] {
        let showing = workshop.show(&job(ink), 0, last).unwrap();
        assert_eq!(showing.notes().contains(&Note::FaintInk), is_faint, "{ink}");
        last = Some(showing);
    }
}

#[test]
fn a_portraits_proof_is_the_same_with_the_last_ones_stages_as_without() {
    let Project { mut job, files } = Project::from_bytes(VERSION_1).unwrap();
    job.photos[0].analysis = None;
    job.output = [("width".into(), "120".into())].into();
    job.format = None;
    let pixels = |showing: &Showing| match showing {
        Showing::Lines(lines) => {
            lines.proof.pixels(lines.proof.media.min, 2.0, [240, 240]).unwrap()
        }
        _ => panic!("a portrait has lines"),
    };
    let mut workshop = Workshop::new(files);
    let mut last = workshop.show(&job, 0, None).unwrap();
    let changes: [fn(&mut Job); 2] = [
        |job| drop(job.options.insert("contrast".into(), "1.7".into())),
        |job| job.photos[0].strokes.clear(),
    ];
    for change in changes {
        change(&mut job);
        let before = pixels(&last);
        last = workshop.show(&job, 0, Some(last)).unwrap();
        assert!(
            pixels(&last) == pixels(&workshop.show(&job, 0, None).unwrap())
                && pixels(&last) != before
        );
    }
}

#[test]
fn a_portraits_proof_has_the_pixels_of_its_png_at_any_place() {
    let Project { mut job, files } = Project::from_bytes(VERSION_1).unwrap();
    job.format = Some("png".into());
    let mut workshop = Workshop::new(files);
    let cases =
        [("burin", "none"), ("stipple", "none"), ("banknote", "none"), ("rows", "black,crimson")];
    for (cut, inks) in cases {
        job.options.insert("cut".into(), cut.into());
        let output = [
            ("width", "120"),
            ("height", "140"),
            ("margin", "10"),
            ("paper", "ivory"),
            ("inks", inks),
        ];
        job.output = output.map(|(name, text)| (name.into(), text.into())).into();
        let png = image::load_from_memory(&written(&mut workshop, &job)).unwrap().into_rgba8();
        let Showing::Lines(lines) = workshop.show(&job, 0, None).unwrap() else {
            panic!("a portrait has lines")
        };
        // A family's filter finds slopes in blocks of pixels, so its edges vary a little with where a part starts.
        // One part takes in the margin at the top left, and the other at the bottom right.
        for [left, top] in [[0, 0], [png.width() - 150, png.height() - 150]] {
            let corner = lines.proof.media.min + Point::new(left as f32, top as f32) / 2.0;
            for (index, pixel) in (0..).zip(lines.proof.pixels(corner, 2.0, [150, 150]).unwrap()) {
                let expected = png[(left + index % 150, top + index / 150)].0;
                assert!(
                    pixel.iter().zip(expected).all(|(own, expected)| own.abs_diff(expected) < 32),
                    "{cut}: {index}: {pixel:?}, {expected:?}"
                );
            }
        }
    }
}

#[test]
fn a_workshop_runs_the_models_once_for_a_photo_that_has_no_analysis() {
    let Project { mut job, files } = Project::from_bytes(VERSION_1).unwrap();
    job.photos[0].analysis = None;
    job.photos[0].found = None;
    let (sender, runs) = std::sync::mpsc::channel();
    let mut workshop = Workshop::new(files).with_models(move |photo| {
        sender.send(()).unwrap();
        engrave_project::Analysis::new(photo)
    });
    workshop.photo(&job, 0).unwrap();
    workshop.photo(&job, 0).unwrap();
    assert_eq!(runs.try_iter().count(), 1);
}
