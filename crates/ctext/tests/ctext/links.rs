use bindery_ctext::doxygen::Comment;

#[test]
fn commands_and_marks_link_names() {
    let text = "See @ref dim(int, int), @link lamp it @endlink, #WATTS and ::glow.";
    assert_eq!(
        Comment::parse(text).linked_names(),
        ["dim", "lamp", "WATTS", "glow"]
    );
}

#[test]
fn the_same_signs_in_other_uses_link_nothing() {
    let text = "%lamp, a::b, a<b>::c, #1, #ff0000, &#x20; #include, `#WATTS` and a lone #.";
    assert_eq!(Comment::parse(text).linked_names(), [""; 0]);
}
