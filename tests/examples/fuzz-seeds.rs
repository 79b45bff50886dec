//! Writes a corpus for each family of readers, and prints the families' names.

use std::{fs, io};

use assessor_tests::readers;

fn main() -> io::Result<()> {
    let seeds = readers::seeds();
    for (name, family) in readers::families() {
        let corpus = assessor_tests::root().join("tests/fuzz/corpus").join(name);
        fs::create_dir_all(&corpus)?;
        for (number, (reader, bytes)) in seeds.iter().enumerate() {
            if let Some(choice) = family.iter().position(|own| own == reader) {
                fs::write(corpus.join(format!("seed-{number}")), [&[choice as u8][..], bytes].concat())?;
            }
        }
        println!("{name}");
    }
    Ok(())
}
