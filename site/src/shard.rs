//! Shards: the pieces of data that the site's scripts load on demand.
//!
//! A shard is JSON inside a script. Large tables are split by a hash of their keys, so that a script
//! can work out which shard to load without any index.

use anyhow::Result;
use serde::Serialize;

pub(crate) type Shard = (String, Vec<u8>);

/// A classic script, since `file://` allows neither `fetch` nor modules.
pub(crate) fn shard(path: String, data: &impl Serialize) -> Result<Shard> {
    // Without a `<`, the shard holds no markup even for a reader that takes it for HTML.
    let json = serde_json::to_string(data)?;
    let json = json
        .replace('\\', "\\\\")
        .replace('\'', "\\'")
        .replace('<', "\\x3c");
    // Browsers read JSON several times as fast as the same data in script.
    let script = format!("(window.binderyShards??={{}})[\"{path}\"]=JSON.parse('{json}');\n");
    Ok((path, script.into_bytes()))
}

/// Which of `count` shards has a key. `shards.js` works out the same.
pub(crate) fn shard_of(key: &str, count: usize) -> usize {
    bindery_model::fnv1a(key.bytes()) as usize % count
}
