//! What a compiler's or a bundler's settings say about where modules are, and where output goes.

use crate::data::{self, Node};
use crate::ecosystem::script::{self, Kind, Token};
use crate::evidence::Files;
use crate::path;
use crate::sieve::Sieve;

const MOST_EXTENDED: usize = 16;
const MOST_ALIAS_TOKENS: usize = 2000;

#[derive(Debug, Clone, Default)]
pub struct ModuleSettings {
    /// As written, since it may name a package.
    pub extends: Vec<String>,
    /// The repository folder where bare specifiers are looked for.
    pub base: Option<String>,
    /// A specifier with at most one `*`, and the repository paths that it stands for. None where they are not known.
    aliases: Vec<(String, Vec<String>)>,
    sieve: Sieve,
    /// As written, since an extending file may mean them from its own folder.
    pub outputs: Vec<String>,
    /// Several folders are merged into one tree, so a relative import may lie in any.
    pub merges_folders: bool,
    /// They are a program, which may work its paths out.
    pub is_script: bool,
}

impl ModuleSettings {
    pub(in crate::ecosystem) fn read(path: &str, text: &str) -> Option<Self> {
        let (name, extension) = (path::name(path), path::extension(path));
        if matches!(extension, "json" | "jsonc") {
            let is_settings = name.contains("sconfig")
                || name.starts_with("deno.")
                || name.starts_with("import_map")
                || text.contains("\"compilerOptions\"");
            is_settings.then(|| Some(Self::of_compiler(path::parent(path), &data::jsonc(text).ok()?))).flatten()
        } else if name.contains(".config.") || name.starts_with("webpack") || path.contains(".vitepress/config") {
            let aliases = [bundler_aliases, mapped_names].map(|read| read(path::parent(path), text)).concat();
            (!aliases.is_empty()).then(|| Self { is_script: true, ..Self::with_aliases(aliases) })
        } else {
            None
        }
    }

    fn of_compiler(folder: &str, root: &Node) -> Self {
        let options = &root["compilerOptions"];
        let base = options["baseUrl"].text().and_then(|base| path::join(folder, base));
        let from = base.as_deref().unwrap_or(folder);
        let paths = options["paths"].entries().map(|(pattern, targets)| {
            (
                pattern.to_owned(),
                targets.texts().filter_map(|target| path::join(from, without_variable(target))).collect(),
            )
        });
        let import_map = root["imports"].entries().flat_map(|(name, target)| {
            folder_alias(
                name,
                target.text().filter(|target| target.starts_with('.')).and_then(|target| path::join(folder, target)),
            )
        });
        let aliases = paths.chain(import_map).collect();
        let outputs = ["outDir", "declarationDir", "outFile"].into_iter().filter_map(|key| options[key].text());
        Self {
            extends: root["extends"].texts().map(str::to_owned).collect(),
            outputs: outputs.map(|output| without_variable(output).to_owned()).collect(),
            merges_folders: !options["rootDirs"].is_null(),
            base,
            ..Self::with_aliases(aliases)
        }
    }

    fn with_aliases(aliases: Vec<(String, Vec<String>)>) -> Self {
        let sieve = Sieve::new(&mut aliases.iter().map(|(pattern, _)| pattern.as_bytes()));
        Self { aliases, sieve, ..Self::default() }
    }

    /// The aliases that a specifier may fit, in order.
    pub fn aliases_near(&self, specifier: &str) -> impl Iterator<Item = &(String, Vec<String>)> + use<'_> {
        self.sieve.candidates(specifier).into_iter().map(|place| &self.aliases[place])
    }

    /// The settings at `path`, and then those in the repository that they extend, each with its folder.
    pub fn chain<'a>(path: &str, files: &'a Files) -> Vec<(&'a str, &'a Self)> {
        let mut waiting = vec![path.to_owned()];
        let mut chain = Vec::new();
        while let Some(path) = waiting.pop().filter(|_| chain.len() < MOST_EXTENDED) {
            let Some(file) = files.open(&path).or_else(|| files.open(&format!("{path}.json"))) else { continue };
            let Some(settings) = file.ecosystem.as_ref().and_then(|facts| facts.module_settings.as_ref()) else {
                continue;
            };
            let folder = path::parent(&file.path);
            waiting.extend(settings.extends.iter().filter_map(|extended| path::join(folder, extended)));
            chain.push((folder, settings));
        }
        chain
    }
}

fn without_variable(path: &str) -> &str {
    path.trim_start_matches("${configDir}/")
}

fn folder_alias(name: &str, target: Option<String>) -> [(String, Vec<String>); 2] {
    let name = name.trim_end_matches(['/', '$']);
    let below = target.iter().filter_map(|folder| path::join(folder, "*")).collect();
    [(name.to_owned(), target.into_iter().collect()), (format!("{name}/*"), below)]
}

/// Reads `alias: { name: path }` and `alias: [{ find: name, replacement: path }]`.
fn bundler_aliases(folder: &str, text: &str) -> Vec<(String, Vec<String>)> {
    let Some(start) = crate::snapshot::text::find(text, "alias") else { return Vec::new() };
    let tokens = script::tokens(&text[start..], &[("//", "\n"), ("/*", "*/")]);
    let tokens = &tokens[..tokens.len().min(MOST_ALIAS_TOKENS)];
    let starts = (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Word && tokens[at].text.ends_with("alias"));
    let mut aliases = Vec::new();
    let mut sought = None;
    for (key, strings) in starts.flat_map(|at| properties(&tokens[at + 1..])) {
        let name = match key {
            "find" => {
                sought = strings.first().copied();
                continue;
            }
            "replacement" => sought.take(),
            _ => Some(key),
        };
        let target = path::join(folder, &strings.join("/")).filter(|_| !strings.is_empty());
        aliases.extend(name.into_iter().flat_map(|name| folder_alias(name, target.clone())));
    }
    aliases
}

/// Reads `moduleNameMapper: { "^name/(.*)$": "<rootDir>/folder/$1" }`.
fn mapped_names(folder: &str, text: &str) -> Vec<(String, Vec<String>)> {
    let Some((_, mapper)) = text.split_once("moduleNameMapper") else { return Vec::new() };
    let tokens = script::tokens(mapper, &[("//", "\n")]);
    let aliases =
        properties(&tokens[..tokens.len().min(MOST_ALIAS_TOKENS)]).into_iter().filter_map(|(pattern, targets)| {
            let name = pattern
                .trim_start_matches('^')
                .split('(')
                .next()
                .filter(|name| !name.contains('\\') && !name.is_empty())?;
            let target = targets.first()?.strip_prefix("<rootDir>/")?.trim_end_matches("$1");
            Some(folder_alias(name, path::join(folder, target)))
        });
    aliases.flatten().collect()
}

/// Each `key: value` in the brackets that follow the first token, as the key and the strings in the value.
fn properties<'a>(tokens: &[Token<'a>]) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut properties: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().skip(1) {
        depth += token.nesting();
        if depth <= 0 {
            break;
        } else if tokens.get(at + 1).is_some_and(|next| next.is(":")) {
            properties.push((token.text, Vec::new()));
        } else if let Some(((_, strings), string)) = properties.last_mut().zip(token.string()) {
            strings.push(string);
        }
    }
    properties
}
