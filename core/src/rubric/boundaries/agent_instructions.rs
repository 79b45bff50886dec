//! BND-01: instructions for the agents that work here.

use crate::History;
use crate::document::kinds;
use crate::evidence::{Evidence, authors};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const LEAST_LETTERS: u32 = 40;
const ONE_COMMIT_IN: usize = 20;
const AGENT_TRACES: &[&str] = &[
    ".claude",
    ".cursor",
    ".cursorignore",
    ".windsurf",
    ".roo",
    ".roomodes",
    ".kilocode",
    ".kiro",
    ".bolt",
    ".lovable",
    ".codex",
    ".gemini",
    ".junie",
    ".amazonq",
    ".continue",
    ".augment",
    ".trae",
    ".opencode",
    ".openhands",
    ".specstory",
    ".specify",
    ".aider.conf.yml",
    ".aider.chat.history.md",
    "opencode.json",
];

pub static CRITERION: Criterion = Criterion {
    id: "BND-01",
    tell: Tell::Echoed,
    title: "The agents' instructions are committed.",
    why: "Instructions that live on one machine bind one agent. Committed, they can be reviewed, and they bind \
        the next agent too.",
    how: "A known instruction file must hold some prose. Without one, the criterion is not met where the tree \
        shows an agent's files, or where agents wrote or co-wrote one commit in twenty or more. With no sign of \
        an agent it is N/A.",
    example: "Half of the commits name an agent as co-author, and there is no `AGENTS.md`.",
    fix: "Commit an AGENTS.md that says how to build and test the project, and what an agent must leave alone.",
    terms: &[
        Term::Number("least letters of prose", LEAST_LETTERS as u64),
        Term::Number("one commit in", ONE_COMMIT_IN as u64),
        Term::List("instruction files", kinds::INSTRUCTION_NAMES),
        Term::List("instruction folders", kinds::INSTRUCTION_PLACES),
        Term::List("an agent's files and folders", AGENT_TRACES),
        Term::Group(authors::AGENT_TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let files = &evidence.files;
    let own = || files.iter().filter(|file| file.role.is_judged());
    let named: Vec<_> = own().filter(|file| kinds::is_instruction(&file.path)).map(|file| file.path.as_str()).collect();
    let prose_letters = |path| {
        files
            .open(path)
            .and_then(|file| file.document.as_deref())
            .map_or(0, |document| evidence.prose_letters(document))
    };
    let written = named.iter().filter(|path| prose_letters(path) >= LEAST_LETTERS).count();
    if written > 0 {
        return Outcome::met(count(written, "instruction file"));
    }
    if !named.is_empty() {
        let message = format!("This instruction file holds fewer than {LEAST_LETTERS} letters of real prose.");
        return Outcome::unless(
            named.iter().map(|path| Fault::in_file(path, &message)).collect(),
            "only empty instruction files",
        );
    }
    let traced = own()
        .filter(|file| !file.is_aside)
        .find_map(|file| Some((file, file.path.split('/').find(|part| AGENT_TRACES.contains(part))?)));
    if let Some((file, trace)) = traced {
        let message =
            format!("{} shows that an agent works here, but no known instruction file is committed.", quote(trace));
        return Outcome::not_met(Fault::in_file(&file.path, message), "an agent's files, and no instructions");
    }
    let commits = if let History::Complete(commits) = &evidence.history { commits.as_slice() } else { &[] };
    let by_agents = commits.iter().filter(|commit| authors::is_by_agent(commit)).count();
    if by_agents == 0 || by_agents * ONE_COMMIT_IN < commits.len() {
        return Outcome::not_applicable("Nothing shows that agents do much of the work here.");
    }
    let share = format!("{by_agents} of {}", count(commits.len(), "commit"));
    let fault =
        Fault::anywhere(format!("Agents wrote or co-wrote {share}, but no known instruction file is committed."));
    Outcome::not_met(fault, format!("{share} by agents, and no instructions"))
}
