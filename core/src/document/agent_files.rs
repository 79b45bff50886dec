//! The documents that are written for agents.

use crate::path;
use crate::spelling::is_one_of;

pub const INSTRUCTION_NAMES: &[&str] = &[
    "AGENTS.md",
    "AGENT.md",
    "CLAUDE.md",
    "GEMINI.md",
    "QWEN.md",
    "CRUSH.md",
    "WARP.md",
    "CODEX.md",
    "replit.md",
    "copilot-instructions.md",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
    ".roorules",
    ".goosehints",
    ".rules",
    ".augment-guidelines",
    ".aider.conventions.md",
];
pub const INSTRUCTION_PLACES: &[&str] = &[
    ".cursor/rules",
    ".windsurf/rules",
    ".clinerules",
    ".roo/rules",
    ".kilocode/rules",
    ".claude/rules",
    ".github/instructions",
    ".bolt/prompt",
    ".kiro/steering",
    ".junie/guidelines",
    ".amazonq/rules",
    ".continue/rules",
    ".augment/rules",
    ".trae/rules",
    ".agent/rules",
    ".agents/rules",
    ".aiassistant/rules",
    ".gemini/styleguide",
    ".idx/airules",
    ".openhands/microagents",
    ".specify/memory",
];
const AGENT_PROMPT_PLACES: &[&str] = &[
    ".claude/commands",
    ".claude/agents",
    ".claude/skills",
    ".agents/skills",
    ".codex/prompts",
    ".codex/skills",
    ".cursor/commands",
    ".github/prompts",
    ".github/agents",
    ".github/chatmodes",
    ".github/skills",
    ".opencode",
    ".windsurf/workflows",
];

pub fn is_instruction(path: &str) -> bool {
    is_one_of(path::name(path), INSTRUCTION_NAMES) || is_in_place(path, INSTRUCTION_PLACES)
}

/// A command, persona or skill for an agent.
pub fn is_agent_prompt(path: &str) -> bool {
    is_in_place(path, AGENT_PROMPT_PLACES)
}

fn is_in_place(path: &str, places: &[&str]) -> bool {
    let mut starts = std::iter::once(0).chain(memchr::memchr_iter(b'/', path.as_bytes()).map(|slash| slash + 1));
    starts.any(|start| path[start..].starts_with('.') && places.iter().any(|place| path[start..].starts_with(place)))
}

/// A skill's own page, in a folder of its name or directly among the skills.
pub fn is_skill_page(path: &str) -> bool {
    let is_skills = |folder: &str| path::name(folder) == "skills" && path::name(path::parent(folder)).starts_with('.');
    let folder = path::parent(path);
    path.starts_with('.')
        && (path::name(path) == "SKILL.md" && is_skills(path::parent(folder))
            || path::extension(path) == "md" && is_skills(folder) && !super::kinds::is_readme(path))
}
