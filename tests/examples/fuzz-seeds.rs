//! Writes the files of our cases into the fuzzer's corpus.

use std::{fs, io};

fn main() -> io::Result<()> {
    let corpus = assessor_tests::root().join("tests/fuzz/corpus/read");
    fs::create_dir_all(&corpus)?;
    let mut seeds = assessor_tests::readers::seeds().into_iter().enumerate();
    seeds.try_for_each(|(number, seed)| fs::write(corpus.join(format!("seed-{number}")), seed))
}
