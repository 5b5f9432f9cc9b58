//! The project file: a zip of a job and its files. `docs/studio.md` describes it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{Job, JobError};

/// The name of the job in the zip.
const JOB: &str = "project.json";
const DAMAGED: &str = "the project is damaged or cut short";

/// A job, with every file that it names.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// What is to be drawn.
    pub job: Job,
    /// The bytes of each file.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Project {
    /// The most bytes in a project, and in all its files together.
    pub const MOST_BYTES: usize = 1 << 30;

    /// Reads a project file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, JobError> {
        let read = || {
            ensure!(bytes.starts_with(b"PK"), "it is not a project: the studio saves one");
            let (mut archive, mut room) = (
                ZipArchive::new(Cursor::new(bytes)).ok().context(DAMAGED)?,
                Self::MOST_BYTES as u64,
            );
            ensure!(
                archive.index_for_name(JOB).is_some(),
                "it is a zip, and not a project: the studio saves one"
            );
            let mut entry = |name: &str| {
                let (file, mut bytes) = (archive.by_name(name).ok().context(DAMAGED)?, Vec::new());
                let size = file.size();
                room = room.checked_sub(size).context("the project is over the limit of 1 GB")?;
                // Reading on to the end is what checks the sum.
                ensure!(
                    file.take(size + 1)
                        .read_to_end(&mut bytes)
                        .is_ok_and(|length| length as u64 == size),
                    DAMAGED
                );
                Ok(bytes)
            };
            let job = Job::from_json(&String::from_utf8_lossy(&entry(JOB)?))?;
            let files =
                job.files().map(|name| Ok((name.clone(), entry(name)?))).collect::<Result<_>>()?;
            Ok(Self { job, files })
        };
        read().map_err(JobError)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, JobError> {
        let job = self.job.to_json();
        if self.files.values().map(Vec::len).sum::<usize>() + job.len() > Self::MOST_BYTES {
            return Err(JobError(anyhow::anyhow!("the project is over the limit of 1 GB")));
        }
        zip([(JOB, job.as_bytes())]
            .into_iter()
            .chain(self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))))
    }
}

/// A zip of some files, by their names. They are not compressed, since photos are already.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, JobError> {
    let write = || {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            archive.start_file(
                name,
                SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored),
            )?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(JobError)
}
