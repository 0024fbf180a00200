//! The one hash that Bindery stores: in overlays' reviews, and in the site's addresses.

/// FNV-1a in 32 bits. The standard library's hashes may change between releases, and this must not.
pub fn fnv1a(bytes: impl IntoIterator<Item = u8>) -> u32 {
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.into_iter().fold(0x811c_9dc5, step)
}

/// [`fnv1a`] as eight hexadecimal digits.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> String {
    format!("{:08x}", fnv1a(bytes))
}
