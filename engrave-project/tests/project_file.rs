//! Project files as people edit them, and as large as they may be.

use std::io::{Cursor, Write};

use engrave_project::{Engine, Job, JobStroke, Project};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

fn project_of(text: &[u8]) -> Result<Project, String> {
    let file = engrave_project::zip([("project.json", text), ("photo", b"")]).unwrap();
    Project::from_bytes(&file).map_err(|error| error.to_string())
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let text = r#"{ "version": 1, "engine": "wordmark", "options": { "text": "Zoë" } }"#;
    let clean = project_of(text.as_bytes()).unwrap();
    let marked = format!("\u{feff}{text}");
    let utf_16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(project_of(marked.as_bytes()).unwrap(), clean);
    assert_eq!(project_of(&utf_16).unwrap(), clean);
}

#[test]
fn numbers_and_switches_need_no_quotes() {
    let quoted = r#"{ "version": 2, "engine": "portrait",
        "options": { "pitch": "4", "angle": "-20", "contrast": "1.15" },
        "output": { "mirror": "true" },
        "fields": { "year": "1843" },
        "photos": [{ "name": "a.png", "file": "photo", "options": { "vignette": "0.3" } }],
        "studio": { "settings": { "sea for print": { "pitch": "4" } } } }"#;
    let bare = ["4", "-20", "1.15", "true", "1843", "0.3"]
        .iter()
        .fold(quoted.to_owned(), |text, value| text.replace(&format!("\"{value}\""), value));
    assert!(bare.contains(r#""pitch": 4,"#));
    assert_eq!(project_of(bare.as_bytes()).unwrap(), project_of(quoted.as_bytes()).unwrap());
}

#[test]
fn a_value_of_another_kind_is_named_with_its_line() {
    let text = "{ \"version\": 1, \"engine\": \"sea\",\n\"options\": { \"pitch\": [4] } }";
    let message = project_of(text.as_bytes()).unwrap_err();
    assert!(message.contains("a number, true or false at line 2"), "{message}");
}

#[test]
fn a_small_project_that_inflates_past_the_limit_is_refused_unread() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let deflated = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    archive.start_file("project.json", deflated).unwrap();
    archive.write_all(&vec![b' '; Job::MOST_BYTES + 1]).unwrap();
    let mut file = archive.finish().unwrap().into_inner();
    assert!(file.len() < Job::MOST_BYTES / 100);
    // A reader that inflated it would find this damage, and say so instead.
    let middle = file.len() / 2;
    file[middle..middle + 8].fill(0xff);
    let message = Project::from_bytes(&file).unwrap_err().to_string();
    assert!(message.contains("over the limit of 32 MB"), "{message}");
}

#[test]
fn a_photo_with_the_most_strokes_is_saved_and_read_again() {
    let text =
        br#"{ "version": 2, "engine": "portrait", "photos": [{ "name": "a", "file": "photo" }] }"#;
    let mut project = project_of(text).unwrap();
    // The studio's usual brush leaves about 300 points in a stroke across a whole screen.
    let stroke = JobStroke {
        alone: false,
        tool: "hair".into(),
        radius: 0.02,
        points: vec![[0.1234, 0.5678]; 300],
        object: None,
    };
    project.job.photos[0].strokes = vec![stroke; Job::MOST_STROKES];
    assert!(Project::from_bytes(&project.to_bytes().unwrap()).unwrap() == project);
}

#[test]
fn a_project_that_could_not_be_read_again_is_not_written() {
    let mut project = project_of(br#"{ "version": 2, "engine": "sheet" }"#).unwrap();
    project.job.fields.insert("name".into(), "a".repeat(Job::MOST_BYTES));
    assert!(project.to_bytes().unwrap_err().to_string().contains("over the limit of 32 MB"));
}

#[test]
fn a_project_of_version_2_keeps_what_is_not_on_show() {
    let project = Project::from_bytes(include_bytes!("samples/version-2.engrave")).unwrap();
    assert_eq!(Project::from_bytes(&project.to_bytes().unwrap()).unwrap(), project);
    let Project { job, files } = project;
    assert_eq!((job.engine, job.pictures(), job.photos.len()), (Engine::Wordmark, 1, 2));
    let studio = job.studio.unwrap();
    assert_eq!(studio.current, 1);
    assert_eq!(studio.settings["portrait for print"]["page"], "A4");
    assert_eq!(files[&studio.assets["plotter"]["machine"].file], b"base = \"grbl-servo\"\n");
}
