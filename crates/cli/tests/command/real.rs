//! Libraries of this system, which Bindery knows nothing about.

use crate::fixture::Folder;
use crate::site::Site;
use bindery_testkit::{Trial, lacking, needing};
use std::path::Path;

const ZLIB: &str = "/usr/include/zlib.h";
const SQLITE: &str = "/usr/include/sqlite3.h";
const EIGEN: &str = "/usr/include/eigen3/Eigen";
/// The folder in which the browser's tests look for a site that the command made.
const PROJECT_SITE: &str = "BINDERY_TEST_PROJECT_SITE";

pub fn trials() -> Vec<Trial> {
    let trial = |name: &str, paths: &[&str], test: fn()| match paths
        .iter()
        .find(|path| !Path::new(path).exists())
    {
        None => needing(PROJECT_SITE, &format!("real::{name}"), move || {
            test();
            Ok(())
        }),
        Some(missing) => lacking(
            &format!("real::{name}"),
            format!("{missing} is not installed"),
        ),
    };
    vec![
        trial(
            "zlib_and_sqlite_are_called",
            &[ZLIB, SQLITE],
            zlib_and_sqlite_are_called,
        ),
        trial(
            "zlib_and_sqlite_are_documented",
            &[ZLIB, SQLITE],
            zlib_and_sqlite_are_documented,
        ),
        trial("eigen_is_documented", &[EIGEN], eigen_is_documented),
    ]
}

fn zlib_and_sqlite_are_called() {
    let folder = Folder::new();
    let run = folder.bind_reviewed(
        &format!("{ZLIB} --name zlib --library z"),
        include_str!("../real/zlib.toml"),
    );
    run.says(&["`gzprintf` is not bound", "wrapped 3."]);
    folder.bind_reviewed(
        &format!("{SQLITE} --name sqlite3"),
        include_str!("../real/sqlite3.toml"),
    );
    let lines = [
        "doc --no-deps --workspace",
        "test --doc -p zlib-sys -p sqlite3-sys",
        "run -p user",
    ];
    folder
        .cargo(
            &["zlib", "sqlite3"],
            include_str!("../real/user.rs"),
            &lines,
        )
        .says(&["2 rows sum to 42"]);
}

fn zlib_and_sqlite_are_documented() {
    let folder = Folder::new();
    let zlib = folder.doc(ZLIB);
    assert_eq!(zlib.headers(), ["zconf.h", "zlib.h"]);
    assert!(
        zlib.item("compress").brief.starts_with("Compresses")
            && zlib.item("uncompress").brief.starts_with("Decompresses")
    );

    let out = std::env::var(PROJECT_SITE).unwrap();
    folder
        .run(&format!("doc {SQLITE} --name SQLite --out '{out}'"))
        .exits(0);
    let sqlite = Site::read(out.as_ref());
    assert!(
        sqlite
            .page_of("sqlite3_open")
            .contains("sqlite3_close.html")
    );
    assert!(sqlite.names().len() > 900);
}

fn eigen_is_documented() {
    let folder = Folder::new();
    folder.run(&format!("doc {EIGEN} --out site")).exits(0);
    let site = Site::read(&folder.path("site"));
    assert!(site.names().len() > 10_000 && site.headers().len() > 250);
    assert!(
        !site.item("Eigen::Matrix").brief.is_empty()
            && site
                .page_of("Eigen::Matrix")
                .contains("eigen-plainobjectbase.html")
    );
    site.item("Eigen::MatrixBase::determinant");
}
