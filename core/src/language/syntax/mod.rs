//! The token tree that every language is read into, and the scanner that builds it.

mod lexeme;
mod node;
mod quote;
mod scanner;
mod sieve;
mod span;
mod tree;

pub use lexeme::Lexeme;
pub use node::Node;
pub use quote::Quote;
pub use scanner::Scanner;
pub use sieve::Sieve;
pub use span::Span;
pub use tree::{Comment, Group, Kind, Token, Tree};
