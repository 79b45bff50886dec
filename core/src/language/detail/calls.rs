//! Where a name is used, what it is called with, and what a function takes.

use crate::language::syntax::{Group, Node, Span};

const BINDING_WORDS: &[&str] = &[
    "let",
    "const",
    "var",
    "def",
    "func",
    "fn",
    "function",
    "class",
    "type",
    "struct",
    "enum",
    "interface",
    "as",
    "for",
    "mut",
    "lambda",
];
/// What stands before a parameter or an argument that is any number of them.
const SPREADS: &[&str] = &["*", "...", "…"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Use {
    pub name: Box<str>,
    pub line: u32,
    /// The word before its `.` or `::`. Empty where an expression stands there.
    pub qualifier: Option<Box<str>>,
    /// It gives the name a meaning of its own, as a variable, a parameter or a key does.
    pub binds: bool,
    /// Where it is called, and its arguments can be counted.
    pub call: Option<Call>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub arguments: usize,
    keywords: Vec<Box<str>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Signature {
    /// The first word of each parameter.
    names: Vec<Box<str>>,
    required: usize,
    takes_any_more: bool,
    /// Its first parameter, which is left out here, is the object that it is called on.
    pub has_receiver: bool,
}

impl Use {
    pub(super) fn at(word: Node<'_>) -> Self {
        let (previous, next) = (word.previous(), word.next());
        let qualifier = (word.is_member() || previous.is("::")).then(|| previous.previous());
        let is_parameter =
            word.parent().opens(Group::Round) && is_parameter_list(word.parent()) && !word.is_capitalised();
        let is_assigned = next.is_any(&["=", ":="]) || next.is(":") && !next.is_opener() && !previous.is("?");
        Self {
            name: word.text().into(),
            line: word.line(),
            qualifier: qualifier.map(|node| if node.is_word() { node.text().into() } else { "".into() }),
            binds: qualifier.is_none() && (previous.is_any(BINDING_WORDS) || is_assigned || is_parameter),
            call: Call::in_brackets(next),
        }
    }
}

fn is_parameter_list(bracket: Node<'_>) -> bool {
    let before = [bracket.previous(), bracket.previous().previous()];
    bracket.after().is("=>") || before.iter().any(|word| word.is_any(&["def", "func", "fn", "function"]))
}

impl Call {
    fn in_brackets(bracket: Node<'_>) -> Option<Self> {
        // These bring commas of their own, or an unknown number of arguments.
        let is_uncountable = |node: Node<'_>| node.is_any(&["<", "|", "lambda", "...", "…", "for"]);
        let is_spread = |argument: Span<'_>| argument.first.is_any(SPREADS);
        if !bracket.opens(Group::Round)
            || bracket.inside().siblings().any(is_uncountable)
            || bracket.arguments().any(is_spread)
        {
            return None;
        }
        let named = bracket.arguments().filter(|part| part.first.is_word() && part.first.next().is_any(&["=", ":"]));
        Some(Self {
            arguments: bracket.arguments().count(),
            keywords: named.map(|part| part.first.text().into()).collect(),
        })
    }
}

impl Signature {
    /// Reads the parameters in a round bracket. `is_optional` knows of those that need no default to be left out.
    pub(super) fn in_brackets(bracket: Node<'_>, is_optional: impl Fn(Node<'_>) -> bool) -> Option<Self> {
        let mut signature = Self::default();
        for parameter in parameters(Some(bracket).filter(|bracket| bracket.opens(Group::Round))?) {
            let has = |marks: &[&str]| parameter.siblings().any(|node| node.is_any(marks));
            let first = parameter.first;
            if parameter
                .siblings()
                .take(4)
                .any(|word| word.is_any(&["self", "cls", "this"]) && !word.previous().is("="))
            {
                signature.has_receiver = true;
            } else if parameter.len() == 1 && first.is_any(&["*", "/"]) || first.is("&") {
                continue;
            } else if first.is("*") || has(&["..."]) {
                signature.takes_any_more = true;
            } else {
                signature.names.push(first.text().into());
                signature.required += usize::from(!(has(&["="]) || first.next().is("?") || is_optional(first)));
            }
        }
        Some(signature)
    }

    pub fn accepts(&self, call: &Call) -> bool {
        let takes_all =
            call.arguments <= self.names.len() && call.keywords.iter().all(|name| self.names.contains(name));
        call.arguments >= self.required && (self.takes_any_more || takes_all)
    }
}

/// The parts between commas, with `Map<K, V>` kept whole.
fn parameters(bracket: Node<'_>) -> impl Iterator<Item = Span<'_>> {
    let (mut depth, mut first) = (0, bracket.next());
    let commas = bracket.inside().siblings().filter(move |node| {
        depth += i32::from(node.is("<")) - i32::from(node.is_any(&[">", ">="]));
        depth <= 0 && node.is(",")
    });
    let parts =
        commas.chain([bracket.partner()]).map(move |end| Span::new(std::mem::replace(&mut first, end.next()), end));
    parts.filter(|part| !part.is_empty())
}
