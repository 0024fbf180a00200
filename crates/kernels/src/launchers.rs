//! Joins what the file says with what the user states, or says what is left to state.

use crate::lexer::Token;
use crate::parameter::{Parameter, spell};
use crate::reader::{File, Kernel};
use crate::statements::{StatedFunction, Statements, c_path};
use crate::{Language, built_in, hip, opencl};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::collections::HashSet;
use syn::spanned::Spanned;
use syn::{Error, GenericArgument, Ident, PathArguments, Result, Type};

/// The longest tuple that a launch takes.
const MOST_ARGUMENTS: usize = 24;
/// The program type's own methods.
const RESERVED: [&str; 5] = ["build", "compile", "module", "program", "SOURCE"];

pub(crate) struct Launcher {
    pub(crate) name: Ident,
    /// What the device's compiler calls the kernel.
    pub(crate) expression: String,
    /// Absent if only the user knows of it.
    pub(crate) line: Option<usize>,
    pub(crate) arguments: Vec<Argument>,
}

pub(crate) struct Argument {
    pub(crate) name: Ident,
    pub(crate) rust: Type,
    /// Absent if the user stated the whole signature.
    pub(crate) read: Option<Parameter>,
    /// The Rust type that the user stated for its element.
    pub(crate) stated: Option<Type>,
    /// In a whole signature that the user stated, the type that the kernel plainly has here.
    pub(crate) declared: Option<String>,
}

/// A C name in Rust.
fn identifier(name: &str, is_taken: impl Fn(&str) -> bool) -> Ident {
    let fits = |letter: char| syn::parse_str::<Ident>(&format!("a{letter}a")).is_ok();
    let mut name: String = name
        .chars()
        .map(|letter| if fits(letter) { letter } else { '_' })
        .collect();
    loop {
        // `gen` is a keyword from the 2024 edition on.
        let plain = syn::parse_str(&name).ok().filter(|_| name != "gen");
        match plain.or_else(|| syn::parse_str(&format!("r#{name}")).ok()) {
            Some(ident) if !is_taken(&name) => return ident,
            None if syn::parse_str::<Ident>(&format!("{name}_")).is_err() => name.insert(0, '_'),
            _ => name.push('_'),
        }
    }
}

struct Resolver<'a> {
    language: Language,
    file: &'a File,
    statements: &'a Statements,
    used_types: HashSet<&'a str>,
    errors: Vec<Error>,
}

pub(crate) fn resolve(
    language: Language,
    file: &File,
    statements: &Statements,
) -> Result<Vec<Launcher>> {
    let mut resolver = Resolver {
        language,
        file,
        statements,
        used_types: HashSet::new(),
        errors: Vec::new(),
    };
    let mut launchers: Vec<_> = statements
        .functions
        .iter()
        .filter_map(|function| resolver.stated(function))
        .collect();
    let stated = statements.functions.iter().map(|function| &function.kernel);
    let mut done: HashSet<_> = stated.chain(&statements.skipped).map(c_path).collect();
    resolver.explain_the_unread(&done);
    for kernel in file
        .kernels
        .iter()
        .filter(|kernel| done.insert(kernel.path.clone()))
    {
        let name = identifier(&kernel.name, |name| RESERVED.contains(&name));
        if launchers.iter().any(|launcher| launcher.name == name) {
            resolver.refuse(
                kernel.line,
                format!(
                    "two kernels are called `{name}`. Name one: `fn other_name = {};`",
                    kernel.path
                ),
            );
        }
        launchers.extend(resolver.read(name, kernel, kernel.path.clone(), &[]));
    }
    resolver.finish(&launchers).map(|()| launchers)
}

impl<'a> Resolver<'a> {
    fn refuse(&mut self, line: usize, message: String) {
        let file = &self.statements.file;
        self.errors.push(Error::new(
            file.span(),
            format!("{}:{line}: {message}", file.value()),
        ));
    }

    fn refuse_at(&mut self, span: Span, message: String) {
        self.errors.push(Error::new(span, message));
    }

    /// The kernels that macros make, and the statements about kernels that are not there.
    fn explain_the_unread(&mut self, stated: &HashSet<String>) {
        let is_read = |path: &str| self.file.kernels.iter().any(|kernel| kernel.path == path);
        let knows_more = stated.iter().any(|path| !is_read(path));
        if let Some((name, line)) = self.file.hidden.first().filter(|_| !knows_more) {
            self.refuse(*line, format!(
                "a kernel here depends on the macro `{name}`. State its name and its Rust types: `fn name(x: &Buffer<f32>, …);`"
            ));
        }
        for skipped in self
            .statements
            .skipped
            .iter()
            .filter(|path| !is_read(&c_path(path)))
        {
            if self.file.hidden.is_empty() {
                self.no_such_kernel(skipped);
            }
        }
    }

    fn no_such_kernel(&mut self, path: &syn::Path) {
        let file = self.statements.file.value();
        self.refuse_at(
            path.span(),
            format!("{file} plainly defines no kernel `{}`", c_path(path)),
        );
    }

    fn finish(mut self, launchers: &[Launcher]) -> Result<()> {
        for launcher in launchers
            .iter()
            .filter(|launcher| launcher.arguments.len() > MOST_ARGUMENTS)
        {
            let message = format!(
                "`{}` has more than {MOST_ARGUMENTS} parameters. Gather some in a struct",
                launcher.name
            );
            match launcher.line {
                Some(line) => self.refuse(line, message),
                None => self.refuse_at(launcher.name.span(), message),
            }
        }
        let file = &self.statements.file;
        if self.errors.is_empty() && launchers.is_empty() {
            self.refuse_at(file.span(), format!(
                "{} plainly defines no kernel. If a macro or an included file does, state it: `fn name(x: &Buffer<f32>, …);`", file.value()
            ));
        }
        if self.errors.is_empty() {
            for unused in self
                .statements
                .types
                .iter()
                .filter(|stated| !self.used_types.contains(stated.name.as_str()))
            {
                self.errors.push(Error::new(
                    unused.span,
                    format!("no parameter that was read has the type `{}`", unused.name),
                ));
            }
        }
        let all = self.errors.into_iter().reduce(|mut all, error| {
            all.combine(error);
            all
        });
        all.map_or(Ok(()), Err)
    }

    fn stated(&mut self, function: &StatedFunction) -> Option<Launcher> {
        let (name, path) = (function.name.clone(), c_path(&function.kernel));
        if RESERVED.iter().any(|reserved| name == reserved) {
            self.refuse_at(
                name.span(),
                format!("the program has its own `{name}`. Write `fn other_name = {path};`"),
            );
        }
        let mut arguments = Vec::new();
        if let PathArguments::AngleBracketed(list) = &function.kernel.segments.last()?.arguments {
            for argument in &list.args {
                arguments.push(self.template_argument(argument)?);
            }
        }
        let spelled: Vec<_> = arguments.iter().map(|(text, _)| text.as_str()).collect();
        let is_instance = !function.kernel.segments.last()?.arguments.is_none();
        let expression = if is_instance {
            format!("{path}<{}>", spelled.join(", "))
        } else {
            path.clone()
        };
        let kernel = self.file.kernels.iter().find(|kernel| kernel.path == path);
        let Some(parameters) = &function.parameters else {
            if kernel.is_none() {
                self.no_such_kernel(&function.kernel);
            }
            return self.read(name, kernel?, expression, &arguments);
        };
        if let Some(count) = self
            .plain_count(&path)
            .filter(|count| *count != parameters.len())
        {
            let message = format!(
                "`{path}` has {count} parameters, and this has {}",
                parameters.len()
            );
            self.refuse_at(name.span(), message);
        }
        let declared = |index: usize| {
            let kernel = kernel.filter(|kernel| kernel.parameters.len() == parameters.len())?;
            Some(Parameter::read(self.language, &kernel.parameters[index])?.element)
        };
        let arguments = parameters.iter().cloned().enumerate();
        let arguments = arguments.map(|(index, (name, rust))| Argument {
            name,
            rust,
            read: None,
            stated: None,
            declared: declared(index),
        });
        Some(Launcher {
            name,
            expression,
            line: kernel.map(|kernel| kernel.line),
            arguments: arguments.collect(),
        })
    }

    /// The number of a kernel's parameters, if no macro and no other definition can change it.
    fn plain_count(&self, path: &str) -> Option<usize> {
        let mut kernels = self
            .file
            .kernels
            .iter()
            .filter(|kernel| kernel.path == path);
        let (kernel, None) = (kernels.next()?, kernels.next()) else {
            return None;
        };
        let is_one = |tokens: &Vec<Token>| {
            Parameter::read(self.language, tokens).is_some_and(|parameter| parameter.name.is_some())
                && tokens
                    .iter()
                    .all(|token| !self.file.macros.contains(&token.text))
        };
        let is_plain = self.file.hidden.is_empty() && kernel.parameters.iter().all(is_one);
        is_plain.then_some(kernel.parameters.len())
    }

    /// How C++ spells it, and the Rust type if it is one.
    fn template_argument(&mut self, argument: &GenericArgument) -> Option<(String, Option<Type>)> {
        let text = argument.to_token_stream().to_string();
        let spelled = match argument {
            _ if self.language == Language::OpenCl => {
                self.refuse_at(argument.span(), "OpenCL C has no templates".into());
                return None;
            }
            GenericArgument::Const(syn::Expr::Lit(_) | syn::Expr::Unary(_)) => {
                return Some((text, None));
            }
            GenericArgument::Type(ty) => {
                let stated = self
                    .statements
                    .types
                    .iter()
                    .find(|stated| stated.rust == *ty);
                let scalar = built_in::IN_HIP.iter().find(|(rust, _)| *rust == text);
                let stated = stated
                    .filter(|_| scalar.is_none())
                    .map(|stated| stated.name.as_str());
                self.used_types.extend(stated);
                scalar
                    .map(|scalar| scalar.1)
                    .or(stated)
                    .map(|spelled| (spelled.to_owned(), Some(ty.clone())))
            }
            _ => None,
        };
        if spelled.is_none() {
            self.refuse_at(
                argument.span(),
                format!("say what the kernel calls this type: `type its_name = {text};`"),
            );
        }
        spelled
    }

    fn read(
        &mut self,
        name: Ident,
        kernel: &'a Kernel,
        expression: String,
        instance: &[(String, Option<Type>)],
    ) -> Option<Launcher> {
        let path = &kernel.path;
        if kernel.template.is_some() && expression == *path {
            let short = &kernel.name;
            self.refuse(kernel.line, format!(
                "`{path}` is a template. State the Rust types of each instance, as in `fn {short}_f32 = {path}::<f32>;`, or write `skip {path};`"
            ));
            return None;
        }
        let spelled = |kernel: &Kernel| kernel.parameters.iter().map(spell).collect::<Vec<_>>();
        let twin = self
            .file
            .kernels
            .iter()
            .find(|other| other.path == *path && spelled(other) != spelled(kernel));
        if let Some(twin) = twin {
            self.refuse(
                twin.line,
                format!(
                    "`{path}` has other parameters here than in line {}. {}",
                    kernel.line,
                    state_it(kernel)
                ),
            );
            return None;
        }
        let names = kernel.template.iter().flatten();
        let instance: Vec<_> = names
            .zip(instance)
            .filter_map(|(name, (_, ty))| Some((name, ty.as_ref()?)))
            .collect();
        let mut arguments: Vec<Argument> = Vec::new();
        for (index, tokens) in kernel.parameters.iter().enumerate() {
            let mut argument = self.argument(kernel, tokens, &instance)?;
            let own = argument
                .read
                .as_ref()
                .and_then(|parameter| parameter.name.clone());
            let is_taken = |name: &str| arguments.iter().any(|other| other.name == name);
            argument.name = identifier(&own.unwrap_or(format!("argument_{index}")), is_taken);
            arguments.push(argument);
        }
        Some(Launcher {
            name,
            expression,
            line: Some(kernel.line),
            arguments,
        })
    }

    fn argument(
        &mut self,
        kernel: &Kernel,
        tokens: &[Token],
        instance: &[(&String, &Type)],
    ) -> Option<Argument> {
        let (path, line) = (
            &kernel.path,
            tokens.first().map_or(kernel.line, |first| first.line),
        );
        let parameter = Parameter::read(self.language, tokens);
        let element = parameter
            .as_ref()
            .map(|parameter| parameter.element.as_str());
        let of_instance = instance
            .iter()
            .find(|(name, _)| Some(name.as_str()) == element);
        let stated = self
            .statements
            .types
            .iter()
            .find(|stated| Some(stated.name.as_str()) == element);
        let stated = stated.filter(|_| of_instance.is_none());
        self.used_types
            .extend(stated.map(|stated| stated.name.as_str()));
        let stated = of_instance
            .map(|argument| argument.1)
            .or(stated.map(|stated| &stated.rust));

        let is_macro = |text: &str| self.file.macros.contains(text);
        // A macro with nothing beside it may be several parameters.
        let is_element = |token: &Token| Some(token.text.as_str()) == element && tokens.len() > 1;
        let culprit = tokens
            .iter()
            .find(|token| token.is("#") || is_macro(&token.text) && !is_element(token));
        let (Some(parameter), None) = (&parameter, culprit) else {
            let cause = match culprit {
                Some(token) if token.is("#") => {
                    format!("the parameters of `{path}` depend on the preprocessor")
                }
                Some(token) => format!(
                    "a parameter of `{path}` depends on the macro `{}`",
                    token.text
                ),
                None => format!(
                    "`{}` in `{path}` is not a plain value or pointer, or depends on a macro",
                    spell(tokens)
                ),
            };
            self.refuse(
                culprit.map_or(line, |token| token.line),
                format!("{cause}. {}", state_it(kernel)),
            );
            return None;
        };
        let name = &parameter.element;
        let twin = || {
            built_in::twin(self.language, name, parameter.is_pointer).filter(|_| !is_macro(name))
        };
        let element: Option<TokenStream> = stated.map(|rust| quote!(#rust)).or_else(twin);
        let rust = match self.language {
            Language::OpenCl => opencl::rust_type(&self.statements.krate, parameter, element),
            Language::Hip => hip::rust_type(&self.statements.krate, parameter, element),
        };
        let Some(rust) = rust else {
            let what = match &parameter.tag {
                _ if is_macro(name) => "a macro".into(),
                Some(tag) if tag == "enum" => "an enum".into(),
                Some(tag) => format!("a {tag}"),
                None if name.contains('<') => "a template".into(),
                None if name.contains('*') => "a pointer".into(),
                None => "a typedef, a struct or a macro".to_owned(),
            };
            let is_word = name
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == '_');
            let key = if is_word {
                name.clone()
            } else {
                format!("{name:?}")
            };
            let message = format!(
                "`{path}` depends on `{name}`, which is {what}. State its Rust type: `type {key} = …;`"
            );
            // Once for each type is enough.
            let tail = message
                .rsplit(" State")
                .next()
                .unwrap_or_default()
                .to_owned();
            if self
                .errors
                .iter()
                .all(|error| !error.to_string().ends_with(&tail))
            {
                self.refuse(line, message);
            }
            return None;
        };
        Some(Argument {
            name: format_ident!("unnamed"),
            rust: syn::parse2(rust)
                .map_err(|error| self.errors.push(error))
                .ok()?,
            stated: stated.cloned(),
            declared: None,
            read: Parameter::read(self.language, tokens),
        })
    }
}

fn state_it(kernel: &Kernel) -> String {
    let Kernel { name, path, .. } = kernel;
    let target = if name == path {
        String::new()
    } else {
        format!(" = {path}")
    };
    format!("State its Rust types: `fn {name}(x: &Buffer<f32>, …){target};`")
}
