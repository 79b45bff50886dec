//! Seeded property tests: no bytes upset a reader, and nothing but its content decides a repository's hash.

use std::fmt::Debug;

use assessor_core::{Content, Entry, Error, History, Options, Release, Request, Snapshot, Source, assess};
use assessor_tests::cases::{self, Case};
use assessor_tests::readers;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// What opens, closes or steers something in one format or another, and letters whose case changes their length.
const TOKENS: &str = "( ) [ ] { } < > </ /> \" ' ` ``` \"\"\" \\ $ $( ${ ${{ }} #{ # ## // /* */ / .. . * ** ? ! : :: ; , = := \
    => | || && & - -- @ % <<A <?php --- if then fi do end def fn class import test it skip assert run: steps: &a *a \
    npm make cd 0 99999999999999999999 é 日 𝒜 İ ẞ K \u{301} \u{a0} \u{2028} \u{feff} \0";

fn check<T: Debug>(cases: u32, inputs: impl Strategy<Value = T>, property: impl Fn(T)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    outcome.unwrap();
}

fn token() -> impl Strategy<Value = &'static [u8]> {
    let spaces = [" ", " ", " ", "\n", "\n", "\n  ", "\n\t", "\r"];
    select(TOKENS.split(' ').chain(spaces).map(str::as_bytes).collect::<Vec<_>>())
}

#[test]
fn no_bytes_upset_a_reader() {
    check(400, (select(readers::all()), vec(any::<u8>(), 0..200)), |(reader, bytes)| reader.read(&bytes));
}

#[test]
fn no_soup_of_tokens_upsets_a_reader() {
    check(600, (select(readers::all()), vec(token(), 0..60)), |(reader, tokens)| reader.read(&tokens.concat()));
}

#[test]
fn no_edit_of_a_sound_file_upsets_a_reader() {
    let edits = vec((any::<Index>(), 0..4_usize, token()), 1..6);
    let seeds = readers::seeds();
    for (_, family) in readers::families() {
        let own: Vec<_> = seeds.iter().filter(|(reader, _)| family.contains(reader)).cloned().collect();
        check(100, (select(own), &edits), |((reader, mut bytes), edits)| {
            for (place, removed, token) in edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + removed), token.iter().copied());
            }
            reader.read(&bytes);
        });
    }
}

type Files = Vec<(Entry, Vec<u8>)>;

/// The files of a few cases together, so that they bear on each other, and the first one's history.
fn repository() -> impl Strategy<Value = (Files, History)> {
    let mut cases = cases::all();
    cases.retain(|case| case.values("encode").chain(case.values("pad")).next().is_none());
    vec(select(cases), 1..4).prop_map(|cases| {
        let mut files: Files = cases.iter().flat_map(Case::entries).collect();
        files.sort_by(|left, right| left.0.path.cmp(&right.0.path));
        files.dedup_by(|left, right| left.0.path == right.0.path);
        (files, cases[0].history())
    })
}

/// The hash, or the refusal, under each release.
fn hashes(snapshot: &Snapshot) -> Vec<Result<String, Error>> {
    let under = |release: &&'static Release| {
        let mut options = Options::default();
        options.release = Some(release);
        assess(snapshot, &options).map(|report| report.hash)
    };
    Release::all().iter().map(under).collect()
}

/// Hands its files over in its own order.
struct Unsorted(Files, History);

impl Source for Unsorted {
    fn read(&self, requests: &[Request<'_>], visit: &(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error> {
        for (entry, bytes) in &self.0 {
            if let Some(index) = requests.iter().position(|request| request.path == entry.path) {
                visit(index, Content::Bytes(bytes));
            }
        }
        Ok(())
    }

    fn history(&self) -> Result<History, Error> {
        Ok(self.1.clone())
    }
}

#[test]
fn the_order_of_files_and_commits_never_changes_a_hash() {
    let shuffled =
        repository().prop_flat_map(|(files, history)| (Just(files.clone()).prop_shuffle(), Just((files, history))));
    check(60, shuffled, |(shuffled, (files, history))| {
        let mut reversed = history.clone();
        if let History::Complete(commits) = &mut reversed {
            commits.reverse();
        }
        let entries = shuffled.iter().map(|(entry, _)| entry.clone()).collect();
        let unsorted = Snapshot::new(entries, Box::new(Unsorted(shuffled, reversed))).unwrap();
        assert_eq!(hashes(&unsorted), hashes(&Snapshot::from_entries(files, history).unwrap()));
    });
}

#[test]
fn line_ends_never_change_a_hash() {
    check(60, (repository(), 1..4_usize), |((files, history), every)| {
        let with_returns = files.iter().map(|(entry, bytes)| {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').enumerate();
            let lines = lines.map(|(number, line)| match line.strip_suffix(b"\n") {
                Some(text) if number % every == 0 => [text, b"\r\n"].concat(),
                _ => line.to_vec(),
            });
            (entry.clone(), lines.flatten().collect())
        });
        let mixed = Snapshot::from_entries(with_returns, history.clone()).unwrap();
        assert_eq!(hashes(&mixed), hashes(&Snapshot::from_entries(files, history).unwrap()));
    });
}

#[test]
fn the_number_of_threads_never_changes_a_hash() {
    let pools = [1, 7].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    check(60, repository(), |(files, history)| {
        let snapshot = Snapshot::from_entries(files, history).unwrap();
        assert_eq!(pools[0].install(|| hashes(&snapshot)), pools[1].install(|| hashes(&snapshot)));
    });
}
