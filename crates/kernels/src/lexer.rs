//! Splits C or C++ into the tokens that a signature is made of. Any text is accepted.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name, a keyword or a number.
    Word,
    /// One character, or `::`.
    Mark,
    /// A string or a character, whose text does not matter.
    Literal,
    /// A whole line for the preprocessor, with its tokens after the `#`.
    Directive(Vec<Token>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) text: String,
    pub(crate) line: usize,
}

impl Token {
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(crate) fn is_name(&self) -> bool {
        self.kind == Kind::Word && !self.text.starts_with(|it: char| it.is_ascii_digit())
    }
}

/// Each character with its line, after continued lines are joined.
struct Characters {
    all: Vec<(char, usize)>,
    at: usize,
}

impl Characters {
    fn of(source: &str) -> Self {
        let mut all = Vec::new();
        // The compilers end a line at a bare `\r` too.
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        for (line, text) in (1..).zip(source.lines()) {
            let continued = text.trim_end_matches([' ', '\t']).strip_suffix('\\');
            let characters = continued
                .unwrap_or(text)
                .chars()
                .chain(continued.is_none().then_some('\n'));
            all.extend(characters.map(|it| (it, line)));
        }
        Self { all, at: 0 }
    }

    fn peek(&self) -> Option<char> {
        self.all.get(self.at).map(|it| it.0)
    }

    fn eat(&mut self, text: &str) -> bool {
        let mut ahead = self.all[self.at..].iter();
        let found = text
            .chars()
            .all(|wanted| ahead.next().is_some_and(|it| it.0 == wanted));
        self.at += if found { text.chars().count() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let ahead = self.all[self.at..].iter().map(|it| it.0);
        let taken: String = ahead.take_while(|it| wanted(*it)).collect();
        self.at += taken.chars().count();
        taken
    }

    fn skip_past(&mut self, end: &str) {
        while self.peek().is_some() && !self.eat(end) {
            self.at += 1;
        }
    }

    /// An apostrophe in `#error` or in dead code has no partner, so the line's end closes it too.
    fn skip_quoted(&mut self, quote: char) {
        while let Some(next) = self.peek().filter(|it| *it != '\n') {
            self.at += 1;
            if next == quote {
                return;
            }
            self.at += usize::from(next == '\\' && self.peek().is_some_and(|it| it != '\n'));
        }
    }

    /// The next token on this line, or with `any_line` anywhere.
    fn token(&mut self, any_line: bool) -> Option<Token> {
        loop {
            self.take_while(|it| it.is_whitespace() && (any_line || it != '\n'));
            if self.eat("//") {
                self.take_while(|it| it != '\n');
            } else if self.eat("/*") {
                self.skip_past("*/");
            } else {
                break;
            }
        }
        let &(first, line) = self.all.get(self.at).filter(|it| it.0 != '\n')?;
        let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
        // In a number, an apostrophe separates digits.
        let word = self.take_while(|it| is_word(it) || first.is_ascii_digit() && it == '\'');
        let (kind, text) =
            if ["R", "LR", "uR", "UR", "u8R"].contains(&word.as_str()) && self.eat("\"") {
                let fence = self.take_while(|it| it != '(' && it != '\n');
                self.skip_past(&format!("){fence}\""));
                (Kind::Literal, String::new())
            } else if !word.is_empty() {
                (Kind::Word, word)
            } else if self.eat("::") {
                (Kind::Mark, "::".into())
            } else {
                self.at += 1;
                match first {
                    '"' | '\'' => {
                        self.skip_quoted(first);
                        (Kind::Literal, String::new())
                    }
                    '#' if any_line => {
                        let rest = std::iter::from_fn(|| self.token(false));
                        (Kind::Directive(rest.collect()), "#".into())
                    }
                    _ => (Kind::Mark, first.into()),
                }
            };
        Some(Token { kind, text, line })
    }
}

/// The tokens, without those that `#if 0` or the other side of `#if 1` turns off.
pub(crate) fn tokens(source: &str) -> Vec<Token> {
    /// Whether the present branch is off, and whether an earlier or the present one is surely on.
    struct Condition(bool, bool);
    let mut characters = Characters::of(source);
    let (mut tokens, mut conditions) = (Vec::new(), Vec::<Condition>::new());
    while let Some(token) = characters.token(true) {
        let was_off = conditions.iter().any(|it| it.0);
        if let Kind::Directive(rest) = &token.kind {
            let words: Vec<_> = rest.iter().map(|it| it.text.as_str()).collect();
            let (is_never, is_always) = (
                words.get(1..) == Some(&["0"]),
                words.get(1..) == Some(&["1"]),
            );
            match (
                words.first().copied().unwrap_or_default(),
                conditions.last_mut(),
            ) {
                ("if" | "ifdef" | "ifndef", _) => conditions.push(Condition(is_never, is_always)),
                ("else" | "elif" | "elifdef" | "elifndef", Some(last)) => {
                    *last = Condition(last.1 || is_never, last.1 || is_always);
                }
                ("endif", _) => drop(conditions.pop()),
                _ if was_off => continue,
                _ => {}
            }
        } else if was_off {
            continue;
        }
        tokens.push(token);
    }
    tokens
}

/// The index after the group that opens at `start`, or the length if it never closes.
pub(crate) fn after_group(tokens: &[Token], start: usize) -> usize {
    let (open, close) = match tokens[start].text.as_str() {
        "(" => ("(", ")"),
        "[" => ("[", "]"),
        "<" => ("<", ">"),
        "{" => ("{", "}"),
        _ => return start + 1,
    };
    let (mut depth, mut parentheses) = (0_usize, 0_usize);
    for (index, token) in tokens.iter().enumerate().skip(start) {
        match token.text.as_str() {
            // Inside parentheses, an angle bracket compares.
            "(" if open == "<" => parentheses += 1,
            ")" if open == "<" => parentheses = parentheses.saturating_sub(1),
            text if text == open && parentheses == 0 => depth += 1,
            text if text == close && parentheses == 0 => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return index + 1;
        }
    }
    tokens.len()
}

/// The parts between the commas that are outside all brackets, each without its `= default`.
pub(crate) fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut items, mut start, mut end, mut at) = (Vec::new(), 0, None, 0);
    while let Some(token) = tokens.get(at) {
        if token.is(",") {
            items.push(&tokens[start..end.take().unwrap_or(at)]);
            start = at + 1;
        } else if token.is("=") {
            end = end.or(Some(at));
        }
        let next = after_group(tokens, at);
        // In a default value, `<` may compare or shift. It then never closes, or only in a later one.
        let compares = token.is("<")
            && end.is_some()
            && (!tokens[next - 1].is(">") || tokens[at..next].iter().any(|it| it.is("=")));
        at = if compares { at + 1 } else { next };
    }
    items.extend((!tokens.is_empty()).then(|| &tokens[start..end.unwrap_or(at)]));
    items
}
