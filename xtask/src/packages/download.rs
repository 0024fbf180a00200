//! Fetches one file and checks its sha256.

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use ureq::tls::{RootCerts, TlsConfig};

/// The file `path` of the channel. It is fetched into `scratch`, and moved to `downloads` once it is
/// checked, unless another file has its name there.
pub fn verified(
    channel: &str,
    path: &str,
    sha256: &str,
    downloads: &Path,
    scratch: &Path,
) -> Result<PathBuf> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let target = downloads.join(name);
    if target.is_file() && digest(&target)? == sha256 {
        return Ok(target);
    }
    let source = format!("{}/{path}", channel.trim_end_matches('/'));
    let partial = scratch.join(name);
    copy(&source, name, &partial)
        .with_context(|| format!("cannot fetch {source} (BINDERY_MIRROR sets a mirror)"))?;
    let actual = digest(&partial)?;
    ensure!(
        actual == sha256,
        "{source} is corrupt or was changed: its sha256 is {actual}, not {sha256}"
    );
    if target.symlink_metadata().is_ok() {
        return Ok(partial);
    }
    fs::rename(&partial, &target)?;
    Ok(target)
}

fn copy(source: &str, name: &str, target: &Path) -> Result<()> {
    let (reader, size): (Box<dyn Read>, _) =
        if source.starts_with("http://") || source.starts_with("https://") {
            let body = agent().get(source).call()?.into_body();
            let size = body.content_length();
            (Box::new(body.into_reader()), size)
        } else {
            let file = File::open(source.strip_prefix("file://").unwrap_or(source))?;
            let size = file.metadata()?.len();
            (Box::new(file), Some(size))
        };
    // The bar shows only in a terminal; a log gets this line.
    eprintln!("  {name} ({:.1} MB)", size.unwrap_or(0) as f64 / 1e6);
    let bar = size.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.set_style(ProgressStyle::with_template(
        "  {bar:40} {bytes}/{total_bytes}, {eta} left",
    )?);
    let copied = io::copy(&mut bar.wrap_read(reader), &mut File::create(target)?);
    bar.finish_and_clear();
    Ok(copied.map(drop)?)
}

#[expect(
    deprecated,
    reason = "ring builds far faster, and the sha256 vouches for the data"
)]
fn agent() -> ureq::Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_response(Some(Duration::from_secs(300)));
    config.build().new_agent()
}

fn digest(path: &Path) -> Result<String> {
    let (mut file, mut hash, mut chunk) = (File::open(path)?, Sha256::new(), vec![0; 1 << 20]);
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(hex::encode(hash.finalize())),
            len => hash.update(&chunk[..len]),
        }
    }
}
