//! Travis CI.

use super::conditions::only_releases;
use super::reader::STEP_BYTES;
use super::{Frame, Reader, System, Trigger};
use crate::automation::shell;
use crate::automation::variables::Variables;
use crate::data::Node;
use crate::rubric::Term;

pub static TRAVIS: System = System { name: "Travis CI", files: &[".travis.yml"], read };

const DEFAULT_SCRIPTS: &[(&str, &[&str])] = &[
    ("npm test", &["node_js", "node", "javascript"]),
    ("rake", &["ruby"]),
    ("cargo test", &["rust"]),
    ("go test", &["go"]),
    ("mvn test", &["java", "groovy"]),
    ("sbt test", &["scala"]),
    ("phpunit", &["php"]),
    ("make test", &["c", "cpp", "perl"]),
    ("xcodebuild test", &["objective-c", "swift"]),
    ("mix test", &["elixir"]),
    ("rebar3 eunit", &["erlang"]),
    ("cabal test", &["haskell"]),
    ("lein test", &["clojure"]),
    ("dart test", &["dart"]),
    ("crystal spec", &["crystal"]),
    ("R check", &["r"]),
];
const MOST_ALLOWED_FAILURES: usize = 16;
const PHASES: &[&str] = &["before_install", "install", "before_script", "script"];
const OCCASIONS: &[&str] = &["tag IS present", "type = cron", "type = api", "type == cron"];

pub const TRIGGER_TERMS: &[Term] = &[Term::List("conditions of Travis CI that no change meets", OCCASIONS)];
pub const TERMS: &[Term] = &[
    Term::List("phases of Travis CI that can fail a job", PHASES),
    Term::Table("default scripts of Travis CI, with their languages", DEFAULT_SCRIPTS),
];

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let root = reader.document(frame);
    if root.entries().next().is_none() {
        return;
    }
    root["import"]
        .items()
        .iter()
        .for_each(|import| reader.add_foreign(frame, import.line, import.text().unwrap_or_default()));
    let frame = frame.clone().limited_to(Trigger::on_change_if(!only_releases(root["branches"]["only"].texts())));
    let matrix = root.get("jobs").unwrap_or(&root["matrix"]);
    let listed = matrix
        .get("include")
        .map_or_else(|| if matrix.entries().next().is_none() { matrix.items() } else { &[] }, Node::items);
    let has_axis = root
        .entries()
        .any(|(key, values)| values.items().len() > 1 && !key.contains("script") && !key.contains("install"));
    let has_own_job = listed.is_empty() || has_axis || root.get("script").is_some();
    let jobs: Vec<&Node> = has_own_job.then_some(&root).into_iter().chain(listed).collect();
    let allowed = &matrix["allow_failures"];
    let may_fail = |job: &Node| may_fail(&root, job, allowed);
    // A script that other jobs must pass is only let fail for a part of its matrix.
    let is_shared_script_binding =
        jobs.iter().any(|job| (std::ptr::eq(*job, &root) || job.get("script").is_none()) && !may_fail(job));
    for own in jobs {
        // Each job goes through the file's own settings again.
        if !reader.afford(&frame, root.entries().len() + root["env"].items().len() * STEP_BYTES) {
            return;
        }
        let is_tolerated = may_fail(own) && (own.get("script").is_some() || !is_shared_script_binding);
        job(reader, &root, own, &frame.clone().tolerated_if(is_tolerated, own, allowed));
    }
}

/// Whether each job that these settings make fits an entry of `allow_failures`.
fn may_fail(root: &Node, job: &Node, allowed: &Node) -> bool {
    let entries = || allowed.items().iter().take(MOST_ALLOWED_FAILURES);
    let values = |key: &str| job.get(key).unwrap_or(&root[key]).texts().take(MOST_ALLOWED_FAILURES).collect::<Vec<_>>();
    let is_allowed = |key: &str, value: &str| {
        entries().any(|entry| entry.entries().count() == 1 && entry[key].text() == Some(value))
    };
    let covers_axis = |key: &str| !values(key).is_empty() && values(key).iter().all(|value| is_allowed(key, value));
    entries().filter(|entry| entry.entries().next().is_some()).any(|entry| {
        entry.entries().all(|(key, value)| value.text().is_some_and(|value| values(key) == [value]) || covers_axis(key))
    })
}

fn job(reader: &mut Reader<'_>, root: &Node, job: &Node, frame: &Frame) {
    let setting = |key: &str| job.get(key).or(root.get(key));
    let mut variables = Variables::within(&frame.variables);
    let lists = [root, job].into_iter().flat_map(|owner| {
        ["global", "matrix", "jobs"].map(|key| &owner["env"][key]).into_iter().chain([&owner["env"]])
    });
    for command in lists.flat_map(Node::texts).flat_map(shell::commands) {
        command.assignments.into_iter().for_each(|(name, value)| variables.add(&name, value));
    }
    let mut frame = Frame { variables: variables.into(), ..frame.clone() }.limited_to(trigger(root).min(trigger(job)));
    for phase in PHASES.iter().filter_map(|phase| setting(phase)) {
        reader.add_script(&frame, phase, str::to_owned);
        frame = frame.after(phase);
    }
    if setting("script").is_none() {
        let language = setting("language").and_then(Node::text).unwrap_or("ruby");
        let default = DEFAULT_SCRIPTS.iter().find(|(_, languages)| languages.contains(&language));
        reader.add_command(
            &frame,
            setting("language").map_or(1, |node| node.line),
            default.map_or("", |(script, _)| script),
        );
    }
}

fn trigger(owner: &Node) -> Trigger {
    let condition = owner["if"].text().unwrap_or_default().trim();
    if condition == "false" { Trigger::Never } else { Trigger::on_change_if(!OCCASIONS.contains(&condition)) }
}
