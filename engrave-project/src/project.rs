//! The project file: a zip of a job and its files. `docs/studio.md` describes it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use engrave_io::decode_text;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{Job, JobError};

/// The name of the job in the zip.
const JOB: &str = "project.json";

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

    /// Reads a project file. Every size is checked as the zip declares it, before anything is inflated.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, JobError> {
        if !bytes.starts_with(b"PK") {
            return Err(JobError::NotAZip);
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).or(Err(JobError::DamagedZip))?;
        archive.index_for_name(JOB).ok_or(JobError::NotAProject)?;
        let mut total = declared_size(&mut archive, JOB)?;
        Job::check_length(total)?;
        let text = inflate(&mut archive, JOB)?;
        let job = Job::from_json(&decode_text(&text))?;

        for name in job.files() {
            total = total.saturating_add(declared_size(&mut archive, name)?);
        }
        Self::check_size(total)?;
        let mut files = BTreeMap::new();
        for name in job.files() {
            files.insert(name.clone(), inflate(&mut archive, name)?);
        }
        Ok(Self { job, files })
    }

    /// The bytes of its file. A project that would be too large to read again is refused.
    pub fn to_bytes(&self) -> Result<Vec<u8>, JobError> {
        let job = self.job.to_json();
        let of_files: u64 = self.files.values().map(|bytes| bytes.len() as u64).sum();
        Job::check_length(job.len() as u64)?;
        Self::check_size(of_files + job.len() as u64)?;
        zip([(JOB, job.as_bytes())]
            .into_iter()
            .chain(self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))))
    }

    fn check_size(bytes: u64) -> Result<(), JobError> {
        if bytes > Self::MOST_BYTES as u64 { Err(JobError::ProjectTooLarge) } else { Ok(()) }
    }
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn declared_size(archive: &mut Archive<'_>, name: &str) -> Result<u64, JobError> {
    Ok(archive.by_name(name).or(Err(JobError::DamagedZip))?.size())
}

/// Reads one file of a zip, and no more of it than the zip declares.
fn inflate(archive: &mut Archive<'_>, name: &str) -> Result<Vec<u8>, JobError> {
    let file = archive.by_name(name).or(Err(JobError::DamagedZip))?;
    let size = file.size();
    let mut bytes = Vec::new();
    // Reading on to the end is what checks the sum.
    let length = file.take(size + 1).read_to_end(&mut bytes).or(Err(JobError::DamagedZip))?;
    if length as u64 == size { Ok(bytes) } else { Err(JobError::DamagedZip) }
}

/// A zip of some files, by their names. They are not compressed, since photos are already.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, JobError> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, options).map_err(io::Error::from)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish().map_err(io::Error::from)?.into_inner())
}
