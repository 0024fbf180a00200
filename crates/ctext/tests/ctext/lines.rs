use bindery_ctext::doxygen::{List, line_links_to, line_opens_row};
use bindery_ctext::{LineIndex, line_of};

#[test]
fn a_line_break_belongs_to_the_line_that_it_ends() {
    let text = "a\n\nb";
    let index = LineIndex::new(text);
    for (offset, line) in [1, 1, 2, 3, 3].into_iter().enumerate() {
        assert_eq!(line_of(text.as_bytes(), offset), line);
        assert_eq!(index.line_of(offset), line);
    }
}

#[test]
fn a_line_links_only_to_the_targets_of_its_links() {
    for line in [
        "/** @ref dim */",
        r" * \subpage lamp::dim",
        " * {@link dim words that go on",
        "///#dim",
    ] {
        assert!(line_links_to(line, "dim"), "{line}");
    }
    for line in [
        " * Prefer to unlink dim.",
        " * @ref lamp can dim",
        "#define dim lamp::dim",
    ] {
        assert!(!line_links_to(line, "dim"), "{line}");
    }
}

#[test]
fn a_line_opens_only_the_row_that_it_names() {
    let opens = |line| line_opens_row(line, List::Parameters, "by");
    assert!(opens(" * @param[in] speed,by How."));
    assert!(!opens(" * @param speed Goes by the clock."));
    assert!(!opens(" * @tparam by Any."));
    assert!(!opens(" * The parameter by."));
}
