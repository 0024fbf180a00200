//! Pinned conda-forge packages: downloaded once, checked, and unpacked into a cache outside git.

mod download;
#[cfg(test)]
mod tests;
mod unpack;

use anyhow::{Context, Result, ensure};
use bindery_output::LockedFolder;
use rattler_conda_types::{Channel, ChannelConfig};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::PathBuf;

/// Packages that are unpacked into one folder. Sets stay apart, since their versions clash.
pub struct Set {
    pub name: String,
    /// Each file's path in the channel, and its sha256.
    pub pins: Vec<(String, String)>,
    /// The folders to unpack, or none for all.
    pub only: Vec<String>,
}

impl Set {
    /// Reads the lines `path sha256` of a file in `xtask/pins`.
    pub fn pinned(name: &str, pins: &str) -> Self {
        let lines = pins.lines().filter(|line| !line.starts_with('#'));
        let pins = lines
            .filter_map(|line| line.split_once(' '))
            .map(|(path, sum)| (path.into(), sum.into()));
        Self {
            name: name.into(),
            pins: pins.collect(),
            only: Vec::new(),
        }
    }
}

pub struct Store {
    cache: PathBuf,
    /// An address, or a folder.
    channel: String,
}

impl Store {
    pub fn from_environment() -> Result<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let user_cache = (variable("XDG_CACHE_HOME")
            .or_else(|| variable("LOCALAPPDATA"))
            .map(PathBuf::from))
        .or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let cache = variable("BINDERY_CACHE")
            .map(PathBuf::from)
            .or(user_cache.map(|folder| folder.join("bindery")));
        let cache =
            std::path::absolute(cache.context("there is no home folder: set BINDERY_CACHE")?)?;
        let channel = match variable("BINDERY_MIRROR") {
            Some(mirror) => mirror.to_string_lossy().into_owned(),
            None => Channel::from_str("conda-forge", &ChannelConfig::default())?
                .base_url
                .to_string(),
        };
        Ok(Self { cache, channel })
    }

    /// Where a set is, or will be. Other pins give another folder.
    pub fn folder(&self, set: &Set) -> PathBuf {
        let parts = set.pins.iter().map(|(_, sum)| sum).chain(&set.only);
        let digest = parts
            .fold(Sha256::new(), |hash, part| hash.chain_update(part))
            .finalize();
        self.cache
            .join(format!("{}-{}", set.name, hex::encode(&digest[..6])))
    }

    /// Returns the set's folder, which appears only once it is whole.
    pub fn provide(&self, set: &Set) -> Result<PathBuf> {
        let folder = self.folder(set);
        if folder.exists() {
            return Ok(folder);
        }
        let cache = LockedFolder::new(&self.cache)?;
        if folder.exists() {
            return Ok(folder);
        }
        let downloads = self.cache.join("downloads");
        ensure!(
            !downloads.is_symlink(),
            "{} is a link, and Bindery writes through none",
            downloads.display()
        );
        fs::create_dir_all(&downloads)
            .with_context(|| format!("cannot create {}", downloads.display()))?;
        let staging = cache.staging()?;
        let (scratch, partial) = (staging.tree(), staging.tree().join("set"));
        fs::create_dir(&partial)?;
        eprintln!("Setting up {} in {}", set.name, folder.display());
        for (path, sha256) in &set.pins {
            let archive = download::verified(&self.channel, path, sha256, &downloads, &scratch)?;
            unpack::unpack(&archive, &partial, &set.only)
                .with_context(|| format!("cannot unpack {path}"))?;
        }
        fs::rename(&partial, &folder)?;
        Ok(folder)
    }
}
