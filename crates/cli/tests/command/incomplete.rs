//! A header that loses declarations is marked on its page, and counted in the run's last line.

use crate::fixture::Folder;
use crate::site::Site;

crate::trials! {
    a_header_with_errors_is_marked,
    an_open_brace_costs_no_other_header_unnoticed,
    a_header_that_its_guard_empties_is_marked,
    a_header_of_an_api_toml_is_marked,
    a_header_without_a_page_is_counted,
}

fn sound_headers(count: usize) -> Folder {
    let folder = Folder::new();
    for index in 0..count {
        folder.write(
            &format!("include/m{index}.h"),
            format!("int lamp{index}(void);"),
        );
    }
    folder
}

/// Checks the last line, and returns the site with the headers whose pages have the mark.
#[track_caller]
fn marked(folder: &Folder, what: &str, last_line: &str) -> (Site, Vec<String>) {
    let said = folder.run(&format!("doc --out site {what}")).exits(0).said;
    assert!(said.lines().last().unwrap().contains(last_line), "{said}");
    let site = Site::read(&folder.path("site"));
    let files = site.model.files.iter().filter(|file| file.incomplete);
    let paths: Vec<_> = files.map(|file| file.path.clone()).collect();
    let pages = site.files.values();
    let pages: Vec<_> = pages
        .filter(|html| html.contains("read only in part"))
        .collect();
    assert_eq!(pages.len(), paths.len());
    for path in &paths {
        assert!(
            pages
                .iter()
                .any(|html| html.contains(&format!("<h1>{path}</h1>")))
        );
    }
    (site, paths)
}

fn a_header_with_errors_is_marked() {
    let folder = sound_headers(9).with("include/a.h", "int kept(void);\nint lost(int;");
    let last_line = "of 10 headers, 1 of them incomplete.";
    assert_eq!(marked(&folder, "include", last_line).1, ["a.h"]);
    folder.write(
        "include/a.h",
        "namespace n { template <class T> gone<T> f(); }",
    );
    assert_eq!(marked(&folder, "include", last_line).1, ["a.h"]);
    folder.write("include/a.h", "int kept(void);");
    assert_eq!(marked(&folder, "include", "of 10 headers.").1, [""; 0]);
}

fn an_open_brace_costs_no_other_header_unnoticed() {
    let folder = sound_headers(20).with("include/a.h", "static void open(void) {\n");
    let (site, paths) = marked(&folder, "include", "1 of them incomplete");
    assert_eq!((paths, site.names().len()), (vec!["a.h".to_owned()], 21));
    folder.write("include/a.h", "namespace open {\n");
    let (site, paths) = marked(&folder, "include", "1 of them incomplete");
    assert_eq!((&*paths[0], &*site.item("lamp7").name), ("a.h", "lamp7"));
}

fn a_header_that_its_guard_empties_is_marked() {
    let header = |name| format!("#ifndef UTIL_H\n#define UTIL_H\nint {name}(void);\n#endif");
    let folder = Folder::new()
        .with("a.h", header("a"))
        .with("b.h", header("b"));
    assert_eq!(marked(&folder, ".", "1 of them incomplete").1, ["b.h"]);
}

fn a_header_of_an_api_toml_is_marked() {
    let api = "format_version = 1\nname = 'lamp'\ntitle = 'Lamp'
headers = { include = 'include', roots = ['*'] }\ncpp.headers = ['*']";
    let folder = sound_headers(1)
        .with("api.toml", api)
        .with("include/a.h", "gone lost();");
    assert_eq!(
        marked(&folder, "api.toml", "1 of them incomplete").1,
        ["a.h"]
    );
}

fn a_header_without_a_page_is_counted() {
    let folder = Folder::new()
        .with(
            "lamp.h",
            "#ifdef _WIN32\n#include \"win.h\"\n#endif\nint dim;",
        )
        .with("win.h", "#include <windows.h>");
    marked(&folder, ".", "of 1 header, and left out 1 header.");
}
