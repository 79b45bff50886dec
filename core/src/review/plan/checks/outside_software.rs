//! Names, flags and imports of other people's software that the plan takes on trust.

use super::{Raised, raise};
use crate::collections::Set;
use crate::resolve::standard;
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::reading::{Block, Shape, is_file};
use crate::review::words::{Phrases, Words, code_spans, is_among, tokens};
use crate::review::{Check, Severity};
use crate::wording::quote;

pub const UNVERIFIED: Check = Check {
    id: "unverified-api",
    title: "An SDK name, flag or import is unverified",
    why: "A name recalled from another version fails only once the work is under way.",
    severity: Severity::Warning,
};

const MOST_SPANS_IN_A_SENTENCE: usize = 16;
const SOFTWARE: Phrases = "sdk|sdks|client library|third party";
const KNOWN_SDKS: Phrases =
    "stripe|boto3|openai|anthropic|twilio|supabase|firebase|octokit|sendgrid|sentry|azure|langchain*";
const KNOWN_PROGRAMS: Phrases = "aws|gcloud|az|gh|kubectl|helm|terraform|stripe|claude|codex|gemini|wrangler|vercel|supabase|firebase|flyctl|heroku|ffmpeg";
const EXECUTING: Phrases = "call*|invok*|pass|passes|passing|run|runs|use|uses|using|via|execut*";
const DEFINING: Phrases = "add|adds|new|create|creates|implement*|define*|introduc*|expose*|accept*|support*";
const APPROXIMATE: Phrases = "approx*|illustrative|pseudo*|indicative|or equivalent|or similar|exact name*";

/// A call, a flag or an import of other people's software.
struct Cited<'a> {
    block: &'a Block,
    checkpoint: Option<usize>,
    line: u32,
    text: &'a str,
    software: &'a str,
}

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let (known, mut seen) = (Known::gather(context), Set::default());
    let cited = in_prose(context, &known).chain(in_code(context, &known));
    let open = cited.filter(|cited| !known.excuses(cited) && seen.insert(cited.software));
    let concern = |Cited { line, text, .. }| {
        let message =
            format!("{} is to be executed, with no verified version and no mark that it is approximate.", quote(text));
        let fix = "Give the installed version of the SDK or tool that has it, or mark it as approximate.";
        raise(&UNVERIFIED, line, message, fix)
    };
    open.map(concern).collect()
}

fn in_prose<'a>(context: &'a Context<'a>, known: &'a Known<'a>) -> impl Iterator<Item = Cited<'a>> {
    context.commitments().flat_map(move |statement| {
        code_spans(statement.text).take(MOST_SPANS_IN_A_SENTENCE).filter_map(move |text| {
            let software = known.outside_import(text).or_else(|| known.software_of(text, statement))?;
            let line = statement.line_of(&text.to_ascii_lowercase());
            Some(Cited { block: statement.block, checkpoint: statement.checkpoint, line, text, software })
        })
    })
}

/// In a block of code, only the import of an SDK counts.
fn in_code<'a>(context: &'a Context<'a>, known: &'a Known<'a>) -> impl Iterator<Item = Cited<'a>> {
    let is_sdk = |module: &&str| Words::of(module).has(SOFTWARE) || Words::of(module).has(KNOWN_SDKS);
    let code = context.passages.iter().filter(|(block, _)| block.shape == Shape::Code && block.field.binds());
    code.flat_map(move |&(block, checkpoint)| {
        block.text.lines().zip(block.line..).filter_map(move |(text, line)| {
            let software = known.outside_import(text.trim()).filter(is_sdk)?;
            Some(Cited { block, checkpoint, line, text, software })
        })
    })
}

#[derive(Default)]
struct Known<'a> {
    /// What the repository or the plan itself supplies, or already imports.
    own: Set<&'a str>,
    /// The words of each passage that gives a version.
    versioned: Set<String>,
    /// The lines of the passages that give a version or admit to being approximate.
    excused_lines: Set<u32>,
    /// The checkpoints whose names are marked as approximate. `None` is the whole plan.
    approximate: Set<Option<usize>>,
}

impl<'a> Known<'a> {
    fn gather(context: &'a Context<'a>) -> Self {
        let mut known = Self::default();
        for &(block, checkpoint) in &context.passages {
            let words = Words::of_all(&block.text);
            if block.shape != Shape::Code && has_version(&block.text) {
                known.versioned.extend(words.iter().map(str::to_owned));
                known.excused_lines.insert(block.line);
            }
            if words.affirms(APPROXIMATE) {
                known.excused_lines.insert(block.line);
                known.approximate.extend(words.has("name|names|sdk|api|flag*|import*").then_some(checkpoint));
            }
        }
        let planned =
            context.plan.checkpoints.iter().flat_map(|checkpoint| &checkpoint.paths).map(|path| path.path.as_str());
        let present = context.evidence.iter().flat_map(|evidence| evidence.files.iter()).map(|file| file.path.as_str());
        known.own.extend(
            planned.chain(present).flat_map(|path| path.split(['/', '.'])).filter(|part| !is_among(part, KNOWN_SDKS)),
        );
        known.own.extend(context.new_names.iter().map(|new| new.name.as_str()));
        for (_, code) in context.evidence.iter().flat_map(|evidence| evidence.files.code()) {
            known.own.extend(
                code.classes
                    .iter()
                    .map(|class| &*class.name)
                    .chain(code.functions.iter().map(|function| &*function.name)),
            );
        }
        known
    }

    fn excuses(&self, cited: &Cited<'_>) -> bool {
        let is_versioned = Words::of(cited.software)
            .iter()
            .any(|word| word.len() > 1 && !is_among(word, "sdk|client|com|github") && self.versioned.contains(word));
        is_versioned
            || self.excused_lines.contains(&cited.block.line)
            || self.approximate.contains(&cited.checkpoint)
            || self.approximate.contains(&None)
    }

    /// The module of an import statement, unless it is the project's or the language's own.
    fn outside_import<'t>(&self, text: &'t str) -> Option<&'t str> {
        let quoted = || text.split(['\'', '"']).nth(1);
        let module = match text.split(' ').next()? {
            "from" if text.contains(" import ") => text.split(' ').nth(1)?,
            "import" => quoted().or_else(|| text.split(' ').nth(1))?,
            _ if text.contains("require(") => quoted()?,
            _ => return None,
        };
        let root = module.split(['/', '.', ':']).next()?;
        let is_standard = root == "node"
            || [standard::NODE, standard::PYTHON, standard::GO].iter().any(|names| names.contains(&root));
        (!is_standard && !matches!(root, "" | "@" | "~" | "java") && !self.own.contains(root)).then_some(module)
    }

    /// The software whose call or flag a code span is.
    fn software_of<'t>(&self, span: &'t str, statement: &Statement<'t>) -> Option<&'t str> {
        let words = &statement.words;
        let is_executed = words.has(EXECUTING) && !words.starts_with(DEFINING);
        let root = span.trim_start_matches("new ").split([' ', '.', '(', ':']).next()?;
        let vendor = tokens(statement.text).find(|token| is_among(&token.to_lowercase(), KNOWN_SDKS));
        if span.contains("--") {
            let is_outside = is_among(root, KNOWN_PROGRAMS)
                || is_executed && words.has("flag|cli") && !words.has(DEFINING) && !self.own.contains(root);
            return is_outside.then_some(root);
        }
        let callee = span.trim_start_matches("new ").split('(').next()?;
        let is_name =
            callee.chars().all(|letter| letter.is_alphanumeric() || "._:".contains(letter)) && !is_file(callee);
        let is_api = callee.contains(['.', ':'])
            || span.contains('(')
            || callee.starts_with(char::is_uppercase) && callee.contains(char::is_lowercase);
        let is_deep_call = is_executed
            && span.contains('(')
            && callee.matches('.').count() > 1
            && !is_among(root, "self|this|os|window|document");
        let is_outside =
            words.has(SOFTWARE) || is_deep_call || vendor.is_some() && (is_executed || callee.contains('.'));
        let is_own =
            self.own.contains(root) && !callee.contains('.') || callee.split('.').all(|part| self.own.contains(part));
        (is_name && is_api && is_outside && !is_own).then_some(vendor.unwrap_or(root))
    }
}

/// `v5`, `1.2.3`, `@4.1` or "version 12". A number such as 99.9% is none.
pub fn has_version(text: &str) -> bool {
    let is_version = |token: &str| {
        let tail = token.rsplit(['@', '=', '^', '~']).next().unwrap_or(token);
        let digits = tail.trim_start_matches(['v', 'V']).trim_end_matches(['+', 'x']);
        let is_number = digits.starts_with(|first: char| first.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        is_number && (digits.len() < token.len() || matches!(digits.matches('.').count(), 1 | 2))
    };
    let names_version =
        |(_, rest): (Words, Words)| rest.iter().nth(1).is_some_and(|word| word.starts_with(char::is_numeric));
    tokens(text).skip(1).any(is_version) || Words::of_all(text).split("version").is_some_and(names_version)
}
