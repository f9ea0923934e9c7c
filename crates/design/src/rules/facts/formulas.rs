//! A formula's block has the registered expression and output range, where the two can be compared.

use canonry_syntax::text::{Span, nfc, starting_in};
use regex::regex;
use rustc_hash::FxHashSet;

use super::Number;
use super::rule::FACT_MISMATCH;
use crate::conflict::Conflicts;
use canonry_game::unikit::page::{Page, PassageKind};
use canonry_game::unikit::registry::{Detail, Spanned};
use canonry_game::unikit::workspace::{Doc, Workspace};

pub(super) fn check(workspace: &Workspace, doc: &Doc, out: &mut Conflicts) {
    let page = &doc.page;
    let mut seen = FxHashSet::default();
    for mention in &doc.mentions {
        let Some(block) = mention.opens.filter(|opened| opened.form == PassageKind::Heading) else {
            continue;
        };
        let Some(Detail::Formula(formula)) =
            workspace.registry.live(&mention.id).map(|row| &row.detail)
        else {
            continue;
        };
        if !seen.insert(&mention.id)
            || page.section_at(block.span.start()).is_some_and(|s| !s.is_written)
        {
            continue;
        }
        let id = mention.id.as_str();
        let mut report = |key, (span, found): (Span, String), there, wanted: String| {
            let message =
                format!("{id} has the {key} `{found}` here, but `{wanted}` in the registry");
            let edits = [
                format!("change the {key} to `{wanted}`"),
                format!("change the {key} of {id} to `{found}`"),
            ];
            let conflict = out.report(&FACT_MISMATCH, page.at(span), id, message);
            conflict.against(workspace.in_registry(there), &format!("the registered {key}"), edits);
        };
        if let Some(Spanned { value, span }) = &formula.expression
            && let Some(line) = differing_line(page, block.span, value)
        {
            report("expression", line, *span, value.clone());
        }
        if let Some(Spanned { value: [low, high], span }) = formula.output_range
            && let Some(range) = differing_range(page, block.span, [low, high])
        {
            report("output range", range, span, format!("{low} – {high}"));
        }
    }
}

#[derive(PartialEq)]
enum Token {
    Number(f64),
    Operator(char),
    Other(String),
}

/// A line of a formula without its `name =` and any comment.
fn right_side(line: &str) -> &str {
    let result_name = regex!(r"^[^=<>!+*/]+=");
    let line = line.split("//").next().unwrap_or(line).split(" #").next().unwrap_or(line);
    let value = result_name.find(line).map(|name| &line[name.end()..]);
    value.filter(|value| !value.starts_with('=')).unwrap_or(line).trim().trim_end_matches(';')
}

fn tokens(expression: &str) -> Vec<Token> {
    let one_token = regex!(r"[0-9]*\.?[0-9]+|[^\s!-/:-@\[-^`{-~×÷−·]+|\S");
    let token = |text: &str| match (text, text.parse()) {
        (_, Ok(number)) if !text.starts_with(char::is_alphabetic) => Token::Number(number),
        ("+", _) => Token::Operator('+'),
        ("-" | "−", _) => Token::Operator('-'),
        ("*" | "×" | "·", _) => Token::Operator('*'),
        ("/" | "÷", _) => Token::Operator('/'),
        _ => Token::Other(nfc(text).into_owned()),
    };
    one_token.find_iter(expression).map(|found| token(found.as_str())).collect()
}

/// The first line of code in `block` that has the shape of `expression`, if none is that expression.
fn differing_line(page: &Page, block: Span, expression: &str) -> Option<(Span, String)> {
    let wanted = tokens(right_side(expression));
    let is_alike = |(a, b): (&Token, &Token)| match (a, b) {
        (Token::Number(_), Token::Number(_)) | (Token::Operator(_), Token::Operator(_)) => true,
        _ => a == b,
    };
    let code = starting_in(&page.code, block, |&span| span).iter();
    let lines = code.flat_map(|&span| page.text[span].lines()).map(right_side);
    let alike: Vec<_> = (lines.map(|line| (line, tokens(line))))
        .filter(|(_, found)| found.len() == wanted.len() && found.iter().zip(&wanted).all(is_alike))
        .collect();
    let (line, _) = alike.first().filter(|_| alike.iter().all(|(_, found)| *found != wanted))?;
    Some((Span::of(line, &page.text), (*line).to_owned()))
}

fn differing_range(page: &Page, block: Span, [low, high]: [f64; 2]) -> Option<(Span, String)> {
    let mut lines =
        page.passages_in(block).iter().flat_map(|p| p.text().lines().map(move |line| (p, line)));
    lines.find_map(|(passage, line)| {
        let (label, range) = line.split_once(':')?;
        let range =
            label.trim().eq_ignore_ascii_case("expected output range").then(|| range.trim())?;
        let (from, rest) = Number::opening(range)?;
        let rest = rest.trim_start().strip_prefix(['–', '—', '-'])?;
        let to = Number::whole(rest.trim_end_matches('.'))?;
        // In `5 – 40%` the unit is that of both ends.
        let from = Number { has_unit: from.has_unit || to.has_unit, ..from };
        (!from.agrees_with(low) || !to.agrees_with(high)).then(|| {
            (
                passage.span_of(from.written).joined(passage.span_of(to.written)),
                format!("{} – {}", from.written, to.written),
            )
        })
    })
}
