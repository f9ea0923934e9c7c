//! Comparing headings, labels and names by their words alone.

use canonry_syntax::text::fold_case;

/// The runs of letters and digits in `text`, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let folded = fold_case(text);
    let runs = folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    runs.map(str::to_owned).collect()
}

/// Whether `text` is `phrase`, whatever its case, punctuation and decoration.
pub fn reads_as(text: &str, phrase: &str) -> bool {
    let letters = |text| str::chars(text).filter(|c| c.is_alphanumeric());
    letters(text).flat_map(char::to_lowercase).eq(letters(phrase).flat_map(char::to_lowercase))
}

/// A form that a word in lower case shares with its plural. It need not be a word itself.
pub fn singular(word: &str) -> String {
    match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        _ if word == "children" => "child".to_owned(),
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.ends_with('s') => stem.to_owned(),
        _ => word.to_owned(),
    }
}
