//! How the `bindery` command's time and memory grow with the number of declarations.

use super::{Row, folder, usage};
use crate::exec::{self, cargo, succeed};
use crate::packages::Store;
use crate::toolchain::Toolchain;
use anyhow::Result;
use std::fs;
use std::path::Path;

const SIZES: [usize; 2] = [10_000, 100_000];
const RUNS: usize = 5;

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

/// Writes C as one header, and C++ as one for each 500 declarations.
fn write_headers(folder: &Path, count: usize) -> Result<()> {
    let numbered = |text: &str, number: usize| {
        text.replace('#', &number.to_string())
            .replace(&format!("{number}define"), "#define")
    };
    let numbers: Vec<_> = (0..count / 10).collect();
    fs::create_dir_all(folder.join("cpp"))?;
    let c: String = numbers.iter().map(|it| numbered(C, *it)).collect();
    fs::write(
        folder.join("lamp.h"),
        format!("typedef struct room room;\n{c}"),
    )?;
    fs::write(
        folder.join("cpp/house.hpp"),
        "#pragma once\nstruct room;\nnamespace house { struct Fitting {}; }\n",
    )?;
    for part in numbers.chunks(50) {
        let text: String = part.iter().map(|it| numbered(CPP, *it)).collect();
        fs::write(
            folder.join(format!("cpp/lamps{}.hpp", part[0])),
            format!("#include \"house.hpp\"\n{text}"),
        )?;
    }
    Ok(())
}

pub(super) fn run(store: &Store, toolchain: &Toolchain) -> Result<Vec<Row>> {
    toolchain.provide(store)?;
    succeed(&mut cargo("build --locked -p bindery"))?;
    let program = std::env::current_exe()?.with_file_name("bindery");
    let folder_of = |count: usize| folder().join(format!("scale/{count}"));
    SIZES
        .into_iter()
        .try_for_each(|count| write_headers(&folder_of(count), count))?;
    let mut rows = Vec::new();
    for (case, args) in [
        ("doc_c", "doc lamp.h"),
        ("doc_cpp", "doc cpp"),
        ("bind", "bind lamp.h --name lamp"),
    ] {
        // The sizes take turns, since a shared machine's speed drifts.
        let mut runs = SIZES.map(|count| (count, Vec::new()));
        for _ in 0..RUNS {
            for (count, runs) in &mut runs {
                let mut command = exec::command(&program);
                command.args(args.split(' ')).args(["--out", "out"]);
                runs.push(usage::of(command.current_dir(folder_of(*count)))?);
                fs::remove_dir_all(folder_of(*count).join("out"))?;
            }
        }
        let mut medians = Vec::new();
        for (count, mut runs) in runs {
            runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
            let (median, name) = (runs.swap_remove(RUNS / 2), format!("{case}_{count}"));
            rows.push(Row::new(&name, "bindery", median.cpu_seconds, "cpu_s"));
            rows.push(Row::new(&name, "bindery", median.wall_seconds, "wall_s"));
            rows.push(Row::new(
                &name,
                "bindery",
                median.peak_bytes,
                "peak_memory_bytes",
            ));
            medians.push([median.cpu_seconds, median.wall_seconds, median.peak_bytes]);
        }
        for (index, unit) in ["cpu_ratio", "wall_ratio", "memory_ratio"]
            .into_iter()
            .enumerate()
        {
            rows.push(Row::new(
                case,
                "bindery",
                medians[1][index] / medians[0][index],
                unit,
            ));
        }
    }
    Ok(rows)
}
