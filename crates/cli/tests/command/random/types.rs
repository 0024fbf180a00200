//! Random typedefs, enums, structs and unions. Each has a typedef's name, by which others use it.

use super::choices::Random;
use super::{Check, Program};

#[derive(Clone, Default)]
pub struct CType {
    pub name: String,
    /// Roughly how many numbers it holds.
    pub weight: usize,
    /// The most bits that a bit-field of it can have, which is none unless it is an integer.
    bits: usize,
    is_enum: bool,
    /// Its size may be no multiple of its alignment, so no array can hold it.
    pub is_overaligned: bool,
    pub is_array: bool,
    /// It ends in a flexible array, so no other type can hold it.
    is_flexible: bool,
}

/// The declarator, the bits of a bit-field, and how often it is chosen.
const SCALARS: &[(&str, usize, usize)] = &[
    ("char @", 8, 4),
    ("unsigned char @", 8, 3),
    ("short @", 16, 4),
    ("int @", 32, 4),
    ("unsigned @", 32, 3),
    ("long long @", 64, 3),
    ("unsigned long long @", 64, 2),
    ("_Bool @", 1, 2),
    ("float @", 0, 10),
    ("double @", 0, 6),
    ("void *@", 0, 2),
    ("int (*@)(int)", 0, 1),
    ("long double @", 0, 1),
    ("float _Complex @", 0, 1),
    ("double _Complex @", 0, 1),
    ("__int128 @", 0, 1),
];

struct Generator<'a> {
    random: &'a mut Random,
    program: &'a mut Program,
    scalars: Vec<CType>,
    made: Vec<CType>,
    fields: usize,
}

/// What the members of one outermost struct or union add up to.
#[derive(Default)]
struct Members {
    name: String,
    weight: usize,
    /// C statements that mark the bits which count.
    marks: String,
    checks: String,
    /// C functions that need the whole struct: their prototypes and their bodies.
    functions: Vec<(String, String)>,
}

/// Returns the types that functions may use, the more usual ones several times.
pub fn declare(random: &mut Random, program: &mut Program, count: usize) -> Vec<CType> {
    let mut generator = Generator {
        random,
        program,
        scalars: Vec::new(),
        made: Vec::new(),
        fields: 0,
    };
    for (index, &(declarator, bits, share)) in SCALARS.iter().enumerate() {
        let name = format!("s{index}");
        generator.program.header += &format!("typedef {};\n", declarator.replace('@', &name));
        let marks = match declarator {
            "_Bool @" => "mark(at, 1, 1);".into(),
            "long double @" => "mark(at, 10, -1);".into(),
            _ => format!("mark(at, sizeof({name}), -1);"),
        };
        generator.define_mark(&name, &marks);
        generator.scalars.extend(vec![
            CType {
                name,
                weight: 1,
                bits,
                ..CType::default()
            };
            share
        ]);
    }
    for index in 0..count {
        generator.declare(format!("t{index}"));
    }
    [generator.scalars, generator.made].concat()
}

impl Generator<'_> {
    fn define_mark(&mut self, name: &str, marks: &str) {
        self.program.library +=
            &format!("static void mark_{name}(unsigned char *at) {{ {marks} }}\n");
    }

    fn pick(&mut self, fits: impl Fn(&CType) -> bool) -> CType {
        loop {
            let from = if self.made.is_empty() || !self.random.one_in(3) {
                &self.scalars
            } else {
                &self.made
            };
            let ty = self.random.pick(from);
            if fits(&ty) && !ty.is_flexible && ty.weight <= 12 {
                return ty;
            }
        }
    }

    fn alignment(&mut self) -> String {
        format!(
            " __attribute__((aligned({})))",
            self.random.pick(&[1, 2, 4, 8, 8, 16, 16, 32])
        )
    }

    fn declare(&mut self, name: String) {
        let mut ty = CType {
            name: name.clone(),
            weight: 1,
            ..CType::default()
        };
        let mut members = Members {
            name: name.clone(),
            marks: format!("mark(at, sizeof({name}), -1);"),
            ..Members::default()
        };
        let text = match self.random.below(16) {
            0 => {
                let packed = self.random.pick(&["", "__attribute__((packed))"]);
                let last = self
                    .random
                    .pick(&["1", "-3", "300", "0x80000000", "0x100000000"]);
                (ty.bits, ty.is_enum) = (8, true);
                format!("typedef enum {packed} {{ {name}_first, {name}_last = {last} }} {name};\n")
            }
            1 => {
                let (element, size) = (
                    self.random.pick(&["float", "short", "double"]),
                    self.random.pick(&[8, 16, 32]),
                );
                format!("typedef {element} {name} __attribute__((vector_size({size})));\n")
            }
            2 | 3 => {
                let inner = self.pick(|_| true);
                members.marks = format!("mark_{}(at);", inner.name);
                ty = CType {
                    name: name.clone(),
                    is_overaligned: true,
                    ..inner.clone()
                };
                format!("typedef {} {name}{};\n", inner.name, self.alignment())
            }
            4 => {
                let (inner, count) = (self.pick(|ty| !ty.is_overaligned), 1 + self.random.below(4));
                members.marks = mark_elements(&inner.name, "0", count);
                (ty.weight, ty.is_array) = (inner.weight * count, true);
                format!("typedef {} {name}[{count}];\n", inner.name)
            }
            _ => self.record(&mut ty, &mut members),
        };
        self.program.header += &text;
        self.define_mark(&name, &members.marks);
        for (prototype, body) in members.functions {
            self.program.header += &format!("{prototype};\n");
            self.program.library += &format!("{prototype} {{ {body} }}\n");
        }
        let code = self
            .program
            .same(format!("sizeof({name})"), &format!("size_of::<{name}>()"))
            + &self.program.same(
                format!("__alignof__({name})"),
                &format!("align_of::<{name}>()"),
            )
            + &members.checks;
        self.program.checks.push(Check {
            name,
            is_call: false,
            code,
        });
        self.made.push(ty);
    }

    fn record(&mut self, ty: &mut CType, members: &mut Members) -> String {
        let name = &ty.name;
        members.marks.clear();
        let (keyword, tag) = (self.keyword(), self.random.pick(&["", name]));
        let mut body = self.members(members, name, "0", 0);
        if keyword == "struct" && members.weight > 0 && self.random.one_in(12) {
            let element = self.pick(|ty| !ty.is_overaligned).name;
            body += &format!(" {element} rest[{}];", self.random.pick(&["", "0"]));
            members.checks += &self.program.same(
                format!("offsetof({name}, rest)"),
                &format!("offset_of!({name}, rest)"),
            );
            ty.is_flexible = true;
        }
        ty.weight = members.weight;
        ty.is_overaligned = self.random.one_in(16);
        let of_typedef = if ty.is_overaligned {
            self.alignment()
        } else {
            String::new()
        };
        let text = format!(
            "typedef {keyword}{} {tag} {{{body} }} {name}{of_typedef};\n",
            self.attributes()
        );
        match self.random.one_in(6) {
            true => format!(
                "#pragma pack(push, {})\n{text}#pragma pack(pop)\n",
                self.random.pick(&[1, 2, 4, 8])
            ),
            false => text,
        }
    }

    fn keyword(&mut self) -> &'static str {
        if self.random.one_in(5) {
            "union"
        } else {
            "struct"
        }
    }

    /// Those of a record or a field.
    fn attributes(&mut self) -> String {
        let packed = if self.random.one_in(7) {
            " __attribute__((packed))"
        } else {
            ""
        };
        packed.to_owned()
            + &if self.random.one_in(9) {
                self.alignment()
            } else {
                String::new()
            }
    }

    /// The body of the record that Rust calls `owner`, which lies at `offset` in the outermost one.
    fn members(&mut self, all: &mut Members, owner: &str, offset: &str, depth: usize) -> String {
        let (mut body, mut anonymous) = (String::new(), 0);
        let is_full_of_bits = self.random.one_in(4);
        for _ in 0..self.random.pick(&[1, 2, 2, 2, 3, 3, 4, 6]) {
            self.fields += 1;
            let field = format!("m{}", self.fields);
            body += &if is_full_of_bits && !self.random.one_in(4) {
                self.bit_field(all, &field, owner, offset)
            } else if depth < 2 && self.random.one_in(9) {
                anonymous += 1;
                let inner = format!("{owner}__bindgen_ty_{anonymous}");
                let offset = format!("{offset} + offset_of!({owner}, __bindgen_anon_{anonymous})");
                let members = self.members(all, &inner, &offset, depth + 1);
                format!(" {}{} {{{members} }};", self.keyword(), self.attributes())
            } else {
                self.field(all, &field, owner, offset)
            };
        }
        body
    }

    fn field(&mut self, all: &mut Members, field: &str, owner: &str, offset: &str) -> String {
        let (ty, name) = (self.pick(|_| true), &all.name);
        let count = (!ty.is_overaligned && self.random.one_in(6)).then(|| 1 + self.random.below(3));
        all.weight += ty.weight * count.unwrap_or(1);
        let place = format!("offsetof({name}, {field})");
        all.marks += &mark_elements(&ty.name, &place, count.unwrap_or(1));
        all.checks += &self
            .program
            .same(place, &format!("{offset} + offset_of!({owner}, {field})"));
        let size = format!("size_of_field(|outer: *const {owner}| &raw const (*outer).{field})");
        all.checks += &self
            .program
            .same(format!("sizeof((({name} *)0)->{field})"), &size);
        let brackets = count.map(|count| format!("[{count}]")).unwrap_or_default();
        format!(" {} {field}{brackets}{};", ty.name, self.attributes())
    }

    fn bit_field(&mut self, all: &mut Members, field: &str, owner: &str, offset: &str) -> String {
        let (ty, name) = (self.pick(|ty| ty.bits > 0), &all.name);
        let width = 1 + self.random.below(ty.bits);
        if self.random.one_in(7) {
            return format!(" {} : {};", ty.name, self.random.pick(&[0, width]));
        }
        all.weight += 1;
        all.marks +=
            &format!("{{ static {name} ones; ones.{field} = -1; merge(at, &ones, sizeof ones); }}");
        all.functions.push((
            format!("long long copy_{field}(unsigned char *to, const unsigned char *from)"),
            format!("return (({name} *)to)->{field} = ((const {name} *)from)->{field};"),
        ));
        let inside = if ty.is_enum { ".0" } else { "" };
        all.checks += &format!(
            "bits::<{name}, _, _>(\"{name}.{field}\", {offset}, ({owner}::{field}_raw, {owner}::set_{field}_raw), \
             |value| value{inside} as i64, copy_{field});\n"
        );
        let attributes = if self.random.one_in(6) {
            self.attributes()
        } else {
            String::new()
        };
        format!(" {} {field} : {width}{attributes};", ty.name)
    }
}

fn mark_elements(element: &str, offset: &str, count: usize) -> String {
    format!(
        "for (int n = 0; n < {count}; n++) mark_{element}(at + {offset} + n * sizeof({element}));"
    )
}
