//! Where this host keeps the headers of C and of C++.
//!
//! A small probe that includes standard headers tells whether libclang finds them by itself. If it
//! does not, the folders are taken from what the host's compiler prints for `-E -v`.

use super::Unit;
use anyhow::Result;
use std::path::Path;
use std::process::{Command, Stdio};

/// The arguments that make libclang find the system's headers. One that a distribution built needs
/// none; any other gets the folders of the host's compiler.
pub fn system_include_args() -> Result<Vec<String>> {
    let probe = b"#include <stddef.h>\n#include <errno.h>\n#include <cstddef>\n";
    let unit = Unit::parse(Path::new("probe.hpp"), probe, &["-xc++".into()])?;
    if unit.errors().is_empty() {
        return Ok(Vec::new());
    }
    let compilers = [("clang++", "-xc++"), ("c++", "-xc++"), ("cc", "-xc")];
    let folders = compilers.into_iter().find_map(search_list);
    // C must not see the C++ library's wrappers of its headers, and C++ must see those first.
    let args = folders.into_iter().flatten().flat_map(|folder| {
        let flag = if folder.contains("c++") {
            "-cxx-isystem"
        } else {
            "-idirafter"
        };
        [flag.to_owned(), folder]
    });
    Ok(args.collect())
}

fn search_list((compiler, language): (&str, &str)) -> Option<Vec<String>> {
    let mut command = Command::new(compiler);
    let command = command.args(["-E", "-v", language, "-"]).env("LC_ALL", "C");
    let printed = command.stdin(Stdio::null()).output().ok()?.stderr;
    let printed = String::from_utf8_lossy(&printed);
    let (_, list) = printed.split_once("#include <...> search starts here:")?;
    let folders = list
        .lines()
        .skip(1)
        .map_while(|line| line.strip_prefix(' '));
    Some(folders.map(str::to_owned).collect())
}
