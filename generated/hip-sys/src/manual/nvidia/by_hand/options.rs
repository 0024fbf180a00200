//! From hiprtc's options, which are clang's, to NVRTC's.
//!
//! Of two options that disagree, clang takes the later. NVRTC does not, so each option here changes
//! a setting, and only the last value of each setting is passed on.

pub(super) const ARCHITECTURE: &str = "--gpu-architecture=";

const FAST_MATH: &str = "--use_fast_math";
const CONTRACTION: &str = "--fmad=";
const FLUSH: &str = "--ftz=";
const RELOCATABLE: &str = "--relocatable-device-code=";
/// NVRTC's full debug information would turn optimisation off, which clang's does not.
const LINE_INFO: &str = "--generate-line-info";
const STANDARD: &str = "-std=";

/// What a switch does: it gives each of these settings a value, or with `None` its default.
fn effects(switch: &[u8]) -> Option<&'static [(&'static str, Option<&'static str>)]> {
    Some(match switch {
        b"-ffast-math" | b"-Ofast" => &[(CONTRACTION, None), (FAST_MATH, Some(""))],
        b"-fno-fast-math" => &[(FAST_MATH, None)],
        b"-ffp-contract=off" => &[(CONTRACTION, Some("false"))],
        b"-ffp-contract=on" | b"-ffp-contract=fast" | b"-ffp-contract=fast-honor-pragmas" => {
            &[(CONTRACTION, Some("true"))]
        }
        b"-fgpu-flush-denormals-to-zero" => &[(FLUSH, Some("true"))],
        b"-fno-gpu-flush-denormals-to-zero" => &[(FLUSH, Some("false"))],
        b"-fgpu-rdc" => &[(RELOCATABLE, Some("true"))],
        b"-fno-gpu-rdc" => &[(RELOCATABLE, None)],
        b"-g" | b"-gline-tables-only" => &[(LINE_INFO, Some(""))],
        b"-g0" => &[(LINE_INFO, None)],
        b"-w" => &[("-w", Some(""))],
        // These only tune AMD's code.
        b"-mcumode" | b"-munsafe-fp-atomics" => &[],
        // NVRTC always optimises.
        _ if is_level(switch) => &[],
        // Its warnings are others than clang's, so `-Werror` would fail what AMD compiles.
        // Those with a comma, such as `-Wp,-DN=1`, are no warnings.
        [b'-', b'W', name @ ..] if !name.contains(&b',') => &[],
        _ => return None,
    })
}

fn is_level(option: &[u8]) -> bool {
    matches!(
        option,
        b"-O" | b"-Ofast" | [b'-', b'O', b'0'..=b'3' | b's' | b'z' | b'g']
    )
}

/// The start of each option that has a value, and what takes its place. Without a `=`, the value
/// may be the next option.
const WITH_VALUE: [(&str, &str); 10] = [
    ("--offload-arch=", ARCHITECTURE),
    ("-arch=", ARCHITECTURE),
    (ARCHITECTURE, ARCHITECTURE),
    ("-std=gnu++", "-std=c++"),
    (STANDARD, STANDARD),
    ("-D", "-D"),
    ("-I", "-I"),
    ("-U", "-U"),
    ("-isystem", "-I"),
    ("-include", "--pre-include="),
];

/// What one of NVRTC's options with a value sets: a macro, or one of the settings above.
fn setting_of(option: &[u8]) -> Option<&[u8]> {
    match option {
        [b'-', b'D' | b'U', definition @ ..] => {
            definition.split(|byte| b"=(".contains(byte)).next()
        }
        _ => [ARCHITECTURE, STANDARD]
            .map(str::as_bytes)
            .into_iter()
            .find(|start| option.starts_with(start)),
    }
}

/// An option that is not known here is left for NVRTC to take or to refuse.
pub(super) fn translate(options: &[&[u8]]) -> Vec<Vec<u8>> {
    // A later level of optimisation undoes all of `-Ofast`.
    let level = options.iter().copied().rfind(|option| is_level(option));
    let (mut options, mut translated) = (options.iter().copied(), Vec::<Vec<u8>>::new());
    while let Some(option) = options.next() {
        if is_level(option) && Some(option) != level {
            continue;
        }
        if let Some(effects) = effects(option) {
            for (setting, value) in effects {
                translated.retain(|earlier| !earlier.starts_with(setting.as_bytes()));
                translated.extend(value.map(|value| [*setting, value].concat().into()));
            }
            continue;
        }
        let mut starts = WITH_VALUE.iter();
        let theirs = match starts.find(|(ours, _)| option.starts_with(ours.as_bytes())) {
            Some((ours, theirs)) if option == ours.as_bytes() && !ours.contains('=') => {
                [theirs.as_bytes(), options.next().unwrap_or_default()].concat()
            }
            Some((ours, theirs)) => [theirs.as_bytes(), &option[ours.len()..]].concat(),
            None => option.to_vec(),
        };
        if let Some(setting) = setting_of(&theirs) {
            translated.retain(|earlier| setting_of(earlier) != Some(setting));
        }
        translated.push(theirs);
    }
    translated
}
