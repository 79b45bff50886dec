//! A review in each format that applies to it.

use super::listing::{Item, Level, Listing, Rule, anchor};
use super::terminal::{BOLD, Screen, paint};
use super::{Format, Style, github, gitlab, markdown, one_line, pretty, sarif};
use crate::Error;
use crate::review::{Review, Reviewed, Severity};

impl<T: Review> Reviewed<T> {
    /// Fails for a format that only the rubric's verdict has.
    pub fn render(&self, format: Format, style: &Style<'_>) -> Result<String, Error> {
        Ok(match format {
            Format::Text => self.text(style),
            Format::Json => pretty(self),
            Format::JsonLines => one_line(self),
            Format::Markdown => self.markdown(style),
            Format::Sarif => self.listed(sarif::render),
            Format::Github => self.listed(github::render),
            Format::Gitlab => self.listed(gitlab::render),
            _ => return Err(format.unfit_for_reviews()),
        })
    }

    fn text(&self, style: &Style<'_>) -> String {
        let mut screen = Screen::new(style.width);
        self.result.text(&self.subject, style, &mut screen);
        screen.gap();
        screen.line("Hash ", &format!("{} under {}", paint(BOLD, &self.hash), self.review));
        screen.finish()
    }

    fn markdown(&self, style: &Style<'_>) -> String {
        let mut blocks = self.result.markdown(&self.subject, style);
        blocks.push(format!("<sub>Hash `{}` under {}.</sub>", self.hash, self.review));
        markdown::document(&blocks)
    }

    fn listed(&self, render: fn(&Listing<'_>) -> String) -> String {
        let findings = self.result.findings();
        let rules = T::checks().into_iter().map(|check| Rule {
            id: check.id,
            title: check.title,
            why: check.why,
            help: check.why.to_owned(),
            level: level(check.severity),
        });
        let items = findings.iter().map(|(severity, finding)| Item { finding, level: level(*severity), is_new: None });
        render(&Listing {
            name: self.review.clone(),
            headline: self.result.headline(),
            succeeds: self.succeeds(),
            hash: &self.hash,
            rules: rules.collect(),
            items: items.collect(),
            anchor: anchor(None),
        })
    }
}

fn level(severity: Severity) -> Level {
    match severity {
        Severity::Critical => Level::Error,
        Severity::Warning => Level::Warning,
        Severity::Info => Level::Note,
    }
}
