//! Says what a stored analysis holds.
//!
//! `cargo run --example describe -- photos/portrait.analysis`

use engrave_analysis::Analysis;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let analysis =
        Analysis::from_bytes(&std::fs::read(std::env::args().nth(1).ok_or("give a file")?)?)?;
    match &analysis.subject {
        Some(subject) => {
            println!(
                "a subject, whose edge is {}",
                if subject.is_sure { "sure" } else { "unsure" }
            );
        }
        None => println!("no subject"),
    }
    for face in &analysis.faces {
        println!("a face with its eyes at {:.2}, {:.2}", face.eyes.x, face.eyes.y);
    }
    Ok(())
}
