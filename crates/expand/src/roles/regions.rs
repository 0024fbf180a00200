//! Boxes: `pitched` in linear memory, and `origin` in an image.

use crate::args::Args;
use crate::plan::{Phase, Plan, Rank};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Ident, Result, Type};

/// The size of a box, from `region = …` in three dimensions or `plane = …` in two.
struct Region {
    name: Ident,
    is_flat: bool,
}

impl Region {
    fn of(args: &mut Args) -> Result<Self> {
        let plane = args.get("plane")?;
        Ok(Self {
            is_flat: plane.is_some(),
            name: plane.map_or_else(|| args.require("region"), Ok)?,
        })
    }

    fn ty(&self) -> TokenStream {
        if self.is_flat {
            quote!([usize; 2])
        } else {
            quote!([usize; 3])
        }
    }

    /// An input of this many dimensions in three, with `third` for the one that it may lack.
    fn deepen(&self, name: &Ident, third: TokenStream) -> TokenStream {
        if self.is_flat {
            quote!([#name[0], #name[1], #third])
        } else {
            quote!(#name)
        }
    }

    /// The first role that names it makes it an input. C gets `value` if it has a parameter of
    /// that name.
    fn take(&self, plan: &mut Plan<'_>, value: TokenStream) -> Result<()> {
        let (name, ty) = (&self.name, self.ty());
        if plan.regions.contains(name) {
            return Ok(());
        }
        plan.regions.push(name.clone());
        plan.input(Rank::Region, quote!(#name: #ty));
        self.give(plan, name, value)
    }

    fn give(&self, plan: &mut Plan<'_>, name: &Ident, value: TokenStream) -> Result<()> {
        match (plan.has_param(name), self.is_flat) {
            (true, true) => Err(Error::new(
                name.span(),
                "with `plane`, this names no parameter",
            )),
            (true, false) => plan.claim(name, value),
            (false, _) => Ok(()),
        }
    }
}

/// Takes the corner of a box in the image `name`, which checks it.
pub(super) fn corner(
    plan: &mut Plan<'_>,
    args: &mut Args,
    (name, rank): (&Ident, Rank),
    origin: &Ident,
) -> Result<()> {
    let (label, region) = (name.to_string(), Region::of(args)?);
    let (size, ty) = (&region.name, region.ty());
    plan.input(rank, quote!(#origin: #ty));
    region.give(plan, origin, quote!(#origin.as_ptr()))?;
    region.take(plan, quote!(#size.as_ptr()))?;
    let (origin, size) = (
        region.deepen(origin, quote!(0)),
        region.deepen(size, quote!(1)),
    );
    plan.step(
        Phase::Admit,
        quote!(CALL.ok(#name.check_box(#label, #origin, #size))?;),
    );
    Ok(())
}

/// Takes a `Layout` for a box in `bytes` of linear memory. If C has no parameter for the box's
/// corner, returns its offset in bytes.
pub(super) fn pitched(
    plan: &mut Plan<'_>,
    mut args: Args,
    (name, rank): (&Ident, Rank),
    element: &Type,
    bytes: TokenStream,
) -> Result<Option<TokenStream>> {
    let (runtime, label) = (plan.runtime, name.to_string());
    let (layout, region) = (plan.derived(name, "layout")?, Region::of(&mut args)?);
    let size = region.deepen(&region.name, quote!(1));
    plan.input(rank, quote!(#layout: #runtime::Layout));
    let like = args.get::<Ident>("like")?;
    let checked = match &like {
        // The other operand knows its pixels, and has the region as its own.
        Some(other) => quote!(#other.pitched(#label, #layout, #size, #bytes)),
        None => {
            region.take(plan, quote!(#layout.region.as_ptr()))?;
            quote!(#runtime::pitched(#label, #layout, #size, size_of::<#element>(), #bytes))
        }
    };
    plan.step(Phase::Check, quote!(let #layout = CALL.ok(#checked)?;));
    if like.is_none() {
        let first = plan.boxes.entry(region.name.clone());
        let (first, theirs) = first.or_insert((layout.clone(), element.clone())).clone();
        // Unless C is told this box's own width in bytes, it uses the first one's.
        if theirs != *element && args.clone().get::<Ident>("width")?.is_none() {
            let same = quote!(#runtime::same_length(#label, #layout.region[0], #first.region[0]));
            plan.step(Phase::Check, quote!(CALL.ok(#same)?;));
        }
    }
    for (key, value) in [
        ("row", quote!(#layout.row)),
        ("slice", quote!(#layout.slice)),
        ("width", quote!(#layout.region[0])),
        ("height", quote!(#layout.region[1])),
    ] {
        if let Some(param) = args.get(key)? {
            plan.claim(&param, value)?;
        }
    }
    let origin = args.get::<Ident>("origin")?;
    args.finish()?;
    match origin {
        Some(origin) => plan
            .claim(&origin, quote!(#layout.origin.as_ptr()))
            .map(|()| None),
        None => Ok(Some(quote!(#layout.start))),
    }
}
