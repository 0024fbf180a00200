//! Expands macros as the preprocessor does, but gives up at a limit.
//!
//! Thirty macros that each use the last one twice would take clang hours, and it cannot be stopped. So
//! each macro is expanded here before clang is asked for its value. The same expansion tells which
//! function or type a name stands for.

use crate::clang::{Cursor, Unit};
use clang_sys::CXCursor_MacroDefinition;
use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The limit on an expansion, and on that of each argument in it. Each macro that is replaced counts too.
pub(crate) const MOST_TOKENS: usize = 4000;
/// A limit on all the tokens that are copied on the way, of which the result may keep none.
const MOST_STEPS: usize = 50 * MOST_TOKENS;

/// What a name becomes in a program that has included the headers.
#[derive(PartialEq)]
pub enum Meaning {
    Itself,
    /// Another name, be it in brackets.
    Name(String),
    Other,
}

struct Definition {
    /// Nothing for a macro without brackets. `...` is the last, under the name that the body uses.
    params: Option<Vec<Rc<str>>>,
    is_variadic: bool,
    body: Vec<Rc<str>>,
}

/// The last definition of every macro of a unit, those of the system's headers too.
pub struct Macros<'unit> {
    definitions: HashMap<String, (Cursor<'unit>, OnceCell<Definition>)>,
    /// Those that a header undefines again, which a program does not see.
    undefined: HashSet<String>,
    /// Those found to be past the limit, so that a macro which uses one fails at once.
    too_long: RefCell<HashSet<String>>,
}

impl<'unit> Macros<'unit> {
    pub fn of(unit: &'unit Unit) -> Self {
        let cursors = unit.top_level().iter().copied();
        let cursors = cursors.filter(|cursor| cursor.kind() == CXCursor_MacroDefinition);
        Self {
            definitions: cursors
                .map(|cursor| (cursor.name(), (cursor, OnceCell::new())))
                .collect(),
            undefined: HashSet::new(),
            too_long: RefCell::default(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.definitions.contains_key(name) && !self.undefined.contains(name)
    }

    /// libclang's tree has no node for an `#undef`.
    pub(crate) fn undefine(&mut self, name: &str) {
        self.undefined.insert(name.to_owned());
    }

    pub(crate) fn is_too_long(&self, name: &str) -> bool {
        let is_too_long = self.expand(&[name]).is_none();
        self.too_long
            .borrow_mut()
            .extend(is_too_long.then(|| name.to_owned()));
        is_too_long
    }

    pub fn meaning(&self, name: &str) -> Meaning {
        match self.expand(&[name]).as_deref().map(without_brackets) {
            Some([only]) if **only == *name => Meaning::Itself,
            Some([only])
                if only.starts_with(|first: char| first.is_alphabetic() || first == '_') =>
            {
                Meaning::Name(only.to_string())
            }
            _ => Meaning::Other,
        }
    }

    /// The function that gets the arguments of a call of `name`, if a macro passes them on as they are.
    pub fn forwards_to(&self, name: &str, arity: usize) -> Option<String> {
        self.has(name).then_some(())?;
        let arguments: Vec<_> = (0..arity).map(|index| index.to_string()).collect();
        let arguments = arguments.join(" , ");
        let call = format!("{name} ( {arguments} )");
        let expanded = self.expand(&call.split_whitespace().collect::<Vec<_>>())?;
        let mut words = expanded
            .iter()
            .map(|word| &**word)
            .filter(|word| !["(", ")"].contains(word));
        let function = words.next()?;
        words
            .eq(arguments.split_whitespace())
            .then(|| function.to_owned())
    }

    /// Nothing if the expansion is past the limit.
    fn expand(&self, words: &[&str]) -> Option<Vec<Rc<str>>> {
        self.expand_without(&self.undefined, words)
    }

    /// The same for a header's own text, which may use a macro and undefine it afterwards.
    pub fn expand_with_undefined(&self, words: &[&str]) -> Option<Vec<Rc<str>>> {
        self.expand_without(&HashSet::new(), words)
    }

    fn expand_without(&self, undefined: &HashSet<String>, words: &[&str]) -> Option<Vec<Rc<str>>> {
        let mut expansion = Expansion {
            macros: self,
            undefined,
            active: HashSet::new(),
            steps: 0,
        };
        let tokens = expansion.run(words.iter().map(|word| Token::new(*word)).collect())?;
        Some(tokens.into_iter().map(|token| token.text).collect())
    }

    fn definition(&self, name: &str) -> Option<&Definition> {
        let (cursor, definition) = self.definitions.get(name)?;
        Some(definition.get_or_init(|| Definition::of(*cursor)))
    }
}

fn without_brackets(mut words: &[Rc<str>]) -> &[Rc<str>] {
    while let [first, inside @ .., last] = words
        && (&**first, &**last) == ("(", ")")
    {
        words = inside;
    }
    words
}

impl Definition {
    fn of(cursor: Cursor<'_>) -> Self {
        let mut words = cursor.tokens().into_iter().skip(1).map(Rc::<str>::from);
        let (mut params, mut is_variadic) = (None, false);
        if cursor.is_function_like_macro() {
            let list: Vec<_> = words
                .by_ref()
                .take_while(|word| &**word != ")")
                .skip(1)
                .collect();
            is_variadic = list.last().is_some_and(|last| &**last == "...");
            let names = list.split(|word| &**word == ",").filter_map(<[_]>::first);
            let named = |name: &Rc<str>| {
                if &**name == "..." {
                    "__VA_ARGS__".into()
                } else {
                    name.clone()
                }
            };
            params = Some(names.map(named).collect());
        }
        Self {
            params,
            is_variadic,
            body: words.collect(),
        }
    }
}

#[derive(Clone)]
struct Token {
    text: Rc<str>,
    /// A macro's name that was met inside that macro is never replaced.
    is_final: bool,
}

impl Token {
    fn new(text: impl Into<Rc<str>>) -> Self {
        Self {
            text: text.into(),
            is_final: false,
        }
    }
}

/// What is still to be read, the next one last.
enum Pending {
    Token(Token),
    /// The end of what a macro was replaced with.
    End(Rc<str>),
}

struct Expansion<'a, 'unit> {
    macros: &'a Macros<'unit>,
    /// The macros that are taken as plain names.
    undefined: &'a HashSet<String>,
    /// The macros whose replacements are being read.
    active: HashSet<Rc<str>>,
    steps: usize,
}

impl Expansion<'_, '_> {
    fn run(&mut self, input: Vec<Token>) -> Option<Vec<Token>> {
        let mut pending: Vec<_> = input.into_iter().rev().map(Pending::Token).collect();
        let (mut output, mut replaced) = (Vec::new(), 0);
        while let Some(token) = self.next(&mut pending) {
            let name = token.text.clone();
            let definition = self
                .macros
                .definition(&name)
                .filter(|_| !token.is_final && !self.undefined.contains(&*name));
            match definition
                .filter(|definition| definition.params.is_none() || opens_call(&pending))
            {
                None => output.push(token),
                Some(_) if self.macros.too_long.borrow().contains(&*name) => return None,
                Some(definition) => {
                    let arguments = self.arguments(definition, &mut pending);
                    let replacement = self.substitute(definition, &arguments)?;
                    pending.push(Pending::End(name.clone()));
                    pending.extend(replacement.into_iter().rev().map(Pending::Token));
                    self.active.insert(name);
                    replaced += 1;
                }
            }
            if output.len() + replaced > MOST_TOKENS {
                return None;
            }
        }
        Some(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::End(name) => drop(self.active.remove(&name)),
                Pending::Token(mut token) => {
                    self.steps += 1;
                    token.is_final |= self.active.contains(&token.text);
                    return Some(token);
                }
            }
        }
    }

    /// Takes a call's arguments and its brackets, if the macro has parameters.
    fn arguments(
        &mut self,
        definition: &Definition,
        pending: &mut Vec<Pending>,
    ) -> Vec<Vec<Token>> {
        let Some(params) = &definition.params else {
            return Vec::new();
        };
        self.next(pending);
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        while let Some(token) = self.next(pending) {
            let takes_commas = definition.is_variadic && arguments.len() + 1 >= params.len();
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !takes_commas => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
        arguments.push(current);
        arguments.resize(params.len(), Vec::new());
        arguments
    }

    fn substitute(
        &mut self,
        definition: &Definition,
        arguments: &[Vec<Token>],
    ) -> Option<Vec<Token>> {
        let body = &definition.body;
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut result: Vec<Token> = Vec::new();
        // Where the left side of a `##` starts.
        let mut operand = 0;
        for (index, word) in body.iter().enumerate().filter(|(_, word)| &***word != "##") {
            let [before, after] =
                [index.wrapping_sub(1), index + 1].map(|at| body.get(at).map_or("", |word| word));
            let param = definition
                .params
                .iter()
                .flatten()
                .position(|param| param == word);
            let mut tokens = match param {
                None => vec![Token::new(word.clone())],
                Some(param) if before == "#" => {
                    result.pop();
                    let words = arguments[param].iter().map(|token| &*token.text);
                    vec![Token::new(format!("{:?}", words.collect::<String>()))]
                }
                Some(param) if before == "##" || after == "##" => arguments[param].clone(),
                Some(param) => match &expanded[param] {
                    Some(known) => known.clone(),
                    None => expanded[param]
                        .insert(self.run(arguments[param].clone())?)
                        .clone(),
                },
            };
            if before != "##" {
                operand = result.len();
            } else if let (Some(left), [right, ..]) = (result[operand..].last_mut(), &tokens[..])
                && &*left.text != ","
            {
                *left = Token::new(format!("{}{}", left.text, right.text));
                self.steps += left.text.len();
                tokens.remove(0);
            }
            // Pasting and quoting can double a token's length in place of their number.
            self.steps += tokens
                .iter()
                .map(|token| 1 + token.text.len() / 64)
                .sum::<usize>();
            if self.steps > MOST_STEPS {
                return None;
            }
            result.append(&mut tokens);
        }
        Some(result)
    }
}

fn opens_call(pending: &[Pending]) -> bool {
    let next = pending.iter().rev().find_map(|entry| match entry {
        Pending::Token(token) => Some(&*token.text),
        Pending::End(_) => None,
    });
    next == Some("(")
}
