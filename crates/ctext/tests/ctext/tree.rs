use bindery_ctext::doxygen::{Comment, Directive, Subject, SubjectKind};

fn directives(text: &str) -> Vec<Directive<'_>> {
    Comment::parse(text).directives().collect()
}

#[test]
fn a_command_that_is_only_spoken_of_is_text() {
    for text in [
        "Reads a label such as `@name wool`.",
        "Writes to help@page.example or me@name.org.",
        r"Keeps its log in C:\\file\\wash.log, or in .\name\bin.",
        "Put @file at the top of a header.",
        "As in:\n@code\n/** @file */\n@endcode",
        "As in:\n```\n@defgroup a A\n```",
        r#"Write "@private" to hide it, or \@private."#,
        r"The set \f$\{a\}\f$.",
    ] {
        assert_eq!(directives(text), [], "in {text}");
    }
}

#[test]
fn a_file_command_may_follow_prose() {
    for text in [
        "@file",
        "@brief Lamps. @file",
        "Lamps @file lamp.h",
        "(C) Us\n\\file",
    ] {
        assert_eq!(directives(text), [Directive::File], "in {text}");
    }
}

#[test]
fn a_title_ends_at_the_next_command() {
    let group = Directive::Group {
        name: "power",
        title: r"Mains @ 230 V, \c AC",
    };
    assert_eq!(
        directives(r"@defgroup power Mains @ 230 V, \c AC @ingroup lamp @{"),
        [group, Directive::InGroup("lamp"), Directive::Open]
    );
}

#[test]
fn a_subject_is_the_declared_name() {
    for (text, kind, name) in [
        ("@class ::a::B b.h", SubjectKind::Record, "a::B"),
        ("@def MAX(a, b)", SubjectKind::Macro, "MAX"),
        ("@fn char *a::get (int)", SubjectKind::Function, "a::get"),
        ("@typedef void (*hook)(int)", SubjectKind::Typedef, "hook"),
        ("@var int table[4];", SubjectKind::Variable, "table"),
    ] {
        let subject = Directive::About(Some(Subject { kind, name }));
        assert_eq!(directives(text), [subject]);
    }
}

#[test]
fn only_a_typical_command_at_the_start_of_a_line_reads_as_documentation() {
    use bindery_ctext::doxygen::reads_as_documentation;
    for text in ["@brief Digs.", "Digs.\n ! \\param bed Which.", "* @file"] {
        assert!(reads_as_documentation(text), "{text}");
    }
    for text in [
        "Use @param here.",
        "@note Digs.",
        "@code\n@param bed\n@endcode",
    ] {
        assert!(!reads_as_documentation(text), "{text}");
    }
}
