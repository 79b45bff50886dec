//! A Gradle build's own tasks, as far as they name the tasks that they depend on.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::Script;
use crate::automation::words::{Arguments, owned};

pub static GRADLE: Runner = Runner {
    name: "Gradle's own tasks",
    files: &["build.gradle", "build.gradle.kts"],
    programs: &["gradle"],
    is_documented: false,
    read,
    call,
};

/// What may stand between the word that opens a task and its name.
const OPENING_WORDS: &[&str] = &["task", "tasks", "val", "register", "create", "named", "getByName", "Test"];

fn read(_path: &str, text: &str) -> Reading {
    let mut tasks = Tasks::default();
    let mut current = None;
    for (line, content) in (1..).zip(text.lines()).filter(|(_, content)| !content.trim_start().starts_with("//")) {
        let words: Vec<&str> =
            content.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let opens = matches!(words.first(), Some(&"task" | &"tasks")) || content.contains("by tasks.");
        if opens {
            current = words.iter().copied().find(|word| !OPENING_WORDS.contains(word));
        }
        let needed = words.iter().skip_while(|word| !matches!(**word, "dependsOn" | "finalizedBy")).skip(1).copied();
        let needed: Vec<&str> = needed.chain((opens && words.contains(&"Test")).then_some("test")).collect();
        if let Some(name) = current.filter(|_| !needed.is_empty()) {
            tasks.task(name).scripts.push(Script::new(line, format!("gradle {}", needed.join(" "))));
        }
    }
    Ok((!tasks.named.is_empty()).then_some(tasks))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-x", "--exclude-task", "-p", "--project-dir"]);
    let names = owned(arguments.operands.iter().filter_map(|task| task.rsplit(':').next()));
    // With a task left out, what the others come to cannot be told from their names.
    (!arguments.has(&["-x", "--exclude-task"])).then(|| Call {
        names,
        members: Some(Vec::new()),
        is_optional: true,
        ..Call::default()
    })
}
