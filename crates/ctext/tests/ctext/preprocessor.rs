use bindery_ctext::preprocessor::directives;

#[test]
fn only_a_real_include_names_a_file() {
    let code = b"\xef\xbb\xbf#include <a//b.h>\r\n # include /* c */ \"d.h\" // e\n\
        /*\n#include <comment.h>\n*/ f = R\"(\n#include <string.h>\n)\";\n#include MACRO\n#include <>";
    let includes = directives(code).filter_map(|directive| directive.include());
    let found: Vec<_> = includes.map(|file| (file.path, file.is_quoted)).collect();
    assert_eq!(found, [(&b"a//b.h"[..], false), (b"d.h", true)]);
}

#[test]
fn a_directive_ends_with_its_last_token() {
    let code = "#if A && \\\n B /* c */\nint d;\n#else\n#endif";
    let found = directives(code.as_bytes()).map(|directive| {
        let sides = (directive.closes_branch(), directive.opens_branch());
        (&code[directive.range], sides)
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            ("#if A && \\\n B", (false, true)),
            ("#else", (true, true)),
            ("#endif", (true, false)),
        ]
    );
}
