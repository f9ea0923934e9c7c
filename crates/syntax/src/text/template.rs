//! Text that some program is yet to fill in.

/// Whether a tag of Liquid, Go, ERB, Templater or the like opens in `text`.
pub fn holds_template(text: &str) -> bool {
    // Every link of a vault is asked this, and one search is far quicker than four.
    memchr::memchr2(b'{', b'%', text.as_bytes()).is_some()
        && ["{{", "{%", "<%", "${"].iter().any(|opening| text.contains(opening))
}
