//! What counts as a secret, and that none is left to be seen.

use super::*;

#[test]
fn a_local_password_is_no_defect_but_is_hidden() {
    let line = format!("db = 'postgres://app:{}@localhost/till'", ["harbour", "1987"].concat());
    assert!(in_file("db.py", Role::Source, &line).is_empty());
    assert!(!redact(&line).contains("1987"));
}

/// Put together here, so that no scanner finds a secret in this file.
fn noise(length: usize) -> String {
    ["q7Z", "m2K", "v9R", "t4W", "h8N"].concat().chars().cycle().take(length).collect()
}

fn kinds(path: &str, role: Role, text: &str) -> Vec<&'static str> {
    in_file(path, role, text).iter().map(|secret| secret.kind).collect()
}

fn samples() -> [(String, &'static str); 6] {
    let key = ["-----BEGIN RSA PRIVATE", " KEY-----\n", &noise(64), "\n-----END RSA PRIVATE KEY-----"].concat();
    [
        (format!("id = 'AKIA{}'", noise(16).to_uppercase()), "an AWS access key"),
        (format!("Bearer ghp_{}", noise(36)), "a GitHub token"),
        (key, "a private key"),
        (format!("postgres://app:{}@db.ledger.test/app", noise(10)), "a password in an address"),
        (format!("const apiKey: string = \"{}\";", noise(24)), "a credential in an assignment"),
        (format!("DB_PASSWORD={}", noise(9)), "a credential in an assignment"),
    ]
}

#[test]
fn each_kind_is_found_once_and_redacted_in_place() {
    for (text, kind) in samples() {
        assert_eq!(kinds(".env", Role::Configuration, &text), [kind]);
        let shown = redact(&text).to_lowercase();
        assert!(shown.contains(REDACTED) && !shown.contains(&noise(6).to_lowercase()), "{kind}");
        assert_eq!(shown.lines().count(), text.lines().count());
    }
}

#[test]
fn a_test_is_blamed_only_for_an_issued_token() {
    let found: Vec<_> = samples().iter().flat_map(|(text, _)| kinds("tests/pay.py", Role::Test, text)).collect();
    assert_eq!(found, ["an AWS access key", "a GitHub token"]);
}

#[test]
fn placeholders_and_lookalikes_are_spared() {
    let spared = [
        &format!("AKIA{}EXAMPLE", noise(9).to_uppercase()),
        &format!("ghp_{}", "x".repeat(36)),
        &format!("checksum = '{}'", noise(40)),
        &format!("token = read{}", noise(20)),
        "class='sk-folding-cube-with-a-very-long-modifier-name'",
        "https://jo:a%20secret@ledger.test",
        "if line == '-----BEGIN PRIVATE KEY-----':",
        "postgres://app:${PASSWORD}@db.ledger.test postgres://app:app@localhost",
        "password = 'your-password-1'; token = 'X-Auth-Token'; secret = os.environ['SECRET']; pass: 'é'",
    ];
    for text in spared {
        assert_eq!(kinds("pay.py", Role::Source, text), [""; 0], "{text}");
    }
}
