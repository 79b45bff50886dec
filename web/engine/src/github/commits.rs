//! Resolves a revision to one commit, and takes the history behind it where all of it can be had.

use assessor_core::{Commit, Identity};
use serde::Deserialize;

use super::client::{Client, escape, gather, json};
use super::refusal::Refusal;

const COMMITS_PER_PAGE: usize = 100;

#[derive(Deserialize)]
struct Listed {
    sha: String,
    commit: Details,
}

#[derive(Deserialize)]
struct Details {
    author: Option<Author>,
    message: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Author {
    name: String,
    email: String,
}

/// The first page of a revision's commits.
pub struct Head {
    pub commit: String,
    newest: Vec<Listed>,
    /// `None` where there are more, and GitHub does not say how many.
    pages: Option<usize>,
}

/// Takes the first of `revisions` that exists.
pub async fn resolve(client: &Client, revisions: &[String]) -> Result<Head, Refusal> {
    for revision in revisions {
        let response = match client.api(&page_path(revision, 1)).await {
            Err(Refusal::NotFound) => continue,
            other => other?,
        };
        let pages = page_count(&response.headers().get("link").unwrap_or_default());
        let newest: Vec<Listed> = json(response).await?;
        return Ok(Head { commit: newest.first().ok_or(Refusal::Empty)?.sha.clone(), newest, pages });
    }
    Err(Refusal::UnknownRevision(revisions.last().cloned().unwrap_or_default()))
}

/// Every commit, or the reason why not.
pub async fn history(client: &Client, head: Head) -> Result<Vec<Commit>, String> {
    let pages = head.pages.ok_or("GitHub did not say how long the history is.")?;
    if let Some(remaining) = client.remaining.get().filter(|&remaining| remaining < pages - 1) {
        let advice = if client.has_token() { "" } else { " A token raises the limit." };
        return Err(format!(
            "The history needs {} more requests, and GitHub's rate limit has {remaining} left.{advice}",
            pages - 1
        ));
    }
    let paths = (2..pages + 1).map(|number| page_path(&head.commit, number));
    let downloads = paths.map(async |path| json::<Vec<Listed>>(client.api(&path).await?).await);
    let older = gather("Fetching pages of history", downloads).await.map_err(|refusal| match refusal {
        Refusal::RateLimited { .. } => "GitHub's rate limit ran out before the whole history had arrived.",
        _ => "A part of the history did not arrive from GitHub.",
    })?;
    Ok(head.newest.into_iter().chain(older.into_iter().flatten()).map(commit).collect())
}

fn page_path(revision: &str, number: usize) -> String {
    format!("/commits?sha={}&per_page={COMMITS_PER_PAGE}&page={number}", escape(revision))
}

/// From the first page's `Link` header.
fn page_count(links: &str) -> Option<usize> {
    let Some(last) = links.split(',').find(|link| link.contains("rel=\"last\"")) else {
        return (!links.contains("rel=\"next\"")).then_some(1);
    };
    last.split(['?', '&', '>']).find_map(|part| part.strip_prefix("page="))?.parse().ok().filter(|&pages| pages > 0)
}

fn commit(listed: Listed) -> Commit {
    let author = listed.commit.author.unwrap_or_default();
    Commit::new(Identity::new(&author.name, &author.email), &listed.commit.message)
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn a_history_of_unknown_length_is_not_taken_for_one_page() {
        let next = "<https://api.test/commits?per_page=100&page=2>; rel=\"next\"";
        assert_eq!(page_count(""), Some(1));
        assert_eq!(page_count(next), None);
        assert_eq!(
            page_count(&format!("{next}, <https://api.test/commits?per_page=100&page=7>; rel=\"last\"")),
            Some(7)
        );
    }
}
