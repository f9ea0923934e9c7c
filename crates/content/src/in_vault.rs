//! What changes for a vault's notes, which one person reads in Obsidian and no site was made of.

use canonry_model::Finding;

/// These rules were made for migrated sites. In a note their findings are pasted text that shows
/// well enough, or a page that is still to be written.
const ADVICE: [&str; 11] = [
    "nbsp-present",
    "zero-width-present",
    "fm-encoding-artifact",
    "joomla-path",
    "wp-shortcode",
    "legacy-html",
    "wysiwyg-junk",
    "img-alt-quality",
    "img-spaces-in-path",
    "link-empty-href",
    "content-empty",
];

pub fn soften(findings: &mut [Finding], is_in_note: impl Fn(&Finding) -> bool) {
    for finding in findings {
        finding.is_advice |= ADVICE.contains(&finding.rule.name) && is_in_note(finding);
    }
}
