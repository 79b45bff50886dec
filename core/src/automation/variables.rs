//! Variables that may hold several values, as those of a matrix or a loop do.
//!
//! Every format's own syntax is first rewritten to the shell's `${name}`, so that one expansion serves them all.
//! `${a||b||=text}` stands for any value of `a` or `b`, or for the text.

use std::cell::Cell;
use std::rc::Rc;

use super::shell::{bracketed_length, is_name_byte};
use crate::collections::{Map, Set};
use crate::data::{Node, Value};

const MOST_VALUES: usize = 64;
const MOST_NESTING: usize = 12;
const MOST_EXPANDED_BYTES: usize = 4096;
const MOST_LOOKUPS: usize = 200;
/// Past this much work that no caller has taken on, every variable is unknown.
const MOST_UNTAKEN_WORK: usize = 256 << 10;
/// What a look-up costs besides the bytes of the value that it reads.
const LOOKUP_WORK: usize = 64;
/// How much of that work weighs as one byte in a caller's budget.
pub const WORK_PER_BYTE: usize = 8;

#[derive(Clone, Default)]
pub struct Variables {
    own: Map<String, Set<String>>,
    outer: Option<Rc<Variables>>,
    /// Shared with the outer scopes.
    work: Rc<Cell<usize>>,
}

/// One pass over a command, which takes the same-numbered value of each variable.
#[derive(Default)]
struct Pass {
    number: usize,
    most_values: usize,
    lookups: usize,
}

impl Variables {
    pub fn within(outer: &Rc<Self>) -> Self {
        Self { own: Map::default(), outer: Some(Rc::clone(outer)), work: Rc::clone(&outer.work) }
    }

    /// Gives `name` one more value that it may have.
    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        let values = self.own.entry(name.to_owned()).or_default();
        if values.len() < MOST_VALUES {
            values.insert(value.into());
        }
    }

    /// A list gives a value for each item, and a table a variable `name.key` for each key.
    pub fn add_node(&mut self, name: &str, node: &Node, to_shell: fn(&str) -> String) {
        match &node.value {
            Value::Null => {}
            Value::Scalar(text) => self.add(name, to_shell(text)),
            Value::List(items) => items.iter().for_each(|item| self.add_node(name, item, to_shell)),
            Value::Table(entries) => {
                for (key, inner) in entries.iter() {
                    self.add_node(
                        &if name.is_empty() { key.clone() } else { format!("{name}.{key}") },
                        inner,
                        to_shell,
                    );
                }
            }
        }
    }

    /// Sets `$@`, `$1` and so on.
    pub fn set_arguments(&mut self, arguments: &[String]) {
        for name in ["@", "*"] {
            self.add(name, arguments.join(" "));
        }
        for (index, name) in ["1", "2", "3", "4"].into_iter().enumerate() {
            self.add(name, arguments.get(index).map_or("", String::as_str));
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.holder_of(name).is_some()
    }

    /// Whether `name` has a value here, as written, that it lacks in `other`.
    pub fn adds_to(&self, other: &Self, name: &str) -> bool {
        let is_new = |value: &String| other.own.get(name).is_none_or(|known| !known.contains(value));
        self.holder_of(name).is_some_and(|holder| holder.own[name].iter().any(is_new))
    }

    /// What the expansions since the last call have cost, for the caller's budget.
    pub fn take_work(&self) -> usize {
        self.work.take()
    }

    fn has_work_left(&self) -> bool {
        self.work.get() < MOST_UNTAKEN_WORK
    }

    /// Each form that the words may take. What is not known stays as `${name}`.
    pub fn expand(&self, words: &[String]) -> Set<Vec<String>> {
        let mut forms = Set::default();
        let mut pass = Pass { most_values: 1, ..Pass::default() };
        while pass.number == 0 || pass.number < pass.most_values && self.has_work_left() {
            pass.lookups = 0;
            forms.insert(words.iter().map(|word| self.text(word, &mut pass, 0)).collect());
            pass.number += 1;
        }
        forms
    }

    pub fn expand_one(&self, word: &str) -> Vec<String> {
        self.expand(&[word.to_owned()]).into_iter().flatten().collect()
    }

    fn text(&self, text: &str, pass: &mut Pass, depth: usize) -> String {
        let mut expanded = String::new();
        let mut rest = text;
        while let Some((before, reference, after)) = next_reference(rest) {
            expanded += before;
            pass.lookups += 1;
            let has_room = depth < MOST_NESTING && pass.lookups < MOST_LOOKUPS && expanded.len() < MOST_EXPANDED_BYTES;
            match (has_room && self.has_work_left()).then(|| self.value(reference, pass, depth + 1)).flatten() {
                Some(value) => expanded += &value[..value.floor_char_boundary(MOST_EXPANDED_BYTES)],
                None => expanded += &format!("${{{reference}}}"),
            }
            rest = after;
        }
        expanded + rest
    }

    fn value(&self, reference: &str, pass: &mut Pass, depth: usize) -> Option<String> {
        let reference = reference.trim_start_matches("env:").trim_end_matches("[@]").trim_end_matches("[*]");
        let (names, default) = match reference.split_once(":-").or_else(|| reference.split_once(":=")) {
            Some((names, default)) => (names, Some(default.trim_matches(['"', '\'']))),
            None => (reference.split_once(":?").map_or(reference, |(name, _)| name), None),
        };
        let mut values: Vec<(&str, &str)> = Vec::new();
        for name in names.split("||").take(MOST_VALUES) {
            match (name.strip_prefix('='), self.holder_of(name)) {
                (Some(text), _) => values.push((name, text)),
                (None, Some(holder)) => values.extend(holder.own[name].iter().map(|value| (name, value.as_str()))),
                (None, None) => {}
            }
        }
        self.work.update(|work| work + LOOKUP_WORK + values.len());
        values.retain(|(_, value)| default.is_none() || !value.is_empty());
        values.extend(default.filter(|_| values.is_empty()).map(|default| ("", default)));
        pass.most_values = pass.most_values.max(values.len().min(MOST_VALUES));
        let (name, value) = values[pass.number.checked_rem(values.len())?];
        let value = &value[..value.floor_char_boundary(MOST_EXPANDED_BYTES)];
        self.work.update(|work| work + value.len());
        // `PATH=$PATH:bin` means the outer variable of that name.
        let outer = self.holder_of(name).and_then(|holder| holder.outer.as_deref()).filter(|_| refers_to(value, name));
        Some(outer.unwrap_or(self).text(value, pass, depth))
    }

    fn holder_of(&self, name: &str) -> Option<&Self> {
        std::iter::successors(Some(self), |scope| scope.outer.as_deref()).find(|scope| scope.own.contains_key(name))
    }
}

fn refers_to(value: &str, name: &str) -> bool {
    let mut references = std::iter::successors(next_reference(value), |(_, _, after)| next_reference(after));
    references.any(|(_, reference, _)| reference == name)
}

/// The text before the first `$name` or `${reference}`, what it refers to, and the text after it.
fn next_reference(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('$').find_map(|(at, _)| {
        let rest = &text[at + 1..];
        let length = match rest.bytes().next()? {
            b'{' => bracketed_length(rest, b'{', b'}'),
            b'@' | b'*' | b'0'..=b'9' => 1,
            _ => rest.bytes().take_while(|&byte| is_name_byte(byte)).count(),
        };
        let (written, after) = rest.split_at(length);
        let reference = written.strip_prefix('{').map_or(written, |inside| inside.strip_suffix('}').unwrap_or(inside));
        (length > 0).then_some((&text[..at], reference, after))
    })
}

/// `text` with `*` for each part that is not known.
pub fn as_pattern(text: &str) -> String {
    let (mut pattern, mut rest) = (String::new(), text);
    while let Some((before, _, after)) = next_reference(rest) {
        pattern = pattern + before + "*";
        rest = after;
    }
    (pattern + rest).replace("$()", "*")
}

/// Replaces each `open…close` by what `replace` makes of its inside.
pub fn rewrite(text: &str, (open, close): (&str, &str), replace: impl Fn(&str) -> String) -> String {
    let (mut rewritten, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(open)
        && let Some((inside, after)) = after.split_once(close)
    {
        rewritten = rewritten + before + &replace(inside.trim());
        rest = after;
    }
    rewritten + rest
}

pub fn reference(name: &str) -> String {
    format!("${{{name}}}")
}

/// A template's expression, as a reference to any name or quoted text in it.
pub fn any_operand(expression: &str) -> String {
    let mut operands = Vec::new();
    let mut parts = expression.split(['\'', '"']);
    while let Some(code) = parts.next() {
        let names = code.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_.-".contains(letter));
        let names = names.map(|name| name.trim_start_matches('.')).filter(|name| !name.is_empty());
        operands.extend(names.map(|name| name.strip_prefix("env.").unwrap_or(name).to_owned()));
        let is_compared = code.trim_end().ends_with("==") || code.trim_end().ends_with("!=");
        operands.extend(parts.next().filter(|_| !is_compared).map(|text| format!("={text}")));
    }
    reference(&operands.join("||"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variables(pairs: &[(&str, &str)]) -> Variables {
        let mut variables = Variables::default();
        pairs.iter().for_each(|(name, value)| variables.add(name, *value));
        variables
    }

    #[test]
    fn each_value_gives_a_form() {
        let variables = variables(&[("A", "x"), ("A", "${B}"), ("B", "y")]);
        assert_eq!(variables.expand_one("$A-${C:-z}-$D"), ["x-z-${D}", "y-z-${D}"]);
        assert_eq!(variables.expand_one(&any_operand("os == 'mac' && 'm' || env.B")), ["m", "y"]);
    }

    #[test]
    fn a_variable_that_doubles_itself_stays_small() {
        let expanded = variables(&[("A", "$B$B$B"), ("B", "$A$A$A")]).expand_one("$A");
        assert!(expanded[0].len() <= MOST_EXPANDED_BYTES);
    }

    #[test]
    fn variables_with_many_long_values_stop_at_the_budget_until_it_is_taken() {
        let mut variables = variables(&[("B", "b")]);
        (0..MOST_VALUES).for_each(|number| variables.add("A", format!("{number} {}", "${A} ".repeat(500))));
        assert!(variables.expand_one("$A").len() < MOST_VALUES);
        assert_eq!(variables.expand_one("$B"), ["${B}"]);
        assert!(variables.take_work() < 2 * MOST_UNTAKEN_WORK);
        assert_eq!(variables.expand_one("$B"), ["b"]);
    }
}
