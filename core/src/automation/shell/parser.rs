//! The shell's grammar, flattened to a list of simple commands.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::failure::{self, Link};
use super::lexer::{Kind, Token, Word, tokens};
use super::{Arm, Command, assignment};

const MOST_NESTING: usize = 24;
const MOST_NAME_BYTES: usize = 100;
const CLOSERS: &[&str] = &["then", "elif", "else", "fi", "do", "done", "esac", "}", ")", ";;", ";&", ";;&"];

pub fn parse(text: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    Parser::new(text, 0, 0, &mut commands).script();
    commands
}

struct Parser<'a, 'out> {
    tokens: Peekable<IntoIter<Token<'a>>>,
    depth: usize,
    commands: &'out mut Vec<Command>,
}

impl<'a, 'out> Parser<'a, 'out> {
    fn new(text: &'a str, line: u32, depth: usize, commands: &'out mut Vec<Command>) -> Self {
        Self { tokens: tokens(text, line).into_iter().peekable(), depth, commands }
    }

    /// The next operator or unquoted word, which may be a keyword.
    fn peek(&mut self) -> &str {
        match self.tokens.peek().map(|token| &token.kind) {
            Some(Kind::Operator(operator)) => operator,
            Some(Kind::Word(word)) if !word.is_quoted => &word.text,
            _ => "",
        }
    }

    fn eat(&mut self, expected: &[&str]) -> bool {
        expected.contains(&self.peek()) && self.tokens.next().is_some()
    }

    fn skip(&mut self, skipped: &[&str]) {
        while self.eat(skipped) {}
    }

    fn word(&mut self) -> Option<Word<'a>> {
        match self.tokens.next_if(|token| matches!(token.kind, Kind::Word(_)))?.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    fn since(&mut self, start: usize) -> &mut [Command] {
        &mut self.commands[start..]
    }

    fn script(&mut self) {
        self.list();
        while self.tokens.next().is_some() {
            self.list();
        }
    }

    fn list(&mut self) {
        self.skip(&["\n", ";", "&"]);
        while self.tokens.peek().is_some() && !CLOSERS.contains(&self.peek()) {
            let start = self.commands.len();
            self.chain();
            if self.peek() == "&" {
                self.since(start).iter_mut().for_each(|command| command.is_detached = true);
            }
            self.skip(&["\n", ";", "&"]);
        }
    }

    /// Pipelines joined by `&&` and `||`.
    fn chain(&mut self) {
        let mut links = Vec::new();
        let (first, mut follows_failure) = (self.commands.len(), false);
        loop {
            let start = self.commands.len();
            self.pipeline();
            if follows_failure
                && matches!(&self.commands[first..start], [only] if only.words == ["true"] || only.words == [":"])
            {
                self.commands.truncate(start);
            }
            if !links.is_empty() {
                self.since(start).iter_mut().for_each(|command| command.is_nested = true);
            }
            links.push(Link { commands: start..self.commands.len(), follows_failure });
            follows_failure = self.peek() == "||";
            if !self.eat(&["&&", "||"]) {
                return failure::mark_chain(self.commands, &links);
            }
            self.skip(&["\n"]);
        }
    }

    fn pipeline(&mut self) {
        let mut first_stage = None;
        loop {
            let start = self.commands.len();
            self.skip(&["!"]);
            self.command();
            let first_stage = first_stage.get_or_insert(start..self.commands.len());
            if !self.eat(&["|", "|&"]) {
                return failure::mark_pipeline(&mut self.commands[first_stage.start..], first_stage.len());
            }
            self.since(start).iter_mut().for_each(|command| command.is_captured = true);
            self.skip(&["\n"]);
        }
    }

    fn command(&mut self) {
        let compound: fn(&mut Self) = match self.peek() {
            "(" | "{" => Self::group,
            "if" => Self::conditional,
            "while" | "until" => Self::repetition,
            "for" | "select" => Self::iteration,
            "case" => Self::selection,
            "function" => Self::named_function,
            _ => return self.simple(),
        };
        self.tokens.next();
        self.nested(compound);
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self)) {
        if self.depth < MOST_NESTING {
            let start = self.commands.len();
            self.depth += 1;
            parse(self);
            self.depth -= 1;
            self.since(start).iter_mut().for_each(|command| command.is_nested = true);
        }
    }

    fn close(&mut self, closers: &[&str]) {
        self.eat(closers);
        while self.tokens.next_if(|token| matches!(token.kind, Kind::Redirection { .. })).is_some() {
            self.word();
        }
    }

    fn group(&mut self) {
        self.list();
        self.close(&[")", "}"]);
    }

    fn conditional(&mut self) {
        let start = self.commands.len();
        let mut conditions = Vec::new();
        loop {
            let (condition, is_never) = (self.commands.len(), self.peek() == "false");
            self.list();
            let body = self.commands.len();
            conditions.push(condition..body);
            self.eat(&["then"]);
            self.list();
            if is_never && body == condition + 1 {
                self.commands.truncate(body);
            }
            if !self.eat(&["elif"]) {
                break;
            }
        }
        if self.eat(&["else"]) {
            self.list();
        }
        // Without its closing word this is another shell's syntax, whose conditions are not understood.
        if self.peek() != "fi" {
            return;
        }
        self.close(&["fi"]);
        conditions.into_iter().flatten().for_each(|index| self.commands[index].is_condition = true);
        failure::mark_conditional(self.since(start));
    }

    fn repetition(&mut self) {
        self.list();
        self.eat(&["do"]);
        self.list();
        self.close(&["done"]);
    }

    fn iteration(&mut self) {
        let name = self.word().map(|word| word.text).filter(|name| name.len() <= MOST_NAME_BYTES).unwrap_or_default();
        self.eat(&["in"]);
        let mut command = Command::default();
        while let Some(word) = self.word() {
            command.assignments.push((name.clone(), word.text));
        }
        self.commands.push(command);
        self.repetition();
    }

    fn selection(&mut self) {
        let subject: std::sync::Arc<str> = self.word().unwrap_or_default().text.into();
        self.skip(&["\n", "in"]);
        while self.peek() != "esac" {
            self.eat(&["("]);
            let mut patterns = Vec::new();
            while let Some(word) = self.word() {
                patterns.push(word.text);
                self.eat(&["|"]);
            }
            if !self.eat(&[")"]) {
                break;
            }
            let (start, arm) = (self.commands.len(), Arm { subject: subject.clone(), patterns: patterns.into() });
            self.list();
            self.since(start).iter_mut().for_each(|command| _ = command.arm.get_or_insert_with(|| arm.clone()));
            self.skip(&[";;", ";&", ";;&", "\n"]);
        }
        self.close(&["esac"]);
    }

    fn named_function(&mut self) {
        let name = self.word().unwrap_or_default().text;
        if self.eat(&["("]) {
            self.list();
            self.eat(&[")"]);
        }
        self.function_body(&name);
    }

    fn function_body(&mut self, name: &str) {
        let (start, name) = (self.commands.len(), &name[..name.floor_char_boundary(MOST_NAME_BYTES)]);
        self.skip(&["\n"]);
        self.nested(Self::command);
        self.since(start).iter_mut().for_each(|command| _ = command.function.get_or_insert_with(|| name.to_owned()));
    }

    fn simple(&mut self) {
        let start = self.commands.len();
        let mut command = Command { line: self.tokens.peek().map_or(0, |token| token.line), ..Command::default() };
        while let Some(token) = self.tokens.next_if(|token| continues(&command, token)) {
            match token.kind {
                Kind::Word(word) => self.add_word(&mut command, word),
                Kind::HereDocument { line, body } => command.input = Some((line, body.to_owned())),
                Kind::Redirection { is_output } => {
                    command.is_captured |= self.word().is_some_and(|target| is_output && target.text != "/dev/null");
                }
                Kind::Operator(_) => self.skip(&["\n"]),
            }
        }
        if command.words.len() == 1 && self.eat(&["("]) && self.eat(&[")"]) {
            self.function_body(command.program());
        } else if !command.words.is_empty() || !command.assignments.is_empty() {
            failure::mark_substituted(self.since(start), &command);
            self.commands.push(command);
        }
    }

    fn add_word(&mut self, command: &mut Command, word: Word<'a>) {
        for (line, text) in word.substitutions {
            let start = self.commands.len();
            self.nested(|outer| Parser::new(text, line, outer.depth, outer.commands).script());
            self.since(start).iter_mut().for_each(|inner| inner.is_captured = true);
        }
        match assignment(&word.text).filter(|_| command.words.is_empty()) {
            Some((name, value)) => command.assignments.push((name.to_owned(), value.to_owned())),
            None => command.words.push(word.text),
        }
    }
}

/// Inside `[[ … ]]`, an operator is a part of the condition and starts no command.
fn continues(command: &Command, token: &Token<'_>) -> bool {
    let Kind::Operator(operator) = token.kind else { return true };
    matches!(operator, "&&" | "||" | "|" | "(" | ")")
        && command.program() == "[["
        && command.words.last().is_some_and(|last| !last.ends_with("]]"))
}
