//! A value of the registry, with the place where it is written.

use canonry_syntax::text::Span;

#[derive(Clone)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}
