//! Mends bindgen's accessors of bit-fields: they lose the sign, and in a union they are safe although
//! they may read bytes that were never written.

use super::bindings::type_name;
use quote::ToTokens;
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;
use syn::visit_mut::{self, VisitMut};
use syn::{ImplItem, Item};

/// `c_char` has a sign on some targets only, and the shifts below are right on both kinds.
const SIGNED: &str = "c_char c_schar c_short c_int c_long c_longlong i8 i16 i32 i64 isize";

pub(super) fn mend(items: &mut [Item]) {
    let (mut stands_for, mut unions) = (HashMap::new(), HashSet::new());
    for item in &*items {
        match item {
            Item::Type(it) => drop(stands_for.insert(it.ident.to_string(), (*it.ty).clone())),
            Item::Struct(it) if matches!(it.fields, syn::Fields::Unnamed(_)) => {
                stands_for.extend(
                    it.fields
                        .iter()
                        .map(|field| (it.ident.to_string(), field.ty.clone())),
                );
            }
            // A typedef of an enum: `use self::a as b`.
            Item::Use(it) => {
                let words: Vec<_> = it.tree.to_token_stream().into_iter().collect();
                if let [.., target, _, alias] = &words[..] {
                    stands_for.insert(alias.to_string(), syn::parse_quote!(#target));
                }
            }
            Item::Union(it) => drop(unions.insert(it.ident.to_string())),
            _ => {}
        }
    }
    for item in items {
        let Item::Impl(block @ syn::ItemImpl { trait_: None, .. }) = item else {
            continue;
        };
        let is_union = type_name(&block.self_ty).is_some_and(|it| unions.contains(&it));
        for item in &mut block.items {
            let ImplItem::Fn(method) = item else { continue };
            if is_union && method.sig.receiver().is_some() {
                method.sig.safety = syn::Safety::Unsafe(Default::default());
            }
            if let syn::ReturnType::Type(_, result) = &method.sig.output {
                let chain =
                    std::iter::successors(Some(&**result), |it| stands_for.get(&type_name(it)?));
                let is_signed = |it: &&syn::Type| {
                    type_name(it).is_some_and(|name| SIGNED.split(' ').any(|it| it == name))
                };
                if let Some(integer) = chain.take(stands_for.len() + 1).find(is_signed) {
                    ExtendSign(integer).visit_block_mut(&mut method.block);
                }
            }
        }
    }
}

/// Holds the integer type of the field that a getter reads.
struct ExtendSign<'a>(&'a syn::Type);

impl VisitMut for ExtendSign<'_> {
    fn visit_expr_cast_mut(&mut self, cast: &mut syn::ExprCast) {
        static WIDTH: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"get.*\d+usize , (\d+)u8").expect("the pattern is valid"));
        let (bits, integer) = (&cast.expr, self.0);
        let text = bits.to_token_stream().to_string();
        match WIDTH
            .captures(&text)
            .and_then(|it| it[1].parse::<u32>().ok())
        {
            Some(width) => {
                let spare = quote::quote!((#integer::BITS - #width));
                *cast.expr = syn::parse_quote!(((#bits as #integer) << #spare >> #spare));
            }
            None => visit_mut::visit_expr_cast_mut(self, cast),
        }
    }
}
