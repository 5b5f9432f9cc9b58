//! `engrave open`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engrave_project::{Project, Workshop, Written};
use engrave_sheet::Resources;

use crate::models::ModelsFlag;
use crate::notes::{note, worded};
use crate::output::describe;
use crate::progress::{self, Progress};
use crate::sheet::file_name;
use crate::{Usage, batch, is_stream, read, write};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave open me.engrave -o me.pdf
  engrave open team.engrave -o engraved/")]
pub(crate) struct Arguments {
    /// A project that the studio saved, or - for standard input
    project: PathBuf,
    /// The file to write, or - for standard output. Its extension picks the format, which is otherwise the project's
    /// own. Several photos need a folder
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::AnyPath)]
    output: PathBuf,
    #[command(flatten)]
    models: ModelsFlag,
}

pub(crate) fn run(Arguments { project, output, models }: &Arguments) -> Result<()> {
    let models = models.chosen()?.checked()?;
    let Project { mut job, files } = read::file(project, |file| {
        Ok(Project::from_bytes(&read::at_most(file, 2 * Project::MOST_BYTES as u64)?)?)
    })?;
    let is_folder = batch::is_wanted(&[], output)
        || job.pictures() > 1 && output.extension().is_none() && !is_stream(output);
    ensure!(job.pictures() > 0, "{}: there is no photo", project.display());
    ensure!(
        is_folder || job.pictures() == 1,
        Usage(format!(
            "--output {}: the project has several photos, which need a folder",
            output.display()
        ))
    );
    let mut paths = vec![output.clone()];
    if is_folder {
        let extension = file_name(job.extension());
        let mut taken = HashSet::new();
        let path = |number: usize| {
            let photo = job.photos.get(number).filter(|_| job.uses_photos());
            let source = photo.map_or(project.as_path(), |photo| Path::new(&photo.name));
            let mut stem = file_name(&source.file_stem().unwrap_or_default().to_string_lossy());
            while !taken.insert(stem.to_lowercase()) {
                stem += &format!("-{}", number + 1);
            }
            output.join(format!("{stem}.{extension}"))
        };
        paths = (0..job.pictures()).map(path).collect();
        std::fs::create_dir_all(output)
            .with_context(|| format!("cannot make the folder {}", output.display()))?;
    } else if let Some(extension) = output.extension() {
        job.format = Some(extension.to_string_lossy().to_lowercase());
    }
    let mut workshop = Workshop::new(files).with_models(move |photo| models.analyse(photo));
    for (number, path) in paths.iter().enumerate() {
        write::check_is_not_input(path, [project])?;
        let tell = Progress::OWN.measured("writing");
        let mut written = None;
        write::atomically(path, |file| {
            written = Some(workshop.write(&job, number, file, &tell)?);
            Ok(())
        })?;
        let photo = job.photos.get(number).map(|photo| Path::new(&photo.name));
        if let Some(Written { report, notes, .. }) = written {
            notes.iter().for_each(|own| note(&worded(own, photo)));
            report.inspect(|&report| progress::say(&describe(path, report)));
        }
    }
    Ok(())
}
