//! A verdict as a link: `SITE#v1.` and then its JSON, compressed with zlib, in URL-safe base64.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress, FlushDecompress, Status};
use percent_encoding::percent_decode_str;

use super::{FORMAT_VERSION, Report, Subject, Verdict};
use crate::Error;

const VERSION: &str = "v1";
/// Text that verdicts share, which a link then need not carry. To change it is to make a new version.
const DICTIONARY: &[u8] = include_bytes!("permalink-v1.txt");
const MOST_UNPACKED_BYTES: usize = 1 << 20;
const MOST_NAME_CHARACTERS: usize = 100;
const MOST_ORIGIN_BYTES: usize = 200;

impl Report {
    /// The address at which the page at `site` shows this verdict. It carries no findings.
    pub fn permalink(&self, site: &str) -> String {
        let subject = Subject {
            name: self.subject.name.chars().take(MOST_NAME_CHARACTERS).collect(),
            origin: self.subject.origin.clone().filter(|origin| origin.len() <= MOST_ORIGIN_BYTES),
            commit: self.subject.commit.clone(),
        };
        let shared = Self {
            verdict: self.verdict.clone(),
            hash: self.hash.clone(),
            subject,
            findings: Vec::new(),
            warnings: Vec::new(),
        };
        let site = site.split_once('#').map_or(site, |(page, _)| page);
        format!("{site}#{}", pack(shared.to_canonical_json().as_bytes()))
    }

    /// Reads a whole link or its fragment, and recomputes the hash. That shows integrity, not authorship.
    pub fn from_permalink(text: &str) -> Result<Self, Error> {
        let json = unpack(text.split_once('#').map_or(text, |(_, fragment)| fragment))?;
        let mut report: Self = serde_json::from_slice(&json).map_err(|_| damaged("it holds no verdict"))?;
        if report.verdict.format_version > FORMAT_VERSION {
            return Err(too_new());
        }
        if report.verdict.hash() != report.hash {
            return Err(damaged("its verdict does not match its hash"));
        }
        if !adds_up(&report.verdict) {
            return Err(damaged("its counts do not match its results"));
        }
        // Findings are outside the hash, so any that a link brings are unchecked.
        report.findings.clear();
        Ok(report)
    }
}

fn pack(json: &[u8]) -> String {
    let mut compress = Compress::new(Compression::best(), true);
    compress.set_dictionary(DICTIONARY).expect("a new stream takes a dictionary");
    let mut encoder = ZlibEncoder::new_with_compress(Vec::new(), compress);
    let packed = encoder.write_all(json).and_then(|()| encoder.finish()).expect("writing to memory cannot fail");
    format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
}

fn unpack(fragment: &str) -> Result<Vec<u8>, Error> {
    // Mail wraps long lines, and some tools escape what needs no escape.
    let fragment: String = percent_decode_str(fragment).decode_utf8_lossy().split_whitespace().collect();
    let is_version = |text: &str| text.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    match fragment.split_once('.') {
        Some((VERSION, data)) => inflate(&URL_SAFE_NO_PAD.decode(data).map_err(|_| cut_or_changed())?),
        Some((version, _)) if is_version(version) => Err(too_new()),
        _ => Err(Error::new(format!("this is not a permalink: one ends in #{VERSION}. and a long run of letters"))),
    }
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut stream = Decompress::new(true);
    let mut json = Vec::with_capacity(MOST_UNPACKED_BYTES + 1);
    let header = stream.decompress_vec(packed, &mut json, FlushDecompress::None);
    header.err().and_then(|error| error.needs_dictionary()).ok_or_else(cut_or_changed)?;
    stream.set_dictionary(DICTIONARY).map_err(|_| cut_or_changed())?;
    let body = &packed[stream.total_in() as usize..];
    match stream.decompress_vec(body, &mut json, FlushDecompress::Finish) {
        _ if json.len() > MOST_UNPACKED_BYTES => {
            Err(Error::new("the permalink unpacks to more than 1 MiB, which is the limit"))
        }
        Ok(Status::StreamEnd) if stream.total_in() == packed.len() as u64 => Ok(json),
        _ => Err(cut_or_changed()),
    }
}

fn adds_up(verdict: &Verdict) -> bool {
    let summary = &verdict.summary;
    let counted = [summary.core_applicable, summary.non_core_applicable, summary.not_applicable].map(u64::from);
    counted.iter().sum::<u64>() == verdict.results.len() as u64
        && summary.core_met <= summary.core_applicable
        && summary.non_core_met <= summary.non_core_applicable
}

fn damaged(how: &str) -> Error {
    Error::new(format!("the permalink is damaged: {how}"))
}

fn cut_or_changed() -> Error {
    damaged("it was cut short or changed")
}

fn too_new() -> Error {
    Error::new("the permalink was made by a newer version of the assessor")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{History, Options, Snapshot, assess};

    const SITE: &str = "https://pages.test/assessor/";

    fn report() -> Report {
        let files = [("src/ledger.py".to_owned(), b"def total(): return 1\n".to_vec())];
        let mut report = assess(&Snapshot::from_files(files, History::None).unwrap(), &Options::default()).unwrap();
        report.subject.name = "ledger".to_owned();
        Report { findings: Vec::new(), ..report }
    }

    fn refusal(text: &str) -> String {
        Report::from_permalink(text).unwrap_err().to_string()
    }

    #[test]
    fn a_link_its_fragment_and_a_wrapped_copy_give_the_verdict_back() {
        let link = report().permalink(&format!("{SITE}#earlier"));
        let fragment = link.strip_prefix(SITE).unwrap();
        let wrapped = format!(" {}\r\n{}\n", &link[..72], &link[72..]);
        for text in [&link, fragment, &fragment[1..], &wrapped, &link.replace("v1.", "v1%2E")] {
            assert_eq!(Report::from_permalink(text).unwrap(), report());
        }
    }

    #[test]
    fn no_cut_and_no_changed_letter_gives_another_report() {
        let report = report();
        let link = report.permalink("");
        for at in "#v1.".len()..link.len() {
            assert!(refusal(&link[..at]).contains("damaged"), "cut at {at}");
            let letter = if &link[at..=at] == "A" { "B" } else { "A" };
            let changed = Report::from_permalink(&format!("{}{letter}{}", &link[..at], &link[at + 1..]));
            assert!(changed.ok().is_none_or(|changed| changed == report), "changed at {at}");
        }
        assert!(refusal(&format!("{link}AAAA")).contains("damaged"));
    }

    #[test]
    fn an_edited_verdict_is_refused() {
        let mut edited = report();
        edited.verdict.badge = true;
        assert!(refusal(&edited.permalink(SITE)).contains("does not match its hash"));
        edited.verdict.summary.non_core_applicable = u32::MAX;
        edited.hash = edited.verdict.hash();
        assert!(refusal(&edited.permalink(SITE)).contains("counts do not match"));
    }

    #[test]
    fn each_other_refusal_names_its_cause() {
        assert!(refusal(SITE).contains("not a permalink"));
        assert!(refusal("#v2.AAAA").contains("newer version"));
        assert!(refusal(&pack(&vec![b' '; MOST_UNPACKED_BYTES])).contains("holds no verdict"));
        assert!(refusal(&pack(&vec![b' '; MOST_UNPACKED_BYTES + 1])).contains("more than 1 MiB"));
    }

    #[test]
    fn a_long_subject_does_not_make_a_long_link() {
        let mut report = report();
        report.subject.name = (0..3000).map(|number| number.to_string()).collect();
        report.subject.origin = Some(report.subject.name.clone());
        assert!(report.permalink(SITE).len() <= 2000);
    }
}
