//! Generated headers, each kind with a count that says how large they are.

/// Each header's name and text.
pub(super) type Headers = Vec<(String, String)>;

/// Ten declarations, with `#` for their number. All of them use one common type.
const C: &str = "/** The most of #. */
#define LAMP_MOST_# (# + 1)
/** A state of lamp_#. */
enum state_# { STATE_#_OFF, /**< Dark. */ STATE_#_ON };
/** Lamp #. */
typedef struct lamp_# { int watts; /**< Power. */ enum state_# state; } lamp_#;
/** Opens a lamp_#. @param room Where. */
lamp_# *lamp_#_open(room *room);
/** Dims it, up to LAMP_MOST_#. @param lamp Which. @param by How far. */
int lamp_#_dim(lamp_# *lamp, int by);
/** Undoes lamp_#_open(). */
void lamp_#_close(lamp_# *lamp);
";

const CPP: &str = "namespace house {
/// Lamp #. @tparam T Its unit.
template <class T> class Lamp# : public Fitting {
public:
    /// Makes one. @param room Where.
    explicit Lamp#(room *room);
    /// Dims it.
    void dim(T by);
    /// Dims it in steps.
    void dim(T by, int steps) { dim(by / steps); }
    using Unit = T; ///< The unit.
    T watts; ///< Power.
};
/// The same as Lamp#, for switches.
template <> class Lamp#<bool> { public: bool is_on() const; };
/// Swaps two.
template <class T> void swap#(Lamp#<T> &a, Lamp#<T> &b);
/// The usual one.
using Usual# = Lamp#<int>;
}
";

const TOPIC: &str = "/** @defgroup room_# Room #
 * @{ */
/** Lights room #. */
void light_#(void);
/** @} */
";

/// `text` once for each number.
fn numbered(text: &str, numbers: impl Iterator<Item = usize>) -> String {
    let copies = numbers.map(|number| {
        text.replace('#', &number.to_string())
            .replace(&format!("{number}define"), "#define")
    });
    copies.collect()
}

fn one(name: &str, text: String) -> Headers {
    vec![(name.into(), text)]
}

pub(super) fn c_declarations(count: usize) -> Headers {
    let declarations = numbered(C, 0..count / 10);
    one(
        "lamp.h",
        format!("typedef struct room room;\n{declarations}"),
    )
}

/// A header for each 500 declarations.
pub(super) fn cpp_declarations(count: usize) -> Headers {
    let common = "#pragma once\nstruct room;\nnamespace house { struct Fitting {}; }\n";
    let mut headers = one("house.hpp", common.into());
    headers.extend((0..count / 10).step_by(50).map(|first| {
        let text = numbered(CPP, first..first + 50);
        (
            format!("lamps{first}.hpp"),
            format!("#include \"house.hpp\"\n{text}"),
        )
    }));
    headers
}

pub(super) fn one_function_each(count: usize) -> Headers {
    let header = |number| {
        (
            format!("lamp{number}.h"),
            format!("int lamp_{number}(int by);\n"),
        )
    };
    (0..count).map(header).collect()
}

pub(super) fn fields(count: usize) -> Headers {
    let fields = numbered("    int watts_#;\n", 0..count);
    one("lamp.h", format!("struct lamp {{\n{fields}}};\n"))
}

pub(super) fn topics(count: usize) -> Headers {
    one("lamp.h", numbered(TOPIC, 0..count))
}

/// Each `<` might open a tag, and none is closed.
pub(super) fn comparisons(count: usize) -> Headers {
    let text = "a < b ".repeat(count);
    one("lamp.h", format!("/** {text} */\nvoid lamp_dim(void);\n"))
}

/// Each diamond of virtual bases stands on the one before, and doubles the paths to the first class.
pub(super) fn diamonds(count: usize) -> Headers {
    let diamonds = (0..count).map(|level| {
        format!(
            "struct l{level} : virtual s{level} {{}};\n\
             struct r{level} : virtual s{level} {{}};\n\
             struct s{} : l{level}, r{level} {{}};\n",
            level + 1
        )
    });
    one(
        "lamp.hpp",
        format!("struct s0 {{}};\n{}", diamonds.collect::<String>()),
    )
}
