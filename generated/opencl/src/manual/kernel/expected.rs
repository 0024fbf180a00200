//! Which of OpenCL C's types a Rust type can stand for.
//!
//! Each parameter type has a constant [`Expected`] that describes it. The name that a driver
//! reports is read into a [`BuiltIn`], and the two are compared by their scalars and their sizes.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Value,
    Global,
    Local,
    Pipe,
    Image,
    Sampler,
    Queue,
}

/// Each scalar's name in OpenCL C and in Rust, and its size.
pub(super) const SCALARS: [(&str, &str, usize); 11] = [
    ("char", "i8", 1),
    ("uchar", "u8", 1),
    ("short", "i16", 2),
    ("ushort", "u16", 2),
    ("int", "i32", 4),
    ("uint", "u32", 4),
    ("long", "i64", 8),
    ("ulong", "u64", 8),
    ("float", "f32", 4),
    ("double", "f64", 8),
    ("half", "u16", 2),
];

/// What can follow a scalar's name, and the lanes that the type then has in memory.
pub(super) const WIDTHS: [(&str, usize); 6] =
    [("", 1), ("2", 2), ("3", 4), ("4", 4), ("8", 8), ("16", 16)];

/// A scalar or a vector of OpenCL C.
#[derive(Clone, Copy)]
pub(super) struct BuiltIn {
    /// The scalar's name in Rust.
    scalar: &'static str,
    scalar_size: usize,
    lanes: usize,
}

impl BuiltIn {
    /// The type that has a name such as `uint4`.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.replace("unsigned ", "u");
        let scalar = name.trim_end_matches(char::is_numeric);
        let width = &name[scalar.len()..];
        let (_, lanes) = WIDTHS.into_iter().find(|(text, _)| *text == width)?;
        let (_, scalar, scalar_size) = SCALARS.into_iter().find(|(c, ..)| *c == scalar)?;
        Some(Self {
            scalar,
            scalar_size,
            lanes,
        })
    }

    pub(super) fn in_rust(self) -> String {
        match self.lanes {
            1 => self.scalar.into(),
            lanes => format!("[{}; {lanes}]", self.scalar),
        }
    }

    fn size(self) -> usize {
        self.scalar_size * self.lanes
    }

    fn is_float(self) -> bool {
        self.scalar.starts_with('f')
    }
}

/// What a Rust type can stand for. For a pointer or a pipe, it describes the elements.
pub struct Expected {
    pub(super) kind: Kind,
    /// The scalar's name in OpenCL C, and how many there are.
    pub(super) built_in: Option<(&'static str, usize)>,
    pub(super) size: usize,
    /// That of the vectors or structs in an array of them.
    pub(super) item_size: usize,
    pub(super) alignment: usize,
    pub(super) rust: fn() -> &'static str,
}

impl Expected {
    fn is_pointer(&self) -> bool {
        matches!(self.kind, Kind::Global | Kind::Local)
    }

    fn scalar(&self) -> Option<BuiltIn> {
        BuiltIn::named(self.built_in?.0)
    }

    /// Whether this is a struct that groups elements to give them the alignment of a buffer, which
    /// is 128 bytes or more.
    fn is_aligned_block(&self) -> bool {
        self.built_in.is_none() && self.alignment >= 128
    }

    /// The sizes that the kernel's type may have, if it is a vector or a struct.
    pub(super) fn fitting_sizes(&self) -> Vec<usize> {
        match self.is_pointer() {
            true if self.is_aligned_block() => {
                let small = (1..=self.size.isqrt()).filter(|size| self.size.is_multiple_of(*size));
                small.flat_map(|size| [size, self.size / size]).collect()
            }
            true => vec![self.size, self.item_size],
            false => vec![self.size],
        }
    }

    /// Whether it fits, if signed and unsigned integers count as the same.
    pub(super) fn has_layout_of(&self, declared: BuiltIn) -> bool {
        let same_scalar = self.scalar().is_none_or(|own| {
            (own.is_float(), own.scalar_size) == (declared.is_float(), declared.scalar_size)
        });
        let lanes = self.size / declared.scalar_size;
        // Memory may hold vectors on one side and their scalars on the other.
        let is_flattened = self.is_pointer() && (lanes == 1 || declared.lanes == 1);
        same_scalar
            && self.size.is_multiple_of(declared.scalar_size)
            && (is_flattened || self.fitting_sizes().contains(&declared.size()))
    }

    pub(super) fn fits(&self, declared: BuiltIn) -> bool {
        let own = self.scalar();
        own.is_none_or(|own| own.scalar == declared.scalar) && self.has_layout_of(declared)
    }

    /// Whether this is memory of scalars, which may hold structs of any size.
    pub(super) fn is_plain_memory(&self) -> bool {
        self.is_pointer() && self.built_in.is_some_and(|(_, lanes)| lanes == 1)
    }
}
