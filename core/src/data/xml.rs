//! XML, within the bounds that keep its parser linear.

use roxmltree::{Document, ParsingOptions};

use super::Malformed;
use crate::snapshot::text::Lines;

/// The parser compares each with all the others.
const MOST_NAMESPACES: usize = 500;

pub fn xml_document(text: &str, allows_doctype: bool) -> Result<Document<'_>, Malformed> {
    if let Some(excess) = memchr::memmem::find_iter(text.as_bytes(), "xmlns:").nth(MOST_NAMESPACES) {
        let cause = format!("it declares more than {MOST_NAMESPACES} namespaces");
        return Err(Malformed { line: Lines::new(text).at(excess), cause });
    }
    Document::parse_with_options(text, ParsingOptions { allow_dtd: allows_doctype, ..ParsingOptions::default() })
        .map_err(|error| Malformed { line: error.pos().row, cause: "it is not well-formed XML".into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namespaces_are_bounded() {
        let element = |count| format!("<a{}/>", (0..count).map(|it| format!("\nxmlns:b{it}='c'")).collect::<String>());
        assert!(xml_document(&element(500), false).is_ok());
        assert_eq!(xml_document(&element(501), false).unwrap_err().line, 502);
    }
}
