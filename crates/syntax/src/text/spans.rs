//! Looking things up by their place in a file.

use super::Span;

/// Those of `items`, which are in source order, that start within `span`.
pub fn starting_in<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> &[T] {
    let before = |offset| items.partition_point(|item| span_of(item).start() < offset);
    &items[before(span.start())..before(span.end())]
}

/// The parts of a file that any of some spans cover.
pub struct SpanSet(Vec<Span>);

impl SpanSet {
    pub fn contains(&self, offset: usize) -> bool {
        let first = self.0.partition_point(|span| span.end() <= offset);
        self.0.get(first).is_some_and(|span| span.contains(offset))
    }
}

impl FromIterator<Span> for SpanSet {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans = Vec::from_iter(spans);
        spans.sort_unstable();
        spans.dedup_by(|later, earlier| {
            let touches = later.start() <= earlier.end();
            if touches {
                *earlier = earlier.joined(*later);
            }
            touches
        });
        Self(spans)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_within_another_hides_none_of_it() {
        let set = SpanSet::from_iter([7..8, 2..3, 1..5].map(Span::from));
        assert_eq!((0..9).filter(|&at| set.contains(at)).collect::<Vec<_>>(), [1, 2, 3, 4, 7]);
    }
}
