//! The badge, as an image and as a shields.io endpoint.

use html_escape::encode_safe;
use serde_json::json;

use crate::wording::count;
use crate::{Threshold, Verdict};

/// A badge travels without its report, so it must say itself what was eased.
fn message(verdict: &Verdict) -> String {
    let scanned = &verdict.scanned;
    let unjudged = scanned.unread_languages.values().fold(scanned.set_aside(), |sum, files| sum.saturating_add(*files));
    let easings = [
        (verdict.threshold < Threshold::default()).then(|| format!("threshold {}", verdict.threshold)),
        (scanned.waived > 0).then(|| format!("{} waived", scanned.waived)),
        (scanned.ignored > 0).then(|| format!("{} ignored", count(scanned.ignored as usize, "file"))),
        (unjudged > 0 && unjudged >= scanned.code).then(|| format!("{} not judged", count(unjudged as usize, "file"))),
        (verdict.history != crate::HistoryMode::Complete).then(|| "no history".to_owned()),
    ];
    std::iter::once(verdict.badge_name().to_owned()).chain(easings.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}

pub fn shields(verdict: &Verdict) -> String {
    let color = if verdict.badge { "brightgreen" } else { "red" };
    super::pretty(&json!({ "schemaVersion": 1, "label": verdict.spec, "message": message(verdict), "color": color }))
}

pub fn svg(verdict: &Verdict) -> String {
    const PADDING: usize = 7;
    let text_width =
        |text: &str| text.chars().map(|letter| if letter.is_ascii_uppercase() { 15 } else { 13 }).sum::<usize>() / 2;
    let (label, message) = (encode_safe(&verdict.spec), message(verdict));
    let (label_width, message_width) = (text_width(&label), text_width(&message));
    let split = label_width + 2 * PADDING;
    let (message_start, width) = (split + PADDING, split + message_width + 2 * PADDING);
    let color = if verdict.badge { "#1a7f37" } else { "#cf222e" };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{label}: {message}">
<title>{label}: {message}</title>
<rect width="{width}" height="20" rx="3" fill="{color}"/>
<path d="M3 0H{split}V20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="#444c56"/>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{PADDING}" y="14" textLength="{label_width}">{label}</text>
<text x="{message_start}" y="14" textLength="{message_width}">{message}</text>
</g>
</svg>
"##
    )
}
