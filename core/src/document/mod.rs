//! Documentation text in, neutral facts out.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// Code blocks and inline code. Kept for guides only; see [`is_guide`].
    pub snippets: Vec<Snippet>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snippet {
    /// The line of the first line of `text`.
    pub line: u32,
    pub is_block: bool,
    /// A block's stated language in lower case, or empty.
    pub language: String,
    pub text: String,
}

pub fn is_document(path: &str) -> bool {
    crate::path::is_one_of(crate::path::extension(path), &["md", "mdx", "markdown", "rst", "adoc", "txt"])
}

pub fn read(_path: &str, _text: &str) -> Document {
    Document::default()
}
