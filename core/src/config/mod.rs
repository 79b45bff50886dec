//! `assessor.toml`: the release, the threshold, the waivers and the confirmation that a repository gives.

mod waiver;

pub use waiver::Waiver;

use crate::data::{self, Node, Value};
use crate::evidence::{Files, path_rules};
use crate::snapshot::text;
use crate::spelling::is_one_of;
use crate::wording::quote;
use crate::{Error, Options, Release, Snapshot, Threshold};

pub const FILE: &str = "assessor.toml";
const VERSION: &str = "1";
const MOST_BYTES: u64 = 1 << 20;
const MOST_WARNINGS: usize = 100;
const KEYS: &[&str] = &["version", "release", "threshold", "waiver", "defended"];
const DEFENDED_KEYS: &[&str] = &["confirmed", "reason"];

#[derive(Default)]
pub struct Config {
    pub release: Option<&'static Release>,
    pub threshold: Option<Threshold>,
    pub waivers: Vec<Waiver>,
    /// Why a person confirms the Defended score, if one does.
    pub defended_reason: Option<String>,
    pub warnings: Vec<String>,
}

impl Config {
    pub fn is_present(files: &Files) -> bool {
        files.at(FILE).is_some() || files.at(path_rules::IGNORE_LIST).is_some()
    }

    pub fn read(snapshot: &Snapshot, options: &Options) -> Result<Self, Error> {
        let mut paths = snapshot.entries().iter().map(|entry| entry.path.as_str());
        match paths.find(|path| path.eq_ignore_ascii_case(FILE)).filter(|_| !options.no_config) {
            None => Ok(Self::default()),
            Some(path) if snapshot.holds_file(path) => Self::parse(&text_of(snapshot, path)?),
            Some(_) => Err(refusal(1, "it is a symbolic link, and links are never followed")),
        }
    }

    fn parse(text: &str) -> Result<Self, Error> {
        let root = data::toml(text).map_err(|malformed| refusal(malformed.line, malformed.cause))?;
        if let Some(version) =
            setting(&root, "version", |text| Ok(text.to_owned()))?.filter(|version| version != VERSION)
        {
            return Err(refusal(
                root["version"].line,
                format!("this program reads version {VERSION}, not {}", quote(&version)),
            ));
        }
        let tables = field(&root, "waiver").map_or(&[][..], Node::items);
        let unknown =
            unknown_keys(&root, KEYS).chain(tables.iter().flat_map(|table| unknown_keys(table, waiver::KEYS)));
        let defended = field(&root, "defended");
        let unknown = unknown.chain(defended.into_iter().flat_map(|table| unknown_keys(table, DEFENDED_KEYS)));
        Ok(Self {
            release: setting(&root, "release", Release::named)?,
            threshold: setting(&root, "threshold", str::parse)?,
            waivers: tables.iter().map(Waiver::parse).collect::<Result<_, _>>()?,
            defended_reason: defended.map(confirmation).transpose()?.flatten(),
            warnings: unknown.take(MOST_WARNINGS).collect(),
        })
    }
}

fn confirmation(table: &Node) -> Result<Option<String>, Error> {
    match field(table, "confirmed") {
        Some(confirmed) if confirmed.is_false() => Ok(None),
        Some(confirmed) if confirmed.is_true() => reason(table)?
            .map(Some)
            .ok_or_else(|| refusal(table.line, "the confirmation of Defended gives no `reason`")),
        _ => Err(refusal(table.line, "`[defended]` needs `confirmed = true` and a `reason`, or `confirmed = false`")),
    }
}

/// On one line, unless it is blank.
fn reason(table: &Node) -> Result<Option<String>, Error> {
    let reason = setting(table, "reason", |text| Ok(text.split_whitespace().collect::<Vec<_>>().join(" ")))?;
    Ok(reason.filter(|reason| !reason.is_empty()))
}

fn text_of(snapshot: &Snapshot, path: &str) -> Result<String, Error> {
    let bytes = snapshot.source().read_one(path, MOST_BYTES);
    Ok(text::decode(&bytes.ok_or_else(|| refusal(1, "it cannot be read, or is over 1 MiB"))?).into_owned())
}

/// A key's value, in whatever letter case the key was typed.
fn field<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    table.entries().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, node)| node)
}

fn setting<T>(table: &Node, key: &str, parse: impl Fn(&str) -> Result<T, Error>) -> Result<Option<T>, Error> {
    let parsed = field(table, key).map(|node| match &node.value {
        Value::Scalar(text) => parse(text).map_err(|error| refusal(node.line, error)),
        _ => Err(refusal(node.line, format!("`{key}` takes one value, not a list or a table"))),
    });
    parsed.transpose()
}

fn unknown_keys<'a>(table: &'a Node, known: &'a [&str]) -> impl Iterator<Item = String> {
    let unknown = table.entries().filter(|(key, _)| !is_one_of(key, known));
    unknown.map(|(key, node)| {
        format!(
            "{FILE}:{}: the unknown key {} has no effect; the keys here are {}",
            node.line,
            quote(key),
            known.join(", ")
        )
    })
}

fn refusal(line: u32, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{FILE}:{line}: {cause}. Correct the file, or set it aside with --no-config"))
}
