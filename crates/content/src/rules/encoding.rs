//! CC1: characters that are invisible, garbled or lost, in the body and in front matter values.

use canonry_model::{Concern, FILE_UNREADABLE, Findings, Location, Rule, Safety, Severity};
use canonry_project::Project;
use canonry_project::sites::State;
use canonry_syntax::text::{BOM, RelPath, Span};
use canonry_syntax::{Data, Document, Value};

use super::characters::Strays;
use super::front_matter;
use crate::code_pages::Garbled;
use crate::edits::{self, Edit, SideEffects, by_line};
use crate::page::Page;
use crate::text::excerpt;

pub static NBSP_PRESENT: Rule = Rule {
    name: "nbsp-present",
    severity: Severity::Warning,
    group: "CC1",
    concern: None,
    summary: "A no-break space where a plain one is meant",
    why: "Editors and pasting leave them. They look like spaces, but lines wrap oddly and searches \
          miss. One that binds a number to its unit, a name, or French punctuation is left alone, \
          and so is `&nbsp;`. One at the end of a line is advice.",
    fix: Some(
        "Safe: uses one space, which is plain unless a no-break one belongs there. Review: closes a \
         gap of several, or deletes a line that holds nothing else.",
    ),
    bad: &[("docs/tides.md", "# Tides\n\nCheck the\u{a0}table first.\n")],
    good: &[("docs/tides.md", "# Tides\n\nThe water rises 4\u{a0}m.\n")],
};

pub static ZERO_WIDTH_PRESENT: Rule = Rule {
    name: "zero-width-present",
    severity: Severity::Warning,
    group: "CC1",
    concern: None,
    summary: "A zero-width character that does nothing for the text",
    why: "It splits a word for searches and spoils what readers copy. Joiners in emoji and in \
          scripts that spell with them, such as Persian, are left alone.",
    fix: Some("Safe: removes the character."),
    bad: &[("docs/tides.md", "# Tides\n\nThe har\u{200b}bor dries out.\n")],
    good: &[("docs/tides.md", "# Tides\n\nAsk the cook 🧑\u{200d}🍳 first.\n")],
};

pub static BOM_PRESENT: Rule = Rule {
    name: "bom-present",
    severity: Severity::Advice,
    group: "CC1",
    concern: None,
    summary: "A byte order mark at the start of the file",
    why: "Some generators then miss the front matter or the first heading.",
    fix: Some("Review: removes the mark."),
    bad: &[("docs/tides.md", "\u{feff}# Tides\n")],
    good: &[("docs/tides.md", "# Tides\n")],
};

pub static MOJIBAKE_DETECTED: Rule = Rule {
    name: "mojibake-detected",
    severity: Severity::Error,
    group: "CC1",
    concern: None,
    summary: "UTF-8 text that was once read in a legacy code page",
    why: "Readers see two to four wrong characters in place of each right one. It is found by \
          undoing it, so in any script; a word that reads well as it stands is left alone.",
    fix: Some("Review: restores the original characters."),
    bad: &[("docs/tides.md", "# Tides\n\nAsk SeÃ±ora Vega.\n")],
    good: &[("docs/tides.md", "# Tides\n\nAsk in SÃO JOÃO.\n")],
};

pub static REPLACEMENT_CHAR: Rule = Rule {
    name: "replacement-char",
    severity: Severity::Warning,
    group: "CC1",
    concern: None,
    summary: "U+FFFD, which stands where a character was lost",
    why: "A conversion met a byte that it could not read. Only the author knows what was there.",
    fix: Some("Review: removes the character, unless it is part of a word."),
    bad: &[("docs/tides.md", "# Tides\n\nThe ship\u{fffd}s bell rang.\n")],
    good: &[("docs/tides.md", "# Tides\n\nA lost letter shows as \"\u{fffd}\".\n")],
};

pub static ENCODING_MISMATCH: Rule = Rule {
    name: "encoding-mismatch",
    severity: Severity::Advice,
    group: "CC1",
    concern: Some(Concern::Readability),
    summary: "A file that is not UTF-8",
    why: "Generators expect UTF-8, so its accented letters will be garbled. The rules about \
          characters and spelling skip the file, and no fix rewrites it. Markdown in UTF-16, \
          or on a site whose build stops at it, is `file-unreadable`.",
    fix: None,
    bad: &[("docs/tides.md", "# Mar\u{fffd}es, saved as Latin-1\n")],
    good: &[("docs/tides.md", "# Marées\n")],
};

pub static SOFT_HYPHEN_PRESENT: Rule = Rule {
    name: "soft-hyphen-present",
    severity: Severity::Advice,
    group: "CC1",
    concern: None,
    summary: "A soft hyphen in a short word",
    why: "Text copied from print or a PDF keeps its old line breaks this way, and searches miss \
          the word. A word of 12 letters or more may need one.",
    fix: Some("Safe: removes the character."),
    bad: &[("docs/tides.md", "# Tides\n\nLight the lan\u{ad}tern.\n")],
    good: &[("docs/tides.md", "# Tides\n\nAsk the harbor\u{ad}master.\n")],
};

pub static FM_ENCODING_ARTIFACT: Rule = Rule {
    name: "fm-encoding-artifact",
    severity: Severity::Warning,
    group: "CC4",
    concern: None,
    summary: "An invisible, garbled or lost character in a front matter value",
    why: "Titles and descriptions end up in tabs, feeds and search results, and a tag with a \
          hidden character is a second tag.",
    fix: Some("Safe: mends an invisible character. Review: the others, and any in an address."),
    bad: &[("docs/tides.md", "---\ntitle: MarÃ©es\n---\n\nText.\n")],
    good: &[("docs/tides.md", "---\ntitle: Marées\n---\n\nText.\n")],
};

pub const RESTORE_GARBLED: &str = "restore the garbled characters";
const STRAY_NBSP: &str = "no-break space (U+00A0) where a plain space is meant";
const DOUBLED_NBSP: &str = "more white space beside a no-break space (U+00A0)";
const LOST_CHARACTER: &str = "replacement character (U+FFFD): a character was lost here";

pub fn check_file(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let mismatch = match doc.bad_byte {
        _ if doc.is_wide => Some((0, "the file is UTF-16, not UTF-8")),
        Some(offset) => Some((offset, "the file is not UTF-8; this is its first bad byte")),
        None => None,
    };
    if let Some((offset, message)) = mismatch {
        out.report(&ENCODING_MISMATCH, Location::in_doc(doc, Span::at(offset)), message)
            .help("save the file as UTF-8");
    } else if doc.text.starts_with(BOM) {
        let remove = [Edit::delete(Span::new(0, BOM.len()))];
        out.report(
            &BOM_PRESENT,
            Location::file(doc.path),
            "the file starts with a byte order mark",
        )
        .fix(edits::fix(doc, Safety::Review, "remove the byte order mark", remove));
    }
}

/// Fails a file that is not UTF-8 if it is a page, and its site cannot be built with it.
pub fn judge_illegible(project: &Project, path: &RelPath, out: &mut Findings) {
    let Some(map) = project.sites.index_of(path).map(|site| project.map(site)) else { return };
    let is_built = map.page_of(path).is_some_and(|page| map.pages[page].state == State::Published);
    if is_built && map.site.conventions.needs_utf8 {
        out.report(&FILE_UNREADABLE, Location::file(path), "the file is not UTF-8")
            .help("save it as UTF-8, since the site's build stops at it");
    }
}

pub fn check_mojibake(page: &Page, out: &mut Findings) {
    for runs in by_line(page.doc, page.garbled(), |run| run.span) {
        report_garbled(page.doc, &MOJIBAKE_DETECTED, runs, out);
    }
}

fn report_garbled(doc: &Document, rule: &'static Rule, runs: &[Garbled], out: &mut Findings) {
    let first = &runs[0];
    let meant = match &first.repair {
        Some(repair) => format!("\"{}\"", excerpt(repair)),
        None => "an en dash or an em dash".to_owned(),
    };
    let (shown, code_page) = (excerpt(doc.source(first.span)), first.code_page());
    let message = format!("\"{shown}\" should be {meant} (UTF-8 read as {code_page})");
    let finding = out.report(rule, Location::in_doc(doc, first.span), message).count(runs.len());
    let repairs: Vec<Edit> =
        runs.iter().filter_map(|run| Some(Edit::new(run.span, run.repair.clone()?))).collect();
    if !repairs.is_empty() {
        finding.fix(edits::fix(doc, Safety::Review, RESTORE_GARBLED, repairs));
    }
}

pub fn check_characters(page: &Page, out: &mut Findings) {
    if !page.has_unicode() {
        return;
    }
    let doc = page.doc;
    let strays = Strays::find(page, doc.body, &page.outside_code(), page.garbled());
    for line in by_line(doc, &strays.nbsp, |edit| edit.span) {
        report_nbsp(doc, line, out);
    }
    for line in by_line(doc, &strays.zero_width, |edit| edit.span) {
        let line = without_structural(doc, line);
        if let Some(first) = line.first() {
            let message = name_zero_width(doc, first);
            edits::report_line(doc, out, &ZERO_WIDTH_PRESENT, message, "remove it", &line);
        }
    }
    for line in by_line(doc, &strays.soft_hyphens, |edit| edit.span) {
        let message = "soft hyphen (U+00AD) in a short word";
        edits::report_line(doc, out, &SOFT_HYPHEN_PRESENT, message, "remove it", line);
    }
    for line in by_line(doc, &strays.replacements, |edit| edit.span) {
        if !names_replacement(doc, &line[0]) {
            let at = Location::in_doc(doc, line[0].span);
            let finding = out.report(&REPLACEMENT_CHAR, at, LOST_CHARACTER).count(line.len());
            if !line.iter().any(|edit| is_lost_from_word(doc, edit)) {
                finding.fix(edits::fix(doc, Safety::Review, "remove it", line.iter().cloned()));
            }
        }
    }
}

/// There U+FFFD stands for a letter, a quote or a dash, and removing it would only hide the loss.
fn is_lost_from_word(doc: &Document, edit: &Edit) -> bool {
    doc.source(edit.span).contains('\u{fffd}')
        && (doc.text[..edit.span.start()].ends_with(char::is_alphanumeric)
            || doc.text[edit.span.end()..].starts_with(char::is_alphanumeric))
}

fn report_nbsp(doc: &Document, line: &[Edit], out: &mut Findings) {
    let at = Location::in_doc(doc, line[0].span);
    if edits::is_on_unseen_line(doc, &line[0]) {
        let delete = [Edit::delete_tidily(doc, line[0].span)];
        out.report(&NBSP_PRESENT, at, "a line of nothing but no-break space (U+00A0)")
            .fix(edits::fix(doc, Safety::Review, "delete the line", delete));
    } else if line.iter().any(|edit| is_in_destination(doc, edit)) {
        // A plain space there would end the link.
        out.report(&NBSP_PRESENT, at, "no-break space (U+00A0) in or near a link's destination")
            .count(line.len());
    } else {
        let is_kept = |edit: &Edit| edit.text == "\u{a0}";
        let message = if is_kept(&line[0]) { DOUBLED_NBSP } else { STRAY_NBSP };
        let description =
            if line.iter().any(is_kept) { "use one space" } else { "use plain spacing" };
        let finding = edits::report_line(doc, out, &NBSP_PRESENT, message, description, line);
        // No reader sees one at the end of a line or a cell.
        finding.is_advice = line.iter().all(|edit| edit.text.is_empty());
        // Unlike plain spaces, several of these show as a gap, which may be meant.
        let is_gap = |edit: &Edit| {
            !edit.text.is_empty() && doc.source(edit.span).matches('\u{a0}').count() > 1
        };
        if line.iter().any(is_gap) {
            finding.fixes[0].safety = Safety::Review;
        }
    }
}

fn is_in_destination(doc: &Document, edit: &Edit) -> bool {
    let earlier =
        &doc.links[..doc.links.partition_point(|it| it.span.start() <= edit.span.start())];
    let inside = |at: Span| at.start() < edit.span.start() && edit.span.end() < at.end();
    earlier.last().is_some_and(|link| link.span != link.destination && inside(link.destination))
}

/// Leaves out the characters that keep Markdown from seeing a list, a link or emphasis.
fn without_structural(doc: &Document, line: &[Edit]) -> Vec<Edit> {
    /// Each try parses the line again.
    const MOST_TRIES: usize = 16;
    if !SideEffects::of(doc, line).reshapes {
        return line.to_vec();
    }
    let is_idle = |edit: &&Edit| !SideEffects::of(doc, std::slice::from_ref(edit)).reshapes;
    line.iter().take(MOST_TRIES).filter(is_idle).cloned().collect()
}

fn name_zero_width(doc: &Document, edit: &Edit) -> &'static str {
    match doc.source(edit.span).chars().next() {
        Some('\u{200b}') => "stray zero-width space (U+200B)",
        Some('\u{200c}') => "stray zero-width non-joiner (U+200C)",
        Some('\u{200d}') => "stray zero-width joiner (U+200D)",
        _ => "stray byte order mark (U+FEFF)",
    }
}

fn names_replacement(doc: &Document, edit: &Edit) -> bool {
    doc.source(doc.lines().span_at(edit.span.start())).to_ascii_uppercase().contains("U+FFFD")
}

pub fn check_front_matter(page: &Page, out: &mut Findings) {
    let is_read = page.has_unicode() && front_matter::fault(page.doc).is_none();
    let Some(fields) = page.doc.fields().filter(|_| is_read) else { return };
    let addresses: Vec<Span> = ["slug", "url", "permalink", "id", "aliases", "redirect_from"]
        .iter()
        .filter_map(|key| Some(fields.get_any_case(key)?.span))
        .collect();
    let is_text = |value: &&Value| matches!(&value.data, Data::String(text) if !text.is_ascii());
    let mut values: Vec<Span> = fields.walk().filter(is_text).map(|value| value.span).collect();
    // An alias repeats the span of its anchor.
    values.sort_unstable();
    values.dedup();
    for value in values {
        check_value(page, value, addresses.iter().any(|address| address.covers(value)), out);
    }
}

fn check_value(page: &Page, value: Span, is_address: bool, out: &mut Findings) {
    let doc = page.doc;
    let written = doc.source(value);
    let is_quoted = written.starts_with(['"', '\'']);
    let inner = if is_quoted { written.trim_matches(['"', '\'']) } else { written };
    let parts = outside_templates(doc, inner);
    let garbled: Vec<Garbled> =
        parts.iter().flat_map(|&it| Garbled::in_part(doc.text, it)).collect();
    for runs in by_line(doc, &garbled, |run| run.span) {
        report_garbled(doc, &FM_ENCODING_ARTIFACT, runs, out);
    }
    let strays = Strays::find(page, Span::of(inner, doc.text), &parts, &garbled);
    let mut all = [strays.nbsp, strays.zero_width, strays.replacements].concat();
    all.sort_by_key(|edit| edit.span);
    for line in by_line(doc, &all, |edit| edit.span) {
        let is_lost = |edit: &Edit| doc.source(edit.span).contains('\u{fffd}');
        let message = match &line[0] {
            first if is_lost(first) && names_replacement(doc, first) => continue,
            first if is_lost(first) => LOST_CHARACTER,
            first if doc.source(first.span).contains('\u{a0}') => STRAY_NBSP,
            first => name_zero_width(doc, first),
        };
        let finding =
            out.report(&FM_ENCODING_ARTIFACT, Location::in_doc(doc, line[0].span), message);
        finding.count(line.len());
        let can_mend = |edit: &Edit| {
            !is_lost_from_word(doc, edit) && (is_quoted || keeps_plain_scalar(doc, value, edit))
        };
        if line.iter().all(can_mend) {
            let needs_review = is_address || line.iter().any(is_lost);
            let safety = if needs_review { Safety::Review } else { Safety::Safe };
            finding.fix(edits::fix(doc, safety, "mend the value", line.iter().cloned()));
        }
    }
}

fn outside_templates(doc: &Document, value: &str) -> Vec<Span> {
    let mut pieces = value.split('{');
    let first = pieces.next();
    let later = pieces.filter_map(|piece| Some(piece.rsplit_once('}')?.1));
    first.into_iter().chain(later).map(|piece| Span::of(piece, doc.text)).collect()
}

/// Without quotes, YAML gives a meaning to `: `, to ` #` and to most marks at a value's start.
fn keeps_plain_scalar(doc: &Document, value: Span, edit: &Edit) -> bool {
    let before = &doc.text[value.start()..edit.span.start()];
    let after = &doc.text[edit.span.end()..value.end()];
    let starts_as_text = match before.len() {
        0 => after.starts_with(char::is_alphabetic),
        1 => before.starts_with(char::is_alphabetic),
        _ => true,
    };
    starts_as_text && !before.ends_with(':') && !after.starts_with('#')
}
