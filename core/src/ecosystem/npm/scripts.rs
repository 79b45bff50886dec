//! The files that a package's scripts run.

use crate::automation::shell;
use crate::path;
use crate::rubric::Term;

const INTERPRETERS: &[&str] = &[
    "node",
    "nodemon",
    "tsx",
    "ts-node",
    "ts-node-dev",
    "ts-node-esm",
    "babel-node",
    "vite-node",
    "esno",
    "jiti",
    "bun",
    "deno",
    "zx",
    "electron",
    "sh",
    "bash",
    "zsh",
    "python",
    "python3",
    "ruby",
];
const LAUNCHERS: &[&str] = &["npx", "bunx", "cross-env", "env", "exec", "pnpm", "yarn", "nyc", "c8", "time"];
const SCRIPT_EXTENSIONS: &[&str] = &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "sh", "bash", "py", "rb"];
/// After one of these there is no script file, or it lies in another folder.
const OTHER_MODES: &[&str] =
    &["-e", "--eval", "-p", "--print", "-c", "-m", "--run", "--exec", "-x", "--cwd", "--filter", "--dir"];
const OPTIONS_WITH_VALUES: &[&str] = &[
    "-r",
    "--require",
    "--import",
    "--loader",
    "--experimental-loader",
    "--env-file",
    "--project",
    "-P",
    "--tsconfig",
    "--config",
    "--ignore",
    "-i",
    "--ext",
    "--watch-path",
    "--conditions",
    "-C",
    "--test-reporter",
    "--preload",
    "--test-reporter-destination",
    "--test-name-pattern",
];

pub const TERMS: &[Term] = &[
    Term::List("programs whose first operand is a script file", INTERPRETERS),
    Term::List("programs that start another", LAUNCHERS),
    Term::List("extensions of script files", SCRIPT_EXTENSIONS),
];

/// A word of a script that may be a path.
pub struct Operand {
    pub written: String,
    /// From the repository's root.
    pub path: String,
    /// It is run, so it has to be there.
    pub is_run: bool,
}

pub fn operands(script: &str, folder: &str) -> Vec<Operand> {
    // Such a script looks before it runs, or comes back from a folder at a point that is not known.
    let is_unsure = ["[ ", "test -", "(cd ", "popd", "--cwd"].iter().any(|sign| script.contains(sign));
    let mut folder = folder.to_owned();
    let mut operands = Vec::new();
    for command in shell::commands(script) {
        let words: Vec<&str> = command.words.iter().map(String::as_str).collect();
        if let ["cd" | "pushd", rest @ ..] = words.as_slice() {
            let next = rest.first().filter(|next| is_plain(next)).and_then(|next| path::join(&folder, next));
            let Some(next) = next else { break };
            folder = next;
            continue;
        }
        let run = script_file(&words).filter(|_| !is_unsure && !script.contains("||"));
        for word in words.iter().flat_map(|word| word.split(['=', ' '])).filter(|word| is_plain(word)) {
            let path =
                path::join(&folder, word).filter(|_| word.contains(['/', '.']) && !word.contains("node_modules"));
            operands.extend(path.map(|path| Operand { written: word.to_owned(), path, is_run: run == Some(word) }));
        }
    }
    operands
}

fn is_plain(word: &str) -> bool {
    !word.starts_with(['-', '/', '~', '@']) && !word.contains(['$', '%', '*', '{', '?', ':', '\\'])
}

/// The first such word of a command is its program, after any launchers and variables.
pub fn is_program(word: &str) -> bool {
    !LAUNCHERS.contains(&word) && !word.contains('=')
}

fn script_file<'a>(words: &[&'a str]) -> Option<&'a str> {
    let start = words.iter().position(|word| is_program(word))?;
    let (program, mut arguments) = (words[start], words[start + 1..].iter().copied());
    let is_script = |word: &str| SCRIPT_EXTENSIONS.contains(&path::extension(word));
    if !INTERPRETERS.contains(&program) {
        return (program.contains('/') && is_script(program)).then_some(program);
    }
    while let Some(word) = arguments.next() {
        if OPTIONS_WITH_VALUES.contains(&word) || program == "nodemon" && matches!(word, "--watch" | "-w" | "-e") {
            arguments.next();
        } else if OTHER_MODES.contains(&word) {
            return None;
        } else if !word.starts_with('-') && !matches!(word, "run" | "watch") {
            let is_bare_path =
                word.contains('/') && path::extension(word).is_empty() && !matches!(program, "bun" | "deno");
            return (is_script(word) || is_bare_path).then_some(word);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(script: &str) -> Vec<String> {
        operands(script, "app").into_iter().filter(|operand| operand.is_run).map(|operand| operand.path).collect()
    }

    #[test]
    fn the_file_that_runs_is_found() {
        assert_eq!(run("A=1 cross-env B=2 node -r ./hook.js main.js out.js"), ["app/main.js"]);
        assert_eq!(run("cd tools && ./make.sh; tsx watch ../a.ts"), ["app/tools/make.sh", "app/a.ts"]);
    }

    #[test]
    fn other_words_are_not_run() {
        for script in ["node -e 'a.js'", "rimraf out.js", "node $DIR/a.js", "bun run build", "node a.js || true"] {
            assert!(run(script).is_empty(), "{script}");
        }
    }
}
