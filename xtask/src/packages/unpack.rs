//! Unpacks conda's two archive formats.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Unpacks what lies under one of the folders `only`, or everything if there are none.
pub fn unpack(archive: &Path, into: &Path, only: &[String]) -> Result<()> {
    let file = File::open(archive)?;
    if archive
        .extension()
        .is_some_and(|extension| extension == "bz2")
    {
        return unpack_tar(bzip2::read::MultiBzDecoder::new(file), into, only);
    }
    let mut zip = zip::ZipArchive::new(file)?;
    let payload = (0..zip.len()).find(|index| {
        zip.by_index(*index)
            .is_ok_and(|entry| entry.name_raw().starts_with(b"pkg-"))
    });
    unpack_tar(
        zstd::Decoder::new(zip.by_index(payload.context("it holds no package")?)?)?,
        into,
        only,
    )
}

fn unpack_tar(tar: impl Read, into: &Path, only: &[String]) -> Result<()> {
    for entry in tar::Archive::new(tar).entries()? {
        let mut entry = entry?;
        let path = entry.path()?;
        if !path.starts_with("info")
            && (only.is_empty() || only.iter().any(|folder| path.starts_with(folder)))
        {
            entry.unpack_in(into)?;
        }
    }
    Ok(())
}
