//! A file in any encoding is decoded, or gets a message with its name and the cause.

use crate::fixture::Folder;

crate::trials! {
    a_byte_order_mark_decides,
    a_named_encoding_is_used,
    each_file_may_have_its_own_encoding,
    a_decoded_header_keeps_its_code,
    what_cannot_be_decoded_is_named,
    a_nul_in_a_comment_is_a_space,
    an_overlay_file_is_read_or_named,
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|sign| sign.try_into().unwrap()).collect()
}

const DOXYFILE: &str = "PROJECT_BRIEF = Café light\nUSE_MDFILE_AS_MAINPAGE = README.md\n";
const README: &str = "# Menu\n\nCrème brûlée.\n";
const HEADER: &str =
    "/** Warms to 85 °C. */\nint heat(int by /**< Degrés. */);\n/** Thé. */\n#define TEA 3\n";

fn project(doxyfile: Vec<u8>, page: Vec<u8>, header: Vec<u8>) -> Folder {
    Folder::new()
        .with("cafe/Doxyfile", doxyfile)
        .with("cafe/README.md", &page)
        .with("cafe/menu.md", page)
        .with("cafe/urn.h", header)
}

#[track_caller]
fn assert_as_in_utf8(folder: &Folder) {
    let clean = project(DOXYFILE.into(), README.into(), HEADER.into()).doc("cafe/Doxyfile");
    assert!(clean.files["index.html"].contains("Crème brûlée."));
    assert_eq!(folder.doc("cafe/Doxyfile").files, clean.files);
}

fn a_byte_order_mark_decides() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved =
            |text: &str| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), to_bytes);
        assert_as_in_utf8(&project(saved(DOXYFILE), saved(README), HEADER.into()));
    }
    let doxyfile = format!("{DOXYFILE}INPUT_ENCODING = latin1");
    let page = format!("\u{feff}{README}");
    assert_as_in_utf8(&project(doxyfile.into(), page.into(), latin1(HEADER)));
}

fn a_named_encoding_is_used() {
    let doxyfile = format!("{DOXYFILE}DOXYFILE_ENCODING = ISO-8859-1\nINPUT_ENCODING = ISO-8859-1");
    assert_as_in_utf8(&project(latin1(&doxyfile), latin1(README), latin1(HEADER)));
    let doxyfile = format!("{DOXYFILE}INPUT_ENCODING = UTF-16BE");
    let [page, header] = [README, HEADER].map(|text| utf16(text, u16::to_be_bytes));
    assert_as_in_utf8(&project(doxyfile.into(), page, header));
}

fn each_file_may_have_its_own_encoding() {
    let doxyfile = format!("{DOXYFILE}INPUT_FILE_ENCODING = *.MD=UTF-16LE urn.?=CP1252");
    let page = utf16(README, u16::to_le_bytes);
    assert_as_in_utf8(&project(doxyfile.into(), page, latin1(HEADER)));
}

fn a_decoded_header_keeps_its_code() {
    // In Shift JIS the second byte of this sign is a backslash, which would join the two lines.
    let folder = Folder::new()
        .with("Doxyfile", "INPUT_ENCODING = CP932\nRECURSIVE = YES")
        .with("all.h", "#include \"parts/../parts/table.h\"")
        .with(
            "parts/table.h",
            b"/// \x95\x5c\nint table(void);\n#define NAME \"\x95\x5c\"",
        );
    let site = folder.doc("Doxyfile");
    assert_eq!(site.item("table").brief, "表");
    let name = site.item("NAME").constant.clone().unwrap().value;
    assert_eq!(name, bindery_model::Value::Text("表".into()));
}

fn what_cannot_be_decoded_is_named() {
    let run = |name: &str, bytes: Vec<u8>| {
        project(DOXYFILE.into(), README.into(), HEADER.into())
            .with(&format!("cafe/{name}"), bytes)
            .run("doc cafe/Doxyfile --strict")
    };
    run("menu.md", latin1(README))
        .exits(1)
        .says(&["warning: cafe/menu.md:3: this line is not in UTF-8"]);
    run("menu.md", utf16(README, u16::to_le_bytes))
        .exits(1)
        .says(&["cafe/menu.md", "UTF-16"]);
    run("Doxyfile", latin1(DOXYFILE))
        .exits(1)
        .says(&["Doxyfile:1: this line is not in UTF-8", "DOXYFILE_ENCODING"]);
    run("Doxyfile", latin1("# By René\nINPUT = . # Café")).exits(0);
    run("urn.h", latin1(HEADER))
        .exits(0)
        .says(&["note: cafe/urn.h:1: this line is not in UTF-8"]);
    Folder::new()
        .with("lamp.h", "int dim;")
        .with("look/site.css", latin1("\n/* Café */"))
        .run("doc lamp.h --out site --templates look")
        .exits(1)
        .says(&["look/site.css:2: this line is not in UTF-8"]);
}

fn a_nul_in_a_comment_is_a_space() {
    let folder = Folder::new().with("lamp.h", "/// Dims\0it.\0\nint dim(void);");
    let site = folder.doc("lamp.h");
    assert_eq!(site.item("dim").brief, "Dims it.");
    assert!(site.files.values().all(|text| !text.contains('\0')));
}

fn an_overlay_file_is_read_or_named() {
    let run = |names: &[&str]| {
        let folder = Folder::new().with("lamp.h", "int dim(int by);");
        for name in names {
            let entry = if name.contains("other") {
                ""
            } else {
                "[fn.dim]\nrust = 'dim'"
            };
            folder.write(
                &format!("overlay/{name}"),
                format!("format_version = 1\n{entry}"),
            );
        }
        folder.run("bind lamp.h --out crates --name lamp --overlay overlay")
    };
    for name in ["Lamps.TOML", "lamps.Toml"] {
        run(&[name]).exits(0).says(&[name, "`dim` stays raw"]);
    }
    for name in ["lamps.toml.txt", "lamps.tml", "deeper"] {
        run(&[name])
            .exits(1)
            .says(&["overlay has no overlay file", name]);
    }
    run(&["other.toml", "LAMPS.TOML.TXT"])
        .exits(0)
        .says(&["warning: overlay/LAMPS.TOML.TXT is not read"]);
    run(&[".keep"])
        .exits(0)
        .says(&["warning: overlay has no overlay file"]);
}
