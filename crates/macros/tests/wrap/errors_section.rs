//! The `# Errors` section that a fallible wrapper's documentation gains.

/// The documentation of the wrapper that one declaration expands to.
fn docs_of(options: &str, declaration: &str) -> String {
    let block = format!("unsafe extern \"C\" {{ {declaration} }}");
    let expansion = bindery_expand::expand(options.parse().unwrap(), block.parse().unwrap());
    let file: syn::File = syn::parse2(expansion.unwrap()).unwrap();
    let syn::Item::Fn(wrapper) = &file.items[0] else {
        panic!("the wrapper is not the first item");
    };
    let lines = wrapper.attrs.iter().filter_map(|attribute| {
        let value = &attribute.meta.require_name_value().ok()?.value;
        let text: syn::LitStr = syn::parse2(quote::quote!(#value)).ok()?;
        Some(text.value().trim().to_owned() + "\n")
    });
    lines.collect()
}

#[test]
fn each_check_names_its_rust_input_and_the_status_comes_last() {
    let declaration = "
        /// Opens a file.
        #[rust(open)] #[returns(status)]
        safe fn c_open(
            #[str] #[name(file)] pszName: *const c_char,
            #[typed(Mode, allow = PLAIN)] #[check(suits(file, mode))] mode: u32,
            #[slice(len = n)] key: *const u8,
            n: u32,
            #[out(File)] #[owned] opened: *mut *mut u8,
        ) -> i32;";
    let expected = "Opens a file.

# Errors

Returns an error without calling `c_open` in these cases:

- `file` contains a NUL byte.
- `mode` has a flag that is not allowed here.
- `key` is longer than the C function can take.
- A check of `file` and `mode` fails.

Returns an error if the new object is null or cannot be set up.
If `c_open` reports a failure, that is returned as the error.
";
    assert_eq!(docs_of("", declaration), expected);
}

#[test]
fn an_expression_that_reads_no_input_is_told_by_its_type() {
    let declaration = "#[rust(make<T>)] safe fn c_make(#[fixed(size::<T>(CALL)?)] size: u32);";
    let docs = docs_of("", declaration);
    assert!(
        docs.ends_with("- The arguments for C cannot be made from `T`.\n"),
        "{docs}"
    );
}

#[test]
fn a_wrapper_that_cannot_fail_has_no_section() {
    let declaration = "/// Adds.\n#[rust(add)] safe fn c_add(a: u8, #[out] sum: *mut u8);";
    assert_eq!(docs_of("", declaration), "Adds.\n");
}

#[test]
fn a_section_by_hand_is_joined_and_an_example_is_left_alone() {
    let declaration = "
        /// Waits.
        /// ```
        /// # Errors
        /// ```
        /// # Errors
        /// - `BUSY`: another thread waits.
        #[rust(wait)] #[returns(status)] safe fn c_wait() -> i32;";
    let expected = "Waits.\n```\n# Errors\n```\n# Errors

If `c_wait` cannot be loaded or reports a failure, that is returned as the error.

- `BUSY`: another thread waits.
";
    assert_eq!(docs_of("sys = sys", declaration), expected);
}

#[test]
fn the_section_comes_before_the_safety_contract() {
    let declaration = r#"
        #[doc = "Frees.\n\n# Safety\nIt is live."]
        #[rust(free)] #[returns(status)] fn c_free(address: *mut u8) -> i32;"#;
    let expected = "Frees.\n\n# Errors

If `c_free` reports a failure, that is returned as the error.

# Safety\nIt is live.\n";
    assert_eq!(docs_of("", declaration), expected);
}

#[test]
fn handles_name_the_one_that_says_where_the_call_goes() {
    let declaration = r#"#[rust(tow)] #[requires("2.0")]
        safe fn c_tow(#[handle(&Boat)] tug: *mut u8, #[handle(&Boat)] #[optional] barge: *mut u8);"#;
    let expected = "Calls `c_tow`.\n\n# Errors

Returns an error without calling `c_tow` in these cases:

- `2.0` is not available for `tug`.
- `barge` belongs to a device or context that `tug` cannot work with.
";
    assert_eq!(docs_of("home = Harbour", declaration), expected);
}

const EDGE: &str = "#[rust(join)] safe fn c_join(
    #[typed(Node, by = find(CALL, from)?)] from: u32,
    #[typed(Node, by = find(CALL, to)?)] to: u32,
);";

#[test]
fn the_authors_expressions_share_one_sentence() {
    let docs = docs_of("", EDGE);
    let only = "cases:\n\n- The arguments for C cannot be made from `from` and `to`.\n";
    assert!(docs.ends_with(only), "{docs}");
}

#[test]
fn the_authors_reasons_replace_that_sentence_but_a_status_does_not() {
    let with_row = |row| docs_of("", &format!("/// # Errors\n/// {row}\n{EDGE}"));
    let reason = "- `Fault::Argument`: A node is of another graph.";
    assert_eq!(with_row(reason), format!("# Errors\n{reason}\n"));
    assert!(with_row("- `BUSY`: See `Graph::wait`.").contains("cannot be made from"));
}

#[test]
fn an_assembled_output_is_not_said_to_fail_for_null() {
    for owned in ["owned(1)", "owned(assemble = copy)"] {
        let declaration = format!("#[rust(f)] safe fn c(#[out(Name)] #[{owned}] p: *mut *mut u8);");
        let docs = docs_of("", &declaration);
        assert!(
            docs.ends_with("cannot be made from the answer.\n"),
            "{docs}"
        );
    }
}

#[test]
fn a_command_without_an_event_is_not_said_to_be_queued() {
    let declaration = "#[rust(Graph::f)] #[on(&self)] #[command(Edit, wait)] safe fn c();";
    let block = format!("unsafe extern \"C\" {{ {declaration} }}");
    let expansion = bindery_expand::expand(Default::default(), block.parse().unwrap());
    let code = expansion.unwrap().to_string();
    assert!(
        code.contains("is refused") && !code.contains("queued"),
        "{code}"
    );
}
