//! Bundler and RubyGems: Gemfiles, gemspecs and `Gemfile.lock`.

use super::script::{self, Kind, Token};
use super::{
    Dependency, Ecosystem, LabelKind, Lock, Manifest, Package, Pin, Purpose, Scope, Table, Usage, Use, Wire, listed_for,
};
use crate::collections::Set;
use crate::data::{Malformed, Node, Value};
use crate::evidence::Files;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "Bundler",
    since: Edition::V1_0,
    manifests: &["Gemfile", "gems.rb", "*.gemspec"],
    lockfiles: &["Gemfile.lock", "gems.locked"],
    extensions: &["rb", "rake", "ru"],
    is_inherited: true,
    read_manifest,
    read_lock,
    complete,
    use_of,
};

const TOOLS: &[&str] = &[
    "rake",
    "rspec*",
    "minitest*",
    "test-unit",
    "rubocop*",
    "standard",
    "simplecov*",
    "yard",
    "pry*",
    "bundler",
    "fastlane*",
    "cocoapods*",
    "xcpretty",
    "xcode*",
    "jazzy",
    "danger*",
    "github-pages",
    "jekyll*",
    "asciidoctor*",
    "mdl",
    "*ronn*",
];
const TOOLS_FOR_OTHER_LANGUAGES: &[&str] =
    &["cocoapods*", "fastlane*", "xcode*", "jazzy", "danger*", "github-pages", "jekyll*", "asciidoctor*"];
const LOADED_BY_OTHERS: &[&str] = &[
    "zeitwerk",
    "pg",
    "mysql2",
    "trilogy",
    "sqlite3",
    "puma",
    "unicorn",
    "thin",
    "falcon",
    "passenger",
    "webrick",
    "rackup",
    "rack",
    "bootsnap",
    "tzinfo*",
    "bcrypt",
    "redis*",
    "hiredis*",
    "*-rails",
    "base64",
    "bigdecimal",
    "csv",
    "drb",
    "logger",
    "mutex_m",
    "ostruct",
    "racc",
    "rexml",
    "json",
    "benchmark",
    "net-*",
    "ffi",
    "foreman",
];
const REQUIRE_NAMES: Table = &[
    ("activesupport", &["active_support"]),
    ("activerecord", &["active_record"]),
    ("activemodel", &["active_model"]),
    ("activejob", &["active_job"]),
    ("actionpack", &["action_controller", "action_dispatch", "action_pack"]),
    ("actionview", &["action_view"]),
    ("actionmailer", &["action_mailer"]),
    ("railties", &["rails"]),
    ("concurrent-ruby", &["concurrent"]),
    ("rubyzip", &["zip"]),
    ("sinatra-contrib", &["sinatra"]),
    ("rspec-*", &["rspec"]),
    ("ruby-openai", &["openai"]),
];
/// These do nothing until code calls them, so loading the whole bundle is no use of them.
const CONSTANTS: Table = &[
    ("httparty", &["HTTParty"]),
    ("faraday", &["Faraday"]),
    ("rest-client", &["RestClient"]),
    ("stripe", &["Stripe"]),
    ("jwt", &["JWT"]),
    ("redcarpet", &["Redcarpet"]),
    ("prawn", &["Prawn"]),
    ("chronic", &["Chronic"]),
    ("octokit", &["Octokit"]),
    ("rqrcode", &["RQRCode"]),
];

pub const TERMS: &[Term] = &[
    Term::List("gems that are tools for development", TOOLS),
    Term::List("those that, among other source, show a whole Gemfile to be for development", TOOLS_FOR_OTHER_LANGUAGES),
];
pub const USE_TERMS: &[Term] = &[
    Term::List("gems that a server, a framework or another gem loads", LOADED_BY_OTHERS),
    Term::Table("gems that are required by another name", REQUIRE_NAMES),
    Term::Table("gems that must be named even where the whole bundle is loaded", CONSTANTS),
];

fn read_manifest(path: &str, text: &str) -> Result<Manifest, Malformed> {
    let tokens = script::tokens(text, &[("#", "\n"), ("=begin", "\n=end")]);
    Ok(if path::extension(path) == "gemspec" { gemspec(&tokens, text) } else { gemfile(&tokens) })
}

fn gem(statement: &[Token<'_>], scope: Scope) -> Option<Dependency> {
    let start = statement.iter().position(|token| token.kind == Kind::Text)?;
    let (name, rest) = (statement[start], &statement[start + 1..]);
    let arguments = rest.iter().take_while(|token| token.kind != Kind::Word || token.is("freeze"));
    let requirement = arguments.filter_map(Token::string).collect::<Vec<_>>().join(", ");
    let has = |keys: &[&str]| rest.iter().any(|token| keys.iter().any(|key| token.is(key)));
    let is_exact = requirement.trim_start_matches(['=', ' ']).starts_with(|first: char| first.is_ascii_digit());
    let pin = if has(&["path"]) { Pin::Local } else { Pin::exact_if(is_exact || has(&["ref", "tag"])) };
    let is_grouped = has(&["group", "groups"]) && !has(&["production", "default"]);
    let scope = if is_grouped || fits_any(name.text, TOOLS) { Scope::Development } else { scope };
    (!name.text.contains("#{")).then(|| Dependency {
        // Bundler never lists itself among the locked gems.
        is_conditional: name.text == "bundler" || has(&["if", "unless", "platform", "platforms", "install_if"]),
        is_implicit: has(&["require"]),
        ..Dependency::new(name.text, name.line, scope, &requirement, pin)
    })
}

fn gemfile(tokens: &[Token<'_>]) -> Manifest {
    let mut manifest = Manifest::default();
    // For each open block: whether its gems are for development, and whether they are conditional.
    let mut blocks: Vec<(bool, bool)> = Vec::new();
    for statement in script::statements(tokens) {
        let has = |word| statement.iter().any(|token| token.is(word));
        let (for_development, is_conditional) = blocks.last().copied().unwrap_or_default();
        match statement[0].text {
            "gem" => {
                let gem = gem(statement, if for_development { Scope::Development } else { Scope::Runtime });
                let gem = gem.filter(|_| {
                    statement.iter().skip(1).find(|token| !token.is("(")).is_some_and(|name| name.kind == Kind::Text)
                });
                manifest.has_computed_dependencies |= gem.is_none();
                manifest
                    .dependencies
                    .extend(gem.map(|gem| Dependency { is_conditional: is_conditional || gem.is_conditional, ..gem }));
            }
            "gemspec" | "eval_gemfile" | "eval" | "instance_eval" => manifest.has_computed_dependencies = true,
            "end" => drop(blocks.pop()),
            "group" if has("do") => blocks.push((!has("production") && !has("default"), is_conditional)),
            "if" | "unless" | "case" | "begin" | "def" => blocks.push((for_development, true)),
            opening if has("do") => blocks.push((for_development, is_conditional || opening != "source")),
            _ => manifest.has_computed_dependencies |= has("gem"),
        }
    }
    manifest
}

fn gemspec(tokens: &[Token<'_>], text: &str) -> Manifest {
    let mut manifest = Manifest { purpose: Purpose::Library, ..Manifest::default() };
    let mut details = Vec::new();
    for statement in script::statements(tokens) {
        let strings: Vec<Node> =
            statement.iter().filter(|token| token.kind == Kind::Text).map(|token| token.to_node()).collect();
        let first = strings.first().and_then(Node::text).map(str::to_owned);
        let values = Node { value: Value::List(strings), ..Node::default() };
        // A name that is no string is worked out from a list elsewhere.
        let mut calls = statement
            .iter()
            .zip(1..)
            .filter(|(call, _)| call.text.ends_with("add_dependency") || call.text.ends_with("add_runtime_dependency"));
        manifest.has_unread_list |= calls.any(|(_, next)| {
            statement[next..].iter().find(|token| !token.is("(")).is_some_and(|name| name.kind == Kind::Word)
        });
        let is_literal = statement[1..].iter().all(|token| token.kind != Kind::Word || token.is("freeze"));
        match statement[0].text.rsplit('.').next().unwrap_or_default() {
            "add_dependency" | "add_runtime_dependency" => manifest.dependencies.extend(gem(statement, Scope::Runtime)),
            "add_development_dependency" => manifest.dependencies.extend(gem(statement, Scope::Development)),
            "name" | "Gem" => manifest.name = first.or(manifest.name),
            "author" | "authors" | "email" if is_literal => manifest.label(LabelKind::Author, &values),
            "summary" | "description" if is_literal => manifest.label(LabelKind::Description, &values),
            "executable" | "executables" if is_literal => details.push(("executables".to_owned(), values)),
            "executables" => details.extend(word_list(statement, text).map(|words| ("executables".to_owned(), words))),
            "bindir" => details.push(("bindir".to_owned(), values)),
            _ => {}
        }
    }
    Manifest { details: Node { value: Value::Table(details.into()), ..Node::default() }, ..manifest }
}

/// The words of `name = %w[one two]`.
fn word_list(statement: &[Token<'_>], text: &str) -> Option<Node> {
    let [_, _, percent, letter, opener, .., closer] = statement else { return None };
    let offset = |token: &Token<'_>| token.text.as_ptr().addr() - text.as_ptr().addr();
    let is_list = percent.is("%") && letter.is("w") && opener.nesting() > 0 && closer.nesting() < 0;
    let words =
        text.get(offset(opener) + 1..offset(closer)).filter(|words| is_list && !words.contains([']', ')', '}']))?;
    let words = words.split_whitespace().map(|word| Token { text: word, ..*opener }.to_node());
    Some(Node { value: Value::List(words.collect()), ..Node::default() })
}

fn read_lock(path: &str, text: &str) -> Result<Lock, Malformed> {
    let mut lock = Lock::new("Bundler", if path::name(path) == "gems.locked" { "gems.rb" } else { "Gemfile" });
    let (mut section, mut owner) = ("", "");
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        let entry = text.trim();
        let (name, version) = entry.split_once(" (").unwrap_or((entry, ""));
        match (section, text.len() - text.trim_start().len()) {
            (_, 0) if entry.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ') => section = entry,
            (_, 0) => return Err(Malformed { line, cause: "a line belongs to no section".into() }),
            ("GEM" | "GIT" | "PATH", 4) => {
                owner = name;
                lock.hold(name, version.trim_end_matches(')'));
            }
            ("GEM" | "GIT", 6) => lock.expect_peer(owner, name),
            ("DEPENDENCIES", 2) => lock.request("", name.trim_end_matches('!'), ""),
            _ => {}
        }
    }
    Ok(lock)
}

fn complete(packages: &mut [Package], files: &Files) {
    let gems = packages.iter().filter(|package| package.manifest.purpose == Purpose::Library);
    let gem_folders: Set<String> = gems.map(|gem| gem.folder.clone()).collect();
    let gem_names: Set<String> = packages.iter().filter_map(|package| package.manifest.name.clone()).collect();
    for package in packages {
        let is_gemfile = package.manifest.purpose != Purpose::Library;
        // Beside a gemspec, or above several, a Gemfile lists what its developers need.
        let is_for_development = is_gemfile
            && (gem_folders.contains(&package.folder)
                || only_brings_a_tool(package, files)
                || package.manifest.has_computed_dependencies
                    && gem_folders.iter().any(|gem| path::parent(gem) == package.folder));
        for dependency in &mut package.manifest.dependencies {
            dependency.scope = if is_for_development { Scope::Development } else { dependency.scope };
            dependency.pin = if gem_names.contains(&dependency.name) { Pin::Local } else { dependency.pin };
        }
        if is_gemfile && !is_for_development {
            package.manifest.purpose = Purpose::Application;
        }
        let details = &package.manifest.details;
        let folder = details["bindir"].texts().next().unwrap_or("bin");
        for (line, name) in details["executables"].items().iter().filter_map(|node| Some((node.line, node.text()?))) {
            let written = format!("{folder}/{name}");
            package.manifest.wires.extend(Wire::to_any("binary", line, &written, &package.folder, &[&written], files));
            package.manifest.programs.push(name.to_owned());
        }
    }
}

/// The other gems beside such a tool are what it needs, or fix the versions of that.
fn only_brings_a_tool(gemfile: &Package, files: &Files) -> bool {
    gemfile.manifest.dependencies.iter().any(|gem| fits_any(&gem.name, TOOLS_FOR_OTHER_LANGUAGES))
        && !gemfile.has("config.ru", files)
        && (gemfile.is_among_other_source(files) || gemfile.source(files).next().is_none())
}

/// A gem's, a file's or a constant's name without its letter case or separators.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', '/', ':'], "")
}

/// The [`plain`] names that may load this gem.
pub fn require_names(gem: &str) -> impl Iterator<Item = String> {
    let stem = gem.trim_start_matches("ruby-").trim_end_matches("-ruby").trim_end_matches("-rb");
    [plain(gem), plain(stem)].into_iter().chain(listed_for(REQUIRE_NAMES, gem).map(plain))
}

fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let name = dependency.name.as_str();
    let constants: Vec<&str> = listed_for(CONSTANTS, name).collect();
    let is_named = usage.names(name)
        || constants.iter().any(|constant| usage.names(constant))
        || require_names(name).any(|name| usage.spellings(|| usage.telling_names().map(plain)).contains(&name));
    let loads_whole_bundle =
        usage.declared.contains("rails") || usage.declared.contains("railties") || usage.imports("Bundler");
    let is_in_gemfile = usage.package.manifest.purpose != Purpose::Library;
    if is_named || fits_any(name, LOADED_BY_OTHERS) {
        Use::Used
    } else if constants.is_empty()
        && (is_in_gemfile && loads_whole_bundle
            || !usage.strays.is_empty()
            || name.contains('-')
            || usage.is_needed_by_another(name))
    {
        Use::Unknown
    } else {
        Use::Unused
    }
}
