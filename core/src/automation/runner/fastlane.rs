//! The lanes of a Fastfile.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::words::Arguments;
use crate::automation::{Script, embedded};

pub static FASTLANE: Runner =
    Runner { name: "fastlane", files: &["Fastfile"], programs: &["fastlane"], is_documented: false, read, call };

pub const TEST_ACTIONS: &[&str] = &["scan", "run_tests", "multi_scan", "xctest"];

fn read(_path: &str, text: &str) -> Reading {
    let (mut tasks, mut lane) = (Tasks::default(), "");
    let mut scripts = embedded::scripts(text).into_iter().peekable();
    for (line, code) in (1..).zip(text.lines()).filter(|(_, code)| !code.trim_start().starts_with('#')) {
        let mut words =
            code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
        match words.next().unwrap_or_default() {
            "lane" | "private_lane" | "def" => lane = words.next().unwrap_or_default(),
            action if TEST_ACTIONS.contains(&action) => {
                tasks.task(lane).scripts.push(Script::new(line, "fastlane scan"))
            }
            tool @ ("gradle" | "spm") => {
                let goal = words.nth(1).unwrap_or_default();
                let program = if tool == "spm" { "swift" } else { tool };
                tasks.task(lane).scripts.push(Script::new(line, format!("{program} {goal}")));
            }
            "" => {}
            other => tasks.task(lane).needs.push(other.to_owned()),
        }
        tasks.task(lane).scripts.extend(std::iter::from_fn(|| scripts.next_if(|script| script.line <= line)));
    }
    Ok(Some(tasks))
}

fn call(words: &[String]) -> Option<Call> {
    let operands = Arguments::of(words, &["--env"]).operands;
    Some(Call { members: Some(Vec::new()), is_optional: true, ..Call::of_operands(&operands) })
}
