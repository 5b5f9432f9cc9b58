//! Prints what a project holds: `cargo run -p engrave-project --example list FILE`.

use engrave_project::Project;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Project { job, files } =
        Project::from_bytes(&std::fs::read(std::env::args().nth(1).ok_or("give a project")?)?)?;
    println!("{:?}, with {:?}, for {:?}", job.engine, job.options, job.output);
    for photo in &job.photos {
        println!(
            "{}: {} bytes, {} strokes",
            photo.name,
            files[&photo.file].len(),
            photo.strokes.len()
        );
    }
    Ok(())
}
