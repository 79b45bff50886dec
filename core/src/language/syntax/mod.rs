//! The token tree that every language is read into, and the scanner that builds it.

mod lexeme;
mod node;
mod quote;
mod scanner;
mod span;
mod tree;
mod vocabulary;

pub use lexeme::Lexeme;
pub use node::Node;
pub use quote::Quote;
pub use scanner::Scanner;
pub use span::Span;
pub use tree::{Comment, Group, Kind, Token, Tree};
pub use vocabulary::Vocabulary;
