//! Which lines of an example program are shown for which function.

use bindery_analyse::{Crates, Owner, TypeRecord, analyse};
use bindery_model::{Abi, Api, Function, Item, Model};
use std::fs;

const CORE: &str = r#"
impl Lamp {
    #[doc(alias = "lamp_new")] pub fn new() -> Result<Self> {}
    #[doc(alias = "lamp_map")] pub fn map(&self) {}
    #[doc(alias = "lamp_bulb")] pub fn bulb(&self) -> Option<Bulb> {}
}
impl Bulb {
    #[doc(alias = "bulb_map")] pub fn map(&self) {}
}
fn calls() { lamp_new(); lamp_map(); lamp_bulb(); bulb_map(); }
"#;

const PROGRAM: &str = "//! Lights a lamp.

fn main() {
    let squares = (0..3).map(|n| n * n);
    let lamp = Lamp::new()?;

    // The bulb is there.
    let bulb = lamp.bulb().unwrap();
    println!(\"{:?}\", bulb.map());

    let lamp = squares;
    lamp.map(drop);
}
";

#[test]
fn a_method_counts_for_the_type_of_its_receiver_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("lamp/src/manual/core.rs", CORE),
        ("lamp/examples/light.rs", PROGRAM),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let items = ["lamp_new", "lamp_map", "lamp_bulb", "bulb_map"].map(|name| Item {
        name: name.into(),
        abi: Some(Abi::Function(Function {
            rust_name: name.into(),
            ..Function::default()
        })),
        ..Item::default()
    });
    let api = Api {
        name: "lamp".into(),
        ..Api::default()
    };
    let model = Model {
        api,
        items: items.into(),
        ..Model::default()
    };
    let crates = Crates {
        owner: Owner::Bindery,
        folder: Some(&folder.path().join("lamp")),
        are_printed: false,
        record: &mut TypeRecord::default(),
    };
    let analysis = analyse(model, Some(crates)).unwrap();
    let model = analysis.model();

    assert_eq!(model.examples[0].summary, "Lights a lamp.");
    assert_eq!(model.items[3].other_names[0].name, "Bulb::map");
    let lines = |item: &Item| {
        item.excerpts
            .first()
            .map(|excerpt| (excerpt.first_line, excerpt.line, excerpt.last_line))
    };
    let found: Vec<_> = model.items.iter().map(lines).collect();
    assert_eq!(
        found,
        [Some((4, 5, 5)), None, Some((7, 8, 9)), Some((7, 9, 9))]
    );
}
