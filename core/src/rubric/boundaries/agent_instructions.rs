//! BND-01: instructions for the agents that work here.

use crate::History;
use crate::document::kinds;
use crate::evidence::{Evidence, Files, authors};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::has_word;
use crate::wording::{count, quote};

const LEAST_LETTERS: u32 = 40;
const ONE_COMMIT_IN: usize = 20;
const SKILL_LOCKS: &[&str] = &["skills-lock.json", ".agents/.skill-lock.json"];
const SKILL_KITS: &[&str] = &["openspec", "speckit", "bmad", "gsd"];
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
    how: "A known instruction file must hold some prose, or name a committed document that does. A skill counts too, \
        unless it shows signs of having been installed. Without one, the criterion is not met where the tree \
        shows an agent's files, or where agents wrote or co-wrote one commit in twenty or more. With no sign of \
        an agent it is N/A.",
    example: "Half of the commits name an agent as co-author, and there is no `AGENTS.md`.",
    fix: "Commit an AGENTS.md that says how to build and test the project, and what an agent must leave alone.",
    terms: &[
        Term::Number("least letters of prose", LEAST_LETTERS as u64),
        Term::Number("one commit in", ONE_COMMIT_IN as u64),
        Term::List("instruction files", kinds::INSTRUCTION_NAMES),
        Term::List("instruction folders", kinds::INSTRUCTION_PLACES),
        Term::List("files that show skills to be installed, as does a licence beside one", SKILL_LOCKS),
        Term::List("kits that install skills under their name", SKILL_KITS),
        Term::List("an agent's files and folders", AGENT_TRACES),
        Term::Group(authors::AGENT_TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let files = &evidence.files;
    let own = || files.iter().filter(|file| file.role.is_judged());
    let named: Vec<_> = own().filter(|file| kinds::is_instruction(&file.path)).map(|file| file.path.as_str()).collect();
    let is_written = |path: &str| {
        let document = files.open(path).and_then(|file| file.document.as_deref());
        document.is_some_and(|document| evidence.prose_letters(document) >= LEAST_LETTERS)
    };
    let written = named.iter().filter(|path| is_written(path) || points_to(files, path, &is_written)).count()
        + own().filter(|file| is_own_skill(files, &file.path) && is_written(&file.path)).count();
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

/// By a link, by an `@` that takes the other file in, or by its bare path.
fn points_to(files: &Files, pointer: &str, is_written: &dyn Fn(&str) -> bool) -> bool {
    let Some(document) = files.open(pointer).and_then(|file| file.document.as_deref()) else { return false };
    let words = document.passages.iter().flat_map(|passage| passage.with_code.split_whitespace());
    words.chain(document.links.iter().map(|link| link.target.as_str())).any(|word| {
        let target = word.split('#').next().unwrap_or(word).trim_start_matches('@').trim_end_matches(['.', ',']);
        [path::parent(pointer), ""]
            .iter()
            .filter_map(|folder| path::join(folder, target))
            .any(|place| !kinds::is_licence(&place) && is_written(&place))
    })
}

/// An installed skill says how to use some tool, and nothing of this project.
fn is_own_skill(files: &Files, page: &str) -> bool {
    let has_licence = || {
        ["LICENSE", "LICENSE.txt", "LICENSE.md"]
            .iter()
            .any(|name| files.exists(&format!("{}/{name}", path::parent(page))))
    };
    kinds::is_skill_page(page)
        && !(has_word(page, SKILL_KITS) || SKILL_LOCKS.iter().any(|lock| files.exists(lock)) || has_licence())
}
