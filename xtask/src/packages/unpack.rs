//! Unpacks conda's two archive formats.

use anyhow::{Result, bail};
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
    // A `.conda` file is a zip that stores the package's `.tar.zst` as it is.
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let zip = rawzip::ZipArchive::from_file(file, &mut buffer)?;
    let mut entries = zip.entries(&mut buffer);
    while let Some(entry) = entries.next_entry()? {
        if entry.file_path().as_bytes().starts_with(b"pkg-") {
            let payload = zip.get_entry(entry.wayfinder())?.reader();
            return unpack_tar(zstd::Decoder::new(payload)?, into, only);
        }
    }
    bail!("it holds no package")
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
