//! Text that some program is yet to fill in.

/// Whether a tag of Liquid, Go, ERB, Templater or the like opens in `text`.
pub fn holds_template(text: &str) -> bool {
    ["{{", "{%", "<%", "${"].iter().any(|opening| text.contains(opening))
}
