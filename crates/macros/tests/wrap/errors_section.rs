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
- `file` or `mode` is not valid for this call.
- `key` is longer than the C function can take.

Returns an error if the new object is null or cannot be set up.
If `c_open` reports a failure, that is returned as the error.
";
    assert_eq!(docs_of("", declaration), expected);
}

#[test]
fn an_expression_that_reads_no_input_blames_the_type_that_it_names() {
    let declaration = "#[rust(make<T>)] safe fn c_make(#[fixed(size::<T>(CALL)?)] size: u32);";
    let docs = docs_of("", declaration);
    assert!(
        docs.ends_with("- The type `T` is not valid for this call.\n"),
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
