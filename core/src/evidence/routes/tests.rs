//! Runs the small applications of `test-corpus/routes`, each of which lists all its mutating routes.

use super::{Routes, gather};
use crate::evidence::Evidence;
use crate::{History, Options, Release, Snapshot};

const CORPUS: &[&str] = &[
    include_str!("../../../../test-corpus/routes/javascript.txt"),
    include_str!("../../../../test-corpus/routes/python.txt"),
    include_str!("../../../../test-corpus/routes/others.txt"),
];

fn routes_of<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Routes {
    let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec()));
    let snapshot = Snapshot::from_files(files, History::None).unwrap();
    let evidence = Evidence::gather(&snapshot, Release::latest().edition, &Options::default()).unwrap();
    gather(&snapshot, &evidence).unwrap()
}

#[test]
fn each_application_has_the_routes_that_it_lists() {
    let mut faults = Vec::new();
    for case in CORPUS.iter().flat_map(|text| text.trim_start_matches("=== ").split("\n=== ")) {
        let mut parts = case.split("\n--- ");
        let mut header = parts.next().unwrap().lines();
        let routes = routes_of(parts.map(|file| file.split_once('\n').unwrap()));
        let mutating = routes.list.iter().filter(|route| route.is_mutating);
        let described = mutating.map(|route| format!("{:?} {} {}", route.guard, route.method, route.path));
        let mut found: Vec<_> =
            described.chain(routes.unread.iter().map(|phrase| format!("Unread {phrase}"))).collect();
        let (title, mut wanted) = (header.next().unwrap(), header.collect::<Vec<_>>());
        found.sort();
        wanted.sort_unstable();
        if found != wanted {
            faults.push(format!("{title}\n  wanted {wanted:?}\n  found  {found:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn routers_that_mount_each_other_and_endless_layers_are_never_open() {
    let start = "const express = require('express');\nconst app = express();\nconst inner = express.Router();\n";
    let repeated = "app.use('/a', inner); inner.use('/b', app);\n".repeat(2000);
    let text =
        format!("{start}{repeated}inner.post('/notes', (req, res) => res.end());\n{}", "app.post(\n".repeat(2000));
    let routes = routes_of([("server.js", text.as_str())].into_iter());
    assert_eq!(routes.list.iter().map(|route| route.guard).collect::<Vec<_>>(), [super::Guard::Unknown]);
}
