//! The one definition behind the parser, the help, the manual page and the completions.

mod reviews;

use std::path::{Path, PathBuf};

use assessor_core::ingest::Selection;
use assessor_core::render::Format;
use assessor_core::{Error, Options, Release, Threshold};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Args, Parser, Subcommand, ValueHint};

use self::reviews::for_review;
pub use self::reviews::{Diff, Plan, Properties, Readiness};

const AFTER_HELP: &str = "\
Exit status: 0 is PASS, 1 is FAIL, and 2 is \"could not assess\".

Examples:
  assessor                                  assess this folder
  assessor project.zip --json               assess an archive, for a program to read
  assessor --since origin/main              fail only on what this branch brought in
  assessor explain VER-06                   why a criterion exists, and how it is decided";

/// Says PASS or FAIL of a repository, against a published rubric, with a hash that anyone can recompute.
///
/// It judges how code was built, and is no security audit. Nothing in the repository is run.
#[derive(Parser)]
#[command(name = "assessor", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true, args_override_self = true, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub assess: Assess,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say why a criterion exists, how it is decided and how to meet it; or list the criteria
    Explain(Explain),
    /// Assess again as a saved verdict was assessed, and say whether the hashes match
    Verify(Verify),
    /// Review a change for scope, contract, cohesion and hygiene
    #[command(mut_args(for_review))]
    Diff(Diff),
    /// Review a plan before work starts: exit 0 is approve, and 1 is revise
    #[command(mut_args(for_review))]
    Plan(Plan),
    /// Grade the seven properties of a specification: a scorecard, and no verdict
    #[command(mut_args(for_review))]
    Properties(Properties),
    /// Grade how ready a repository is for production: a scorecard, and no verdict
    #[command(mut_args(for_review))]
    Readiness(Readiness),
    /// Serve a coding agent over the Model Context Protocol, on standard input and output
    Mcp,
    /// Read a coding agent's stop event on standard input, and hand back what is new since HEAD
    StopHook(StopHook),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args)]
pub struct Assess {
    /// Folders, git repositories, zip or tar archives, or git URLs
    #[arg(value_name = "SUBJECT", default_value = ".", value_hint = ValueHint::AnyPath)]
    pub subjects: Vec<PathBuf>,
    /// Print the release's fingerprint, and assess nothing
    #[arg(long, conflicts_with = "subjects")]
    pub fingerprint: bool,
    #[command(flatten, next_help_heading = "Rubric")]
    pub rules: Rules,
    #[command(flatten, next_help_heading = "Input")]
    pub input: Input,
    #[command(flatten, next_help_heading = "Only what is new")]
    pub earlier: Earlier,
    #[command(flatten, next_help_heading = "Output")]
    pub output: Output,
}

#[derive(Args, Clone, Default)]
pub struct Rules {
    /// The rubric release, such as assessor-v1.0 [default: that of assessor.toml, else the latest]
    #[arg(long, alias = "release", value_name = "RELEASE", value_parser = Release::named)]
    pub spec: Option<&'static Release>,
    /// The share of non-core criteria that a PASS needs, from 0 to 1 [default: that of assessor.toml, else 0.7]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    pub threshold: Option<Threshold>,
    /// Set aside the repository's assessor.toml and .assessorignore, to judge another's repository
    #[arg(long)]
    pub no_config: bool,
}

#[derive(Args, Clone, Default)]
pub struct Input {
    /// Assess this commit, branch or tag instead of the work tree
    #[arg(long)]
    pub rev: Option<String>,
    /// Also take the files that git neither tracks nor ignores
    #[arg(long, conflicts_with = "rev")]
    pub untracked: bool,
    /// Leave history out, so that a checkout, a shallow clone and an archive share a hash
    #[arg(long)]
    pub no_history: bool,
    /// Refuse to assess without the complete history
    #[arg(long, conflicts_with = "no_history")]
    pub require_history: bool,
}

#[derive(Args, Clone, Default)]
#[group(multiple = false)]
pub struct Earlier {
    /// Exit 1 only for what is new or worse since this revision
    #[arg(long, value_name = "REV")]
    pub since: Option<String>,
    /// Exit 1 only for what is new or worse than in this verdict, saved with --json
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
}

#[derive(Args)]
pub struct Output {
    /// The same as --format json
    #[arg(long)]
    pub json: bool,
    /// What to write. Repeat it, each time with an --output, to write several
    #[arg(long, short, value_parser = formats(|_| true), ignore_case = true)]
    pub format: Vec<Format>,
    /// Write the matching --format to this file, or the format that its extension implies; - is stdout
    #[arg(long, short, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// List every finding in text and Markdown, not the first few of each criterion
    #[arg(long)]
    pub all: bool,
    /// The address of the page that a permalink opens [default: the page that scripts/serve serves]
    #[arg(long, value_name = "URL", env = "ASSESSOR_SITE")]
    pub site: Option<String>,
}

#[derive(Args)]
pub struct Explain {
    /// A criterion, such as VER-06
    pub id: Option<String>,
    /// The release whose criteria to list [default: the latest]
    #[arg(long, value_name = "RELEASE", value_parser = Release::named)]
    pub spec: Option<&'static Release>,
}

#[derive(Args)]
pub struct Verify {
    /// A file saved with --json, a permalink, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub verdict: PathBuf,
    /// A folder, git repository, archive or git URL
    #[arg(default_value = ".", value_hint = ValueHint::AnyPath)]
    pub subject: PathBuf,
    /// Assess this commit, branch or tag instead of the work tree
    #[arg(long)]
    pub rev: Option<String>,
}

#[derive(Args)]
pub struct StopHook {
    /// The work tree that the agent changes
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub earlier: Earlier,
}

/// A format that is not listed is still parsed, so that its refusal can say why.
fn formats(is_listed: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let values = Format::described()
        .map(|(name, purpose)| PossibleValue::new(name).help(purpose).hide(!name.parse().is_ok_and(is_listed)));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

impl Arguments {
    /// A mistyped command would otherwise be taken for a folder that is not there.
    pub fn read() -> Result<Self, Error> {
        let first = std::env::args_os().nth(1).and_then(|word| word.into_string().ok());
        let absent = first.filter(|word| !word.starts_with('-') && !Path::new(word).exists());
        match absent.and_then(|word| Some((command_like(&word)?, word))) {
            Some((command, word)) => {
                Err(Error::new(format!("{word}: no such file, folder or command; did you mean `assessor {command}`?")))
            }
            None => Ok(Self::parse()),
        }
    }
}

/// The command that a word is close to, by the parser's own measure.
fn command_like(word: &str) -> Option<String> {
    let is_word = word.bytes().all(|byte| byte.is_ascii_alphabetic() || b"-_".contains(&byte));
    let commands = is_word.then(|| Command::augment_subcommands(clap::Command::new("assessor")))?;
    match commands.try_get_matches_from(["assessor", word]).err()?.get(ContextKind::SuggestedSubcommand)? {
        ContextValue::Strings(closest_last) => closest_last.last().cloned(),
        _ => None,
    }
}

impl Rules {
    pub fn options(&self, input: &Input) -> Options {
        let mut options = Options::default();
        options.release = self.spec;
        options.threshold = self.threshold;
        options.no_config = self.no_config;
        options.no_history = input.no_history;
        options
    }
}

impl Earlier {
    /// Compares with the last commit where nothing else is named.
    pub fn or_head(self) -> Self {
        Self { since: self.since.or_else(|| self.baseline.is_none().then(|| "HEAD".to_owned())), ..self }
    }
}

impl Input {
    pub fn selection(&self) -> Selection {
        Selection { rev: self.rev.clone(), untracked: self.untracked }
    }
}
