//! Prints the complexity of each function in the files that are named, for `scripts/compare-complexity`.

use assessor_core::Outline;

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(&path)?.replace("\r\n", "\n");
        let Some((language, functions)) = Outline::complexities(&path, &text) else { continue };
        for [line, last_line, complexity] in functions {
            println!("{language}\t{path}\t{line}\t{last_line}\t{complexity}");
        }
    }
    Ok(())
}
