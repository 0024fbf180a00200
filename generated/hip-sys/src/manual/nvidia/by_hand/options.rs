//! From hiprtc's options, which are clang's, to NVRTC's.

/// Each option, and what takes its place.
const REPLACED: [(&str, &str); 9] = [
    ("-Ofast", "--use_fast_math"),
    ("-ffast-math", "--use_fast_math"),
    ("-ffp-contract=fast", "--fmad=true"),
    ("-ffp-contract=off", "--fmad=false"),
    ("-ffp-contract=on", "--fmad=true"),
    ("-fgpu-flush-denormals-to-zero", "--ftz=true"),
    ("-fgpu-rdc", "--relocatable-device-code=true"),
    // NVRTC's full debug information would turn optimisation off, which clang's does not.
    ("-g", "--generate-line-info"),
    ("-gline-tables-only", "--generate-line-info"),
];

/// NVRTC always optimises and warns, and has the defaults that the others ask for.
const DROPPED: [&str; 13] = [
    "-O",
    "-O0",
    "-O1",
    "-O2",
    "-O3",
    "-Os",
    "-Oz",
    "-Wall",
    "-Wextra",
    "-g0",
    "-fno-fast-math",
    "-fno-gpu-rdc",
    "-munsafe-fp-atomics",
];

pub(super) const ARCHITECTURE: &str = "--gpu-architecture=";

/// The start of each option that has a value, and what takes its place. Without a `=`, the value
/// may be the next option.
const WITH_VALUE: [(&str, &str); 8] = [
    ("--offload-arch=", ARCHITECTURE),
    ("-arch=", ARCHITECTURE),
    ("-std=gnu++", "-std=c++"),
    ("-D", "-D"),
    ("-I", "-I"),
    ("-U", "-U"),
    ("-isystem", "-I"),
    ("-include", "--pre-include="),
];

/// An option that is not known here is left for NVRTC to take or to refuse.
pub(super) fn translate(options: &[&[u8]]) -> Vec<Vec<u8>> {
    let (mut options, mut translated) = (options.iter().copied(), Vec::new());
    while let Some(option) = options.next() {
        let is = |name: &str| option == name.as_bytes();
        if DROPPED.into_iter().any(is) || option.starts_with(b"-Wno-") {
            continue;
        }
        let with_value = WITH_VALUE
            .iter()
            .find(|it| option.starts_with(it.0.as_bytes()));
        translated.push(match (REPLACED.iter().find(|it| is(it.0)), with_value) {
            (Some((_, theirs)), _) => theirs.as_bytes().to_vec(),
            (_, Some((ours, theirs))) => {
                let is_apart = is(ours) && !ours.as_bytes().contains(&b'=');
                let value = if is_apart {
                    options.next().unwrap_or_default()
                } else {
                    &option[ours.len()..]
                };
                [theirs.as_bytes(), value].concat()
            }
            _ => option.to_vec(),
        });
    }
    translated
}
