//! The part of `kernels!` that runs with the program, and is the same for both languages.
//!
//! The macro cannot tell which Rust struct a type argument will be. It prepares a comparison for
//! each struct that it has found, and [`fields`] picks one by the type's name and size.

/// Picks the source that compares a kernel's struct with `T`. Each of the `twins` is the path of a
/// Rust struct, its size, and that source. An empty path is the user's own statement of the fields.
pub fn fields<T>(twins: &[(&str, usize, &'static str)], otherwise: &'static str) -> &'static str {
    let name = std::any::type_name::<T>();
    // A number or an array, behind an alias, has no fields to compare.
    if !name.contains("::") || name.starts_with('[') {
        return "";
    }
    let own = name.rsplit("::").filter(|part| *part != "{{closure}}");
    let own: Vec<_> = own.collect();
    // The macro guesses modules from folders, so only the end of a path may agree.
    let agreement = |path: &str| {
        let pairs = path.rsplit("::").zip(&own).enumerate();
        let agreeing = pairs.take_while(|(index, (part, own_part))| {
            part == *own_part || *part == "crate" && index + 1 == own.len()
        });
        if path.is_empty() {
            usize::MAX
        } else {
            agreeing.count()
        }
    };
    let best = twins.iter().map(|twin| agreement(twin.0)).max();
    let best = best.filter(|agreeing| *agreeing > 1);
    let mut texts = (twins.iter())
        .filter(|twin| Some(agreement(twin.0)) == best && twin.1 == size_of::<T>())
        .map(|twin| twin.2);
    let first = texts.next();
    first
        .filter(|first| texts.all(|other| other == *first))
        .unwrap_or(otherwise)
}
