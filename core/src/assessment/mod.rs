//! From a snapshot to its report: gather the evidence, apply each criterion, score.

mod scoring;
mod settling;

pub(crate) use self::settling::MOST_LISTED_FINDINGS;
use self::settling::settle;
use crate::collections::Order;
use crate::config::Config;
use crate::evidence::Evidence;
use crate::report::{FORMAT_VERSION, digest, tree_digest};
use crate::{
    AppliedOptions, Criterion, Entry, Error, Finding, Release, Report, Request, Scanned, Snapshot, Threshold, Verdict,
    parallel,
};

/// How to assess. What is left unset comes from the repository's `assessor.toml`, or else is the default.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    pub release: Option<&'static Release>,
    pub threshold: Option<Threshold>,
    /// Treat the history as unavailable, so that a checkout and an archive of it share a hash.
    pub no_history: bool,
    /// Set aside the repository's `assessor.toml` and `.assessorignore`.
    pub no_config: bool,
}

/// Fails only where the snapshot's source does, or its `assessor.toml` cannot be obeyed.
pub fn assess(snapshot: &Snapshot, options: &Options) -> Result<Report, Error> {
    let config = Config::read(snapshot, options)?;
    let release = options.release.or(config.release).unwrap_or_else(Release::latest);
    let threshold = options.threshold.or(config.threshold).unwrap_or_default();
    let evidence = Evidence::gather(snapshot, release.edition, options)?;
    config.waivers.iter().try_for_each(|waiver| waiver.refuse_if_whole(release, &evidence.files))?;
    let criteria: Vec<&Criterion> = release.criteria().collect();
    let (results, findings): (Vec<_>, Vec<_>) =
        parallel::map(&criteria, |_, criterion| settle(criterion, &evidence, &config.waivers)).into_iter().unzip();
    let findings: Vec<Finding> = findings.into_iter().flatten().collect();
    let waivers: Vec<_> = config.waivers.iter().map(|waiver| waiver.applied()).collect();
    let mut scanned = Scanned::count(&evidence.files, release.edition);
    scanned.waived = waivers.iter().map(|waiver| waiver.waived).sum();
    let summary = scoring::summarise(release, &results);
    let tell_tally = scoring::tally(&criteria, &results);
    let verdict = Verdict {
        format_version: FORMAT_VERSION,
        spec: release.name().to_owned(),
        spec_fingerprint: release.fingerprint(),
        threshold,
        tree: tree_digest(&evidence.files),
        history: evidence.history.mode(),
        options: AppliedOptions {
            untracked: snapshot.includes_untracked,
            no_config: options.no_config && Config::is_present(&evidence.files),
            waivers,
        },
        badge: scoring::badge(&scanned, &summary, threshold),
        scanned,
        results,
        summary,
        dominant_tell: scoring::dominant(&tell_tally),
        tell_tally,
        findings_digest: digest(&findings),
    };
    parallel::discard(evidence);
    Ok(Report { hash: verdict.hash(), verdict, subject: snapshot.subject.clone(), findings, warnings: config.warnings })
}

impl Release {
    /// The files that assessing these entries, sorted by path, will read. The rest need not be fetched.
    pub fn requests<'a>(&self, entries: &'a [Entry]) -> Vec<Request<'a>> {
        crate::evidence::requests(entries, self.edition)
    }

    /// As [`Release::requests`], for files that are fetched before the release is chosen.
    pub fn requests_of_any(entries: &[Entry]) -> Vec<Request<'_>> {
        let mut requests: Vec<_> = Self::all().iter().flat_map(|release| release.requests(entries)).collect();
        requests.order_by_key(|request| (request.path, std::cmp::Reverse(request.most_bytes)));
        requests.dedup_by_key(|request| request.path);
        requests
    }
}

#[cfg(test)]
mod tests;
