//! The table of commands: what each one means. A command that it lacks stays text.
//!
//! Commands that take the same arguments and have the same effect share a [`Command`]. The scanner
//! acts on that and not on the name, so a further command of a known kind needs only a row in
//! [`lookup`].

use super::subject::SubjectKind;
use super::tree::{Directive, Font, List, Role, Tone};

#[derive(Clone, Copy)]
pub(super) enum Command {
    /// Opens a section, and takes no argument.
    Block(Role<'static>),
    /// Opens a row, whose name is the next word.
    NamedRow(List),
    /// Opens a passage, whose title is the rest of the line.
    Paragraph,
    /// Opens a passage, and names its list and its title.
    ListedPassage,
    /// Whether the section goes on past blank lines from here.
    Paragraphs(bool),
    /// Code, up to this command.
    Verbatim(&'static str),
    /// Text for another output than HTML, up to this command.
    OtherOutput(&'static str),

    Styled(Font),
    Reference,
    Link,
    Heading(u8),
    Anchor,
    ListItem,
    LineBreak,

    /// A directive that takes no argument.
    Flag(Directive<'static>),
    File,
    MainPage,
    Page,
    Group,
    InGroup,
    MemberGroup,
    About(SubjectKind),

    /// `@cond`, which hides code as well as comments.
    Cond,
    EndCond,
    If {
        is_negated: bool,
    },
    ElseIf,
    Else,
    EndIf,
    Internal,
    EndInternal,
    /// Hides the rest of its line.
    HiddenLine,
    /// Has no effect on a page of ours.
    Ignored,
}

impl Command {
    /// Whether it belongs within a sentence.
    pub(super) fn is_inline(self) -> bool {
        matches!(
            self,
            Self::Styled(_) | Self::Reference | Self::Link | Self::LineBreak
        )
    }

    /// Whether it ends a hidden passage.
    pub(super) fn is_closer(self) -> bool {
        matches!(self, Self::EndCond | Self::EndIf | Self::EndInternal)
    }

    /// Whether it hides text or an item, or chooses what is hidden.
    pub(super) fn hides(self) -> bool {
        use Command::*;
        matches!(
            self,
            Cond | If { .. } | ElseIf | Else | Internal | HiddenLine | OtherOutput(_) | Flag(_)
        )
    }

    /// Whether it moves the comment elsewhere. In the middle of a sentence, it is only spoken of.
    pub(super) fn is_structural(self) -> bool {
        matches!(
            self,
            Self::File | Self::MainPage | Self::Page | Self::MemberGroup | Self::About(_)
        )
    }
}

pub(super) fn lookup(name: &str) -> Option<Command> {
    use Command::*;
    let aside = |tone, title| Block(Role::Aside { tone, title });
    let row = |list| {
        Block(Role::Row {
            list,
            name: "",
            direction: "",
        })
    };
    Some(match name {
        "brief" | "short" => Block(Role::Brief),
        "details" => Block(Role::Text),
        "param" => NamedRow(List::Parameters),
        "tparam" => NamedRow(List::TemplateParameters),
        "retval" => NamedRow(List::Returns),
        "throw" | "throws" | "exception" => NamedRow(List::Exceptions),
        "return" | "returns" | "result" => row(List::Returns),
        "see" | "sa" => row(List::SeeAlso),
        "par" => Paragraph,
        "xrefitem" => ListedPassage,
        "parblock" => Paragraphs(true),
        "endparblock" => Paragraphs(false),
        "note" => aside(Tone::Note, "Note"),
        "remark" | "remarks" => aside(Tone::Note, "Remark"),
        "todo" => aside(Tone::Note, "To do"),
        "test" => aside(Tone::Note, "Test"),
        "warning" => aside(Tone::Warning, "Warning"),
        "attention" => aside(Tone::Warning, "Attention"),
        "important" => aside(Tone::Warning, "Important"),
        "bug" => aside(Tone::Warning, "Bug"),
        "deprecated" => aside(Tone::Deprecated, "Deprecated"),
        "pre" => aside(Tone::Titled, "Precondition"),
        "post" => aside(Tone::Titled, "Postcondition"),
        "invariant" => aside(Tone::Titled, "Invariant"),
        "since" => aside(Tone::Titled, "Since"),
        "author" | "authors" => aside(Tone::Titled, "Author"),
        "version" => aside(Tone::Titled, "Version"),
        "date" => aside(Tone::Titled, "Date"),
        "copyright" => aside(Tone::Titled, "Copyright"),

        "code" => Verbatim("endcode"),
        "verbatim" => Verbatim("endverbatim"),
        "dot" => Verbatim("enddot"),
        "msc" => Verbatim("endmsc"),
        "startuml" => Verbatim("enduml"),
        "latexonly" => OtherOutput("endlatexonly"),
        "manonly" => OtherOutput("endmanonly"),
        "rtfonly" => OtherOutput("endrtfonly"),
        "xmlonly" => OtherOutput("endxmlonly"),
        "docbookonly" => OtherOutput("enddocbookonly"),

        "p" | "c" => Styled(Font::Code),
        "a" | "e" | "em" => Styled(Font::Emphasis),
        "b" => Styled(Font::Bold),
        "ref" | "subpage" => Reference,
        "link" => Link,
        "section" => Heading(1),
        "subsection" => Heading(2),
        "subsubsection" => Heading(3),
        "paragraph" => Heading(4),
        "anchor" => Anchor,
        "li" | "arg" => ListItem,
        "n" => LineBreak,

        "file" => File,
        "mainpage" => MainPage,
        "page" => Page,
        "defgroup" | "addtogroup" | "weakgroup" => Group,
        "ingroup" => InGroup,
        "name" => MemberGroup,
        "class" | "struct" | "union" => About(SubjectKind::Record),
        "enum" => About(SubjectKind::Enum),
        "namespace" => About(SubjectKind::Namespace),
        "def" => About(SubjectKind::Macro),
        "fn" => About(SubjectKind::Function),
        "var" => About(SubjectKind::Variable),
        "typedef" => About(SubjectKind::Typedef),
        "private" => Flag(Directive::Private),
        "privatesection" => Flag(Directive::Access { is_private: true }),
        "publicsection" | "protectedsection" => Flag(Directive::Access { is_private: false }),
        "hideinitializer" => Flag(Directive::Initializer { is_shown: false }),
        "showinitializer" => Flag(Directive::Initializer { is_shown: true }),

        "cond" => Cond,
        "endcond" => EndCond,
        "if" => If { is_negated: false },
        "ifnot" => If { is_negated: true },
        "elseif" => ElseIf,
        "else" => Else,
        "endif" => EndIf,
        "internal" => Internal,
        "endinternal" => EndInternal,
        "noop" | "addindex" | "raisewarning" | "latexinclude" | "maninclude" | "rtfinclude"
        | "xmlinclude" | "docbookinclude" => HiddenLine,

        "tableofcontents" | "nosubgrouping" | "public" | "callgraph" | "callergraph"
        | "hidecallgraph" | "hidecallergraph" | "showrefs" | "hiderefs" | "showrefby"
        | "hiderefby" => Ignored,
        _ => return None,
    })
}

/// Whether Doxygen has a command of this name, even one that is only text here. `dir`, `example`,
/// `image` and `include` are left out, since they more often name folders.
pub(super) fn is_doxygens(name: &str) -> bool {
    const OTHERS: &str = "category cite concept copybrief copydetails copydoc diafile dontinclude \
        dotfile emoji endhtmlonly endlink extends headerfile htmlinclude htmlonly idlexcept \
        implements includedoc includelineno interface memberof mscfile overload package property \
        protected protocol pure qualifier related relatedalso relates relatesalso snippet \
        snippetdoc snippetlineno static verbinclude";
    lookup(name).is_some() || OTHERS.split(' ').any(|other| other == name)
}
