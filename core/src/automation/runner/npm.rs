//! The scripts of `package.json`, and the many programs that run them.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::{Arguments, owned, program_name};
use crate::automation::wrappers::is_known;
use crate::data::{self, Node};
use crate::rubric::Term;

pub static NPM: Runner = Runner {
    name: "npm, pnpm, Yarn and Bun scripts, with Turborepo, Nx and Lerna",
    files: &["package.json"],
    programs: &[
        "npm",
        "pnpm",
        "yarn",
        "bun",
        "nr",
        "run-s",
        "run-p",
        "npm-run-all",
        "npm-run-all2",
        "turbo",
        "nx",
        "lerna",
    ],
    is_documented: true,
    read,
    call,
};

const BUILT_IN: &[&str] = &[
    "add",
    "approve-builds",
    "audit",
    "autoclean",
    "bin",
    "cache",
    "cat-file",
    "catalog",
    "check",
    "ci",
    "completions",
    "config",
    "constraints",
    "create",
    "dedupe",
    "deploy",
    "doctor",
    "env",
    "explain",
    "fetch",
    "find-hash",
    "generate-lock-entry",
    "global",
    "help",
    "i",
    "ignored-builds",
    "import",
    "info",
    "init",
    "install",
    "licenses",
    "link",
    "list",
    "ll",
    "ln",
    "login",
    "logout",
    "ls",
    "npm",
    "outdated",
    "owner",
    "pack",
    "patch",
    "patch-commit",
    "patch-remove",
    "pkg",
    "plugin",
    "pm",
    "policies",
    "prune",
    "publish",
    "rb",
    "rebuild",
    "remove",
    "repl",
    "rm",
    "root",
    "runtime",
    "search",
    "self-update",
    "server",
    "set",
    "setup",
    "stage",
    "store",
    "tag",
    "team",
    "un",
    "uninstall",
    "unlink",
    "unplug",
    "up",
    "update",
    "upgrade",
    "upgrade-interactive",
    "version",
    "versions",
    "view",
    "whoami",
    "why",
];
/// Packages whose programs have names that cannot be told from their own.
const PROGRAMS: &[(&str, &[&str])] = &[
    ("typescript", &["tsc", "tsserver"]),
    ("@angular/cli", &["ng"]),
    ("npm-run-all", &["run-s", "run-p"]),
    ("npm-run-all2", &["run-s", "run-p"]),
    ("commitizen", &["cz", "git-cz"]),
    ("npm-check-updates", &["ncu"]),
    ("@arethetypeswrong/cli", &["attw"]),
    ("@typescript/native-preview", &["tsgo"]),
    ("@redwoodjs/core", &["rw"]),
    ("nuxt", &["nuxi"]),
    ("storybook", &["sb"]),
    ("dependency-cruiser", &["depcruise"]),
    ("vite-plus", &["vp"]),
];
const MOST_CHOICES: usize = 32;
const UMBRELLA_COMMANDS: &[&str] = &["validate", "verify", "ci", "check", "all"];
const FILTERS: &[&str] = &["--filter", "-F", "--workspace", "-w", "--scope", "--from", "--include"];
const FOLDERS: &[&str] = &["--prefix", "-C", "--dir", "--cwd"];
const VALUED: &[&str] = &[
    "--filter",
    "-F",
    "--workspace",
    "--scope",
    "--from",
    "--include",
    "--exclude",
    "--prefix",
    "-C",
    "--dir",
    "--cwd",
    "--loglevel",
    "--reporter",
    "--concurrency",
    "--workspace-concurrency",
    "--jobs",
    "--package",
    "--env-file",
    "--max-parallel",
];

pub const TERMS: &[Term] = &[
    Term::List("subcommands that package managers have built in", BUILT_IN),
    Term::Table("packages with programs of other names", PROGRAMS),
    Term::List("subcommands with which the toolkit of the `test` script runs that too", UMBRELLA_COMMANDS),
    Term::List("options of a package manager that pick members", FILTERS),
    Term::List("those that pick a folder", FOLDERS),
    Term::List("those that take a value", VALUED),
];

fn read(_path: &str, text: &str) -> Reading {
    let root = data::json(text)?;
    let mut tasks =
        Tasks::from_table(&root["scripts"], |script| Task::running(script, with_arguments)).unwrap_or_default();
    let hooks = |name: &String| ["pre", "post"].map(|when| format!("{when}{name}"));
    tasks.named.iter_mut().for_each(|(name, task)| task.needs.extend(hooks(name)));
    let test = &root["scripts"]["test"];
    for (name, _) in root["scripts"].entries().filter(|(_, script)| is_umbrella(script, test)) {
        tasks.task(name).needs.push("test".into());
    }
    for (name, script) in root["wireit"].entries() {
        *tasks.task(name) = Task::running(&script["command"], with_arguments).needing(script["dependencies"].texts());
    }
    tasks.package = root["name"].text().unwrap_or_default().to_owned();
    for (name, _) in ["dependencies", "devDependencies", "bin"].iter().flat_map(|key| root[key].entries()) {
        let programs = PROGRAMS.iter().filter(|(package, _)| *package == name).flat_map(|(_, programs)| *programs);
        tasks.other_names.extend(owned(programs.copied().chain([name])));
    }
    tasks.other_names.extend(root.get("bin").map(|_| tasks.package.clone()));
    Ok(Some(tasks))
}

/// `toolkit validate`, where the tests are run by `toolkit test`.
fn is_umbrella(script: &Node, test: &Node) -> bool {
    let start = |script: &'_ Node| owned(script.text().unwrap_or_default().split(' ').take(2));
    matches!(
        (&start(script)[..], &start(test)[..]),
        ([toolkit, command], [same, tests])
            if toolkit == same && tests == "test" && UMBRELLA_COMMANDS.contains(&command.as_str()) && !is_known(toolkit)
    )
}

fn call(words: &[String]) -> Option<Call> {
    let everywhere =
        |names: &[&str]| Call { names: owned(names.iter().copied()), members: Some(Vec::new()), ..Call::default() };
    let arguments = Arguments::of(words, VALUED);
    let call = match (program_name(&words[0]), arguments.operands.as_slice()) {
        ("turbo", ["run", names @ ..] | names) | ("lerna", ["run", names @ ..]) => everywhere(names),
        ("lerna", ["exec", ..]) => {
            in_each_member(&[owned(arguments.operands[1..].iter().copied()).as_slice(), arguments.rest].concat())
        }
        ("lerna", _) => return None,
        ("nx", operands) => {
            let listed = arguments.values(&["-t", "--target", "--targets"]).chain(operands.iter().copied());
            // A project may stand before a target's name, and a configuration after it.
            let of_projects = operands.iter().filter_map(|operand| Some(operand.split_once(':')?.1));
            let of_projects = of_projects.flat_map(|target| target.split(':').take(1).chain([target]));
            Call {
                is_open: true,
                ..everywhere(&listed.flat_map(|word| word.split(',')).chain(of_projects).collect::<Vec<_>>())
            }
        }
        ("npm" | "pnpm" | "yarn" | "bun" | "nr", _) => return package_manager(words),
        (_, names) => Call::of_operands(&names.iter().filter_map(|name| name.split(' ').next()).collect::<Vec<_>>()),
    };
    Some(Call { is_optional: true, ..call })
}

fn running(command: Vec<String>) -> Call {
    Call { otherwise: command, is_optional: true, ..Call::default() }
}

/// The command is run from a folder that is not known, so that it may find the tasks of any member.
fn in_each_member(command: &[String]) -> Call {
    Call { folder: Some("*".into()), ..running(command.to_vec()) }
}

/// The patterns of the names that a regular expression such as `/^test:(unit|types)$/` picks.
fn selected(expression: &str) -> Vec<String> {
    let start = if expression.starts_with('^') { "" } else { "*" };
    let end = if expression.ends_with('$') { "" } else { "*" };
    let plain = expression.trim_matches(['^', '$']).replace(".*", "*").replace(".+", "*").replace('\\', "");
    let (before, rest) = plain.split_once('(').unwrap_or(("", &plain));
    let (choices, after) = rest.split_once(')').unwrap_or((rest, ""));
    let after = if after.contains(['(', '[', '?']) { "*" } else { after };
    let choices = choices.trim_start_matches("?:").split('|');
    let choices = choices.map(|choice| if choice.contains(['?', '[']) { "*" } else { choice });
    choices.take(MOST_CHOICES).map(|choice| [start, before, choice, after, end].concat()).collect()
}

fn package_manager(words: &[String]) -> Option<Call> {
    let manager = program_name(&words[0]);
    // To pnpm, `-w` means the workspace's root, and takes no value.
    let valued = [VALUED, if manager == "npm" { &["-w"] } else { &[] }].concat();
    let leading = |count| Arguments::up_to(count, words, &valued);
    let (count, is_in_members) = match leading(3).operands.as_slice() {
        ["workspace", _, ..] | ["workspaces", "foreach", ..] => (3, true),
        ["workspaces" | "recursive", ..] => (2, true),
        _ => (1, false),
    };
    let head = leading(count);
    let script = |count| {
        Some(leading(count))
            .filter(|arguments| arguments.operands.len() == count)
            .map(|arguments| Call::of_first(&arguments))
    };
    let call = match *head.operands.get(count - 1)? {
        "run" | "run-script" if manager == "npm" || manager == "pnpm" => script(count + 1)?,
        "run" => script(count + 1)?.or_program(),
        "exec" | "dlx" | "x" => running([&owned(["npx"]), head.rest].concat()),
        "node" => running([&owned(["node"]), head.rest].concat()),
        "test" | "build" if manager == "bun" && !head.has(FILTERS) => return None,
        "test" | "t" | "tst" | "it" | "cit" | "install-test" | "install-ci-test" => {
            Call { names: owned(["test"]), ..Call::of_first(&head) }
        }
        "start" => Call { generated_from: &["server.js"], ..Call::of_first(&head) },
        name if manager == "npm" || BUILT_IN.contains(&name) && !(name == "check" && manager != "yarn") => {
            return (manager != "npm" && matches!(name, "check" | "ci"))
                .then(|| Call { is_optional: true, ..Call::of_first(&head) });
        }
        _ => Call::of_first(&head).or_program(),
    };
    let all = if manager == "npm" {
        Arguments::of(words, &valued)
    } else {
        leading(count + usize::from(head.operands.last() == Some(&"run")))
    };
    let filters =
        owned(all.values(FILTERS).chain(head.operands.get(1).copied().filter(|_| head.first() == "workspace")));
    let is_everywhere =
        is_in_members || !filters.is_empty() || all.has(&["-r", "--recursive", "--workspaces", "-ws", "--ws"]);
    let expression = call.names.first().and_then(|name| name.strip_prefix('/')?.strip_suffix('/'));
    let is_optional = call.is_optional || expression.is_some() || all.has(&["--if-present"]);
    let names = expression.map_or_else(|| call.names.clone(), selected);
    // `pnpm -r exec` runs its command in each member.
    let folder = all.value(FOLDERS).or((is_everywhere && names.is_empty()).then(|| "*".into()));
    Some(Call { names, folder, members: is_everywhere.then_some(filters), is_optional, ..call })
}
