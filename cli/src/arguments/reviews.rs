//! The arguments of the four reviews.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args, ValueHint};

use super::{Input, Output, formats};

#[derive(Args)]
pub struct Diff {
    /// A commit, or a range as A..B or A...B, and a repository's folder [default: the work tree against HEAD]
    #[arg(value_name = "REV", num_args = 0..=2)]
    pub operands: Vec<String>,
    /// Review the staged changes
    #[arg(long, alias = "cached")]
    pub staged: bool,
    /// The task or plan that the change serves
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub task: Option<PathBuf>,
    /// Exit 1 for minor defects too
    #[arg(long)]
    pub strict: bool,
    /// The repository [default: this folder]
    #[arg(long, short = 'C', value_name = "PATH", value_hint = ValueHint::DirPath)]
    pub repo: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    pub output: Output,
}

#[derive(Args)]
pub struct Properties {
    /// A folder, git repository, archive or git URL
    #[arg(value_name = "PATH", default_value = ".", value_hint = ValueHint::AnyPath)]
    pub subject: PathBuf,
    /// Set aside the repository's assessor.toml and .assessorignore, to grade another's repository
    #[arg(long)]
    pub no_config: bool,
    #[command(flatten, next_help_heading = "Input")]
    pub input: Input,
    #[command(flatten, next_help_heading = "Output")]
    pub output: Output,
}

#[derive(Args)]
pub struct Plan {
    /// A plan or a task list in Markdown, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// The repository to read it beside [default: the one that holds FILE]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub repo: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    pub output: Output,
}

#[derive(Args)]
pub struct Readiness {
    /// A folder, git repository, archive or git URL
    #[arg(value_name = "PATH", default_value = ".", value_hint = ValueHint::AnyPath)]
    pub subject: PathBuf,
    /// Also write README.md, scorecard.yaml and raw/ into DIR/PROJECT
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// A review bot's comment counts in JSON or YAML, under the keys code_quality and testing
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub bot_counts: Option<PathBuf>,
    /// Check a saved scorecard's shape and sums, and score nothing: exit 1 names the first fault
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["subject", "out"])]
    pub validate: Option<PathBuf>,
    /// Set aside the repository's .assessorignore, to grade another's repository
    #[arg(long)]
    pub no_config: bool,
    #[command(flatten, next_help_heading = "Tools and a model")]
    pub tools_and_model: ToolsAndModel,
    #[command(flatten, next_help_heading = "Input")]
    pub input: Input,
    #[command(flatten, next_help_heading = "Output")]
    pub output: Output,
}

#[derive(Args)]
pub struct ToolsAndModel {
    /// Also run the installed linters, compilers and scanners. They obey the repository's settings, so trust it first
    #[arg(long)]
    pub tools: bool,
    /// List the tools that fit the repository, and how to install the missing ones. Runs and scores nothing
    #[arg(long, conflicts_with_all = ["out", "model", "format", "output"])]
    pub preflight: bool,
    /// The time that each tool has
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds, requires = "tools")]
    pub tool_timeout: Duration,
    /// Send samples of the repository to this model, for the items that take judgement. Its key is ASSESSOR_MODEL_KEY
    #[arg(long, value_name = "NAME", requires = "model_url")]
    pub model: Option<String>,
    /// The model's OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url, requires = "model")]
    pub model_url: Option<String>,
    /// The time that each request to the model has
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds, requires = "model")]
    pub model_timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<std::num::NonZeroU32>().map_err(|_| "give a whole number of seconds, from 1")?;
    Ok(Duration::from_secs(seconds.get().into()))
}

/// Keeps what only a verdict has out of a review's help.
pub(super) fn for_review(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        "format" => argument.value_parser(formats(|format| format.check_for_reviews().is_ok())),
        "all" => argument.help("List every finding in text and Markdown, not the first few"),
        "site" => argument.hide(true),
        _ => argument,
    }
}
