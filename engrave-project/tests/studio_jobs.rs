//! What the studio asks of a workshop: a light one, drafts, and a template's table.

use std::collections::BTreeMap;

use engrave_project::{Haste, Job, JobError, LineProof, Proof, Showing, Workshop};

const PHOTO: &str = r#""photos": [{ "name": "a.jpg", "file": "photo", "found": "found" }]"#;
const TABLE: &str = r#""engine": "sheet", "output": { "width": "200" },
    "assets": { "data": { "name": "class.csv", "file": "table" } }"#;

fn files(table: &str) -> BTreeMap<String, Vec<u8>> {
    let read =
        |name| std::fs::read(format!("{}/../photos/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    [("photo", read("portrait.jpg")), ("found", read("portrait.analysis")), ("table", table.into())]
        .map(|(name, bytes)| (name.to_owned(), bytes))
        .into()
}

fn job(rest: &str) -> Job {
    Job::from_json(&format!(r#"{{ "version": 2, {rest} }}"#)).unwrap()
}

fn portrait(options: &str) -> Job {
    job(&format!(
        r#""engine": "portrait", "output": {{ "width": "200" }}, "options": {{ {options} }}, {PHOTO}"#
    ))
}

fn written(workshop: &mut Workshop, job: &Job) -> Result<Vec<u8>, JobError> {
    let mut file = Vec::new();
    workshop.write(job, 0, &mut file, &|_| {}).map(|_| file)
}

fn shown(workshop: &mut Workshop, job: &Job) -> Result<Box<LineProof>, JobError> {
    let Showing::Lines(lines) = workshop.show(job, 0, None)? else { panic!("it is in characters") };
    Ok(lines)
}

fn pixels(proof: &Proof) -> Vec<[u8; 4]> {
    let size = <[f32; 2]>::from(proof.media.size()).map(|side| side as usize);
    proof.pixels(proof.media.min, 1.0, size).unwrap()
}

fn lightness(proof: &Proof) -> f32 {
    let all = pixels(proof);
    all.iter().map(|pixel| f32::from(pixel[1])).sum::<f32>() / all.len() as f32
}

#[test]
fn a_light_workshop_writes_the_same_portrait_and_says_what_it_cannot_do() {
    let mut light = Workshop::light();
    light.files = files("GIF89a");
    let same = portrait("");
    assert!(
        written(&mut light, &same).unwrap()
            == written(&mut Workshop::new(files("")), &same).unwrap()
    );
    for rest in [
        r#""engine": "wordmark""#,
        r#""engine": "sheet", "options": { "template": "certificate" }"#,
        r#""engine": "portrait", "photos": [{ "name": "a.gif", "file": "table" }]"#,
    ] {
        assert!(
            matches!(written(&mut light, &job(rest)), Err(JobError::NeedsWholeWorkshop)),
            "{rest}"
        );
    }
}

#[test]
fn a_draft_in_its_own_lines_is_the_proof_and_a_rough_one_follows_the_tone() {
    let mut workshop = Workshop::new(files(""));
    let mut last = shown(&mut workshop, &portrait("")).unwrap();
    let lighter = portrait(r#""brightness": 1.6"#);
    let mut draft = |job, haste| workshop.draft(job, 0, &mut last, haste).unwrap().unwrap();
    let own = draft(&lighter, Haste::OwnLines);
    let usual = portrait("");
    assert!(
        lightness(&draft(&lighter, Haste::Rough)) > lightness(&draft(&usual, Haste::Rough)) + 10.0
    );
    assert!(pixels(&own) == pixels(&shown(&mut workshop, &lighter).unwrap().proof));
}

#[test]
fn a_template_tells_where_its_photo_lies() {
    let coaster = job(&format!(
        r#""engine": "sheet", "options": {{ "template": "coaster" }}, "output": {{ "width": "190" }}, {PHOTO}"#
    ));
    let place = shown(&mut Workshop::new(files("")), &coaster).unwrap().picture.unwrap();
    // The template has it from 18 to 77 mm of 95.
    assert!((place.bounds.min.x - 36.0).abs() < 0.01 && (place.bounds.max.y - 154.0).abs() < 0.01);
    assert!(place.medium.is_oval);
}

#[test]
fn a_table_is_summed_up_and_its_faults_say_what_would_mend_them() {
    let run = |fields: &str| {
        job(&format!(
            r#"{TABLE}, "options": {{ "template": "certificate" }}, "fields": {{ {fields} }}"#
        ))
    };
    let summary = |table, fields| {
        shown(&mut Workshop::new(files(table)), &run(fields)).map(|own| own.table.unwrap())
    };
    let plain = summary("Title,Name,Age\nBest,Ada,9\nNext,Alan,8\n", "").unwrap();
    assert_eq!(
        (plain.rows, plain.filled, plain.unused),
        (
            vec!["Ada".into(), "Alan".into()],
            vec!["name".into(), "title".into()],
            vec!["Age".into()]
        )
    );

    let halves = "First Name,Last Name\nAnn,Lee\n";
    assert!(
        summary(halves, "")
            .unwrap_err()
            .to_string()
            .ends_with("type {First Name} {Last Name} as the name")
    );
    assert_eq!(summary(halves, r#""name": "{First Name} {Last Name}""#).unwrap().rows, ["Ann Lee"]);
    let with_files = summary("name,photo\nAda,/etc/a.jpg\n", "").unwrap_err();
    assert!(with_files.to_string().starts_with("class.csv: its column photo names a file"));
}

#[test]
fn a_job_keeps_its_row_its_framing_and_its_lone_object() {
    let stored = job(
        r#""engine": "sheet", "row": 2, "photos": [{ "name": "a.jpg", "file": "photo",
        "framing": { "zoom": 1.5 },
        "strokes": [{ "tool": "subject", "radius": 0.01, "points": [[0.5, 0.5]], "object": "cup", "alone": true }] }]"#,
    );
    let photo = &stored.photos[0];
    assert_eq!(
        (stored.row, &*photo.framing["zoom"], photo.strokes[0].alone),
        (Some(2), "1.5", true)
    );
    assert_eq!(Job::from_json(&stored.to_json()).unwrap(), stored);
}
