//! `cargo regenerate` writes the generated docs. `cargo relock` also writes the lock.

use assessor_tests::{lock, manual, write};

fn main() {
    write(&manual::files());
    if std::env::args().any(|argument| argument == "--lock") {
        write(&lock::files());
    }
}
