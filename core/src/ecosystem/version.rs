//! The part of version ranges on which package managers agree.

/// Whether `version` lies in `requirement`, where both are plain enough to tell.
pub fn admits(requirement: &str, version: &str) -> Option<bool> {
    let version = numbers(version)?;
    let mut is_admitted = false;
    for alternative in requirement.split("||") {
        is_admitted |= comparisons(alternative)?.iter().all(|(operator, bound)| compare(&version, operator, bound));
    }
    Some(is_admitted)
}

/// Both are ranges of versions, and not the same one. An empty first one was not recorded.
pub fn are_different_ranges(one: &str, other: &str) -> bool {
    let ranges = |text| str::split(text, "||").map(comparisons).collect::<Option<Vec<_>>>();
    ranges(one).zip(ranges(other)).is_some_and(|(one, other)| one != other) && !one.is_empty()
}

/// `1.2.3`, with or without a suffix such as `-rc.1`.
pub fn is_whole(version: &str) -> bool {
    let release = version.split(['-', '+']).next().unwrap_or(version);
    !version.contains(' ') && !release.ends_with(['x', 'X', '*']) && numbers(release).is_some_and(|all| all.len() == 3)
}

/// Whether the text ends in a commit's id, as the address of a fixed revision does.
pub fn ends_in_commit(address: &str) -> bool {
    let revision = address.rsplit(['#', '@', '/', '=']).next().unwrap_or(address);
    revision.len() >= 7 && revision.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn numbers(version: &str) -> Option<Vec<u64>> {
    let parts = version.trim_start_matches('v').split('.').take_while(|part| !matches!(*part, "*" | "x" | "X"));
    parts.map(|part| part.parse().ok()).collect()
}

fn comparisons(range: &str) -> Option<Vec<(&str, Vec<u64>)>> {
    let is_separator = |letter: char| letter == ',' || letter == ' ';
    let mut rest = range.trim_start_matches(is_separator);
    let mut found = Vec::new();
    while !rest.is_empty() {
        let bound = rest.trim_start_matches(['<', '>', '=', '~', '^', '!']);
        let operator = &rest[..rest.len() - bound.len()];
        let (bound, after) = bound.trim_start().split_once(is_separator).unwrap_or((bound.trim_start(), ""));
        found.push((operator, numbers(bound)?));
        rest = after.trim_start_matches(is_separator);
    }
    Some(found)
}

fn compare(version: &[u64], operator: &str, bound: &[u64]) -> bool {
    let at = |index: usize| version.get(index).copied().unwrap_or(0);
    let order = (0..bound.len()).map(at).cmp(bound.iter().copied());
    let shares =
        |parts: usize| order.is_ge() && bound.iter().take(parts).enumerate().all(|(index, part)| at(index) == *part);
    match operator {
        "" | "=" | "==" | "===" => order.is_eq(),
        ">=" | ">" => order.is_ge(),
        "<=" => order.is_le(),
        "<" => order.is_lt(),
        "^" => shares(bound.iter().position(|part| *part != 0).map_or(bound.len(), |first| first + 1)),
        "~" => shares(2),
        "~>" | "~=" => shares(bound.len().saturating_sub(1).max(1)),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_admit_and_rule_out() {
        let admitted =
            [("^1.2", "1.9.0"), ("~> 7.1", "7.2.1"), (">= 1, < 3", "2.5"), ("1.x || 2", "2.0.1"), ("*", "4")];
        let ruled_out =
            [("^0.2.1", "0.3.0"), ("~1.2.0", "1.3.0"), ("~=1.4.2", "1.5"), ("==2.0.1", "2.0"), ("<2", "2.0.1")];
        assert!(admitted.iter().all(|(range, version)| admits(range, version) == Some(true)));
        assert!(ruled_out.iter().all(|(range, version)| admits(range, version) == Some(false)));
    }

    #[test]
    fn what_is_not_plain_is_not_judged() {
        for (range, version) in [("latest", "1.0.0"), ("^1.0.0", "1.0.0-rc.1"), ("1.0 - 2.0", "3.0"), ("npm:a@1", "2")]
        {
            assert_eq!(admits(range, version), None);
        }
    }

    #[test]
    fn a_whole_version_has_three_numbers() {
        assert!(is_whole("1.2.3") && is_whole("1.2.3-rc.1"));
        assert!(!is_whole("1.2") && !is_whole("1.2.x") && !is_whole("^1.2.3"));
    }
}
