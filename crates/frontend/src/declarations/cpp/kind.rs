//! Which of the model's kinds stands for each of libclang's. A template has the kind of what it makes.

use crate::clang::Cursor;
use bindery_model::Kind;
use clang_sys::*;

pub(super) fn kind_of(cursor: Cursor<'_>) -> Option<Kind> {
    let kind = match cursor.kind() {
        CXCursor_ClassTemplate | CXCursor_ClassTemplatePartialSpecialization => {
            cursor.templated_kind()
        }
        other => other,
    };
    Some(match kind {
        CXCursor_Namespace => Kind::Namespace,
        CXCursor_ClassDecl => Kind::Class,
        CXCursor_StructDecl => Kind::Struct,
        CXCursor_UnionDecl => Kind::Union,
        CXCursor_EnumDecl => Kind::Enum,
        CXCursor_EnumConstantDecl => Kind::Enumerator,
        CXCursor_FieldDecl => Kind::Field,
        // libclang has no kind for a variable template, and the model none for a concept.
        CXCursor_VarDecl | CXCursor_UnexposedDecl | CXCursor_ConceptDecl => Kind::Variable,
        CXCursor_TypedefDecl | CXCursor_TypeAliasDecl | CXCursor_TypeAliasTemplateDecl => {
            Kind::Typedef
        }
        CXCursor_FunctionDecl
        | CXCursor_FunctionTemplate
        | CXCursor_CXXMethod
        | CXCursor_Constructor
        | CXCursor_Destructor
        | CXCursor_ConversionFunction => Kind::Function,
        CXCursor_FriendDecl => Kind::Friend,
        CXCursor_MacroDefinition => Kind::Macro,
        _ => return None,
    })
}
