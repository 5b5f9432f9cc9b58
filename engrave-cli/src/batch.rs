//! Many photos at once, into a folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::picture::format_of;
use crate::{Usage, is_stream, progress};

/// Whether the output is a folder, and not one file.
pub(crate) fn is_wanted(inputs: &[PathBuf], output: &Path) -> bool {
    inputs.len() > 1
        || output.is_dir()
        || output.to_string_lossy().ends_with(std::path::is_separator)
}

/// Runs `job` on each input and its output, on all cores. One that fails does not stop the rest.
/// `others` are more files that are read, and so must not be written.
pub(crate) fn run(
    inputs: &[PathBuf],
    others: &[PathBuf],
    folder: &Path,
    extension: &str,
    job: impl Fn(&Path, &Path) -> Result<Vec<String>> + Sync,
) -> Result<()> {
    let is_file_name =
        format_of(folder).is_some() || folder.extension().is_some_and(|own| own == extension);
    if is_stream(folder) || folder.is_file() || !folder.is_dir() && is_file_name {
        return Err(
            Usage(format!("--output {}: several photos need a folder", folder.display())).into()
        );
    }
    ensure!(
        !inputs.iter().any(|input| is_stream(input)),
        Usage("- has no name to give a file in a folder".into())
    );
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;

    // Renaming into place never changes a hard link's other names, so real paths are enough.
    let read: HashMap<_, _> = inputs
        .iter()
        .chain(others)
        .filter_map(|input| Some((input.canonicalize().ok()?, input)))
        .collect();
    let mut taken = HashMap::new();
    let mut claim = |input: &PathBuf| {
        let mut name = input.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{extension}"));
        let output = folder.join(&name);
        if let Some(other) = output.canonicalize().ok().and_then(|real| read.get(&real)) {
            return Err(anyhow!(
                "{}: {} would overwrite the input {}",
                input.display(),
                output.display(),
                other.display()
            ));
        }
        // Many disks take names that differ only in case for the same.
        match taken.insert(name.to_string_lossy().to_lowercase(), input.clone()) {
            Some(other) => Err(anyhow!(
                "{}: {} is also the output of {}: rename one",
                input.display(),
                output.display(),
                other.display()
            )),
            None => Ok(output),
        }
    };
    let outputs: Vec<_> = inputs.iter().map(&mut claim).collect();

    let bar = progress::count(inputs.len());
    let fails = |(input, output): &(&PathBuf, Result<PathBuf>)| {
        let result = output
            .as_ref()
            .map_err(|error| anyhow!("{error}"))
            .and_then(|output| job(input, output));
        match &result {
            Ok(report) => report.iter().for_each(|report| progress::say(report)),
            Err(error) => progress::say(&format!("error: {error:#}")),
        }
        bar.inc(1);
        result.is_err()
    };
    // Threads of its own: one of rayon's, while it waited within a job, would start another, and
    // memory would grow with the number of photos.
    let jobs = std::sync::Mutex::new(inputs.iter().zip(outputs));
    let work = || std::iter::from_fn(|| jobs.lock().ok()?.next()).filter(fails).count();
    let failed: usize = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores.min(inputs.len())).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap_or(1)).sum()
    });
    ensure!(failed == 0, "{failed} of {} photos failed", inputs.len());
    Ok(())
}
