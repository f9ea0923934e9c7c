//! How a file is to be read. Rules ask for these properties, never for a generator's name.

use crate::text::RelPath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Markdown,
    /// Markdown with JSX, `{expressions}` and imports, in which indentation is never code.
    Mdx,
    Html,
    /// `.astro`, `.tsx` and `.jsx`: only the literal text between tags is prose.
    Component,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub language: Language,
    /// The renderer takes `**Note:**Text` as bold and `[a](my file.md)` as a link.
    pub lenient: bool,
    /// The renderer takes a no-break space just inside emphasis markers for a letter.
    pub nbsp_is_letter: bool,
    /// A line of one `^` ends the list or other block above it.
    pub caret_ends_blocks: bool,
    /// A backslash is a line break even where it ends a paragraph, as in Pandoc.
    pub final_backslash_breaks: bool,
    /// The build expands `{{ name }}` in Markdown.
    pub expands_templates: bool,
    /// The site's own code may replace a comment such as `<!-- md:setting name -->` with anything.
    pub expands_comments: bool,
    /// The build adds a file to every page, so a link's definition may lie elsewhere.
    pub shares_definitions: bool,
    /// The build turns straight quotes and `--` into typographic ones.
    pub curls_quotes: bool,
    /// A heading may end in an explicit id, which is then no part of its text.
    pub heading_ids: bool,
    /// The indented body of a `!!!`, `???` or `===` block is Markdown, not code.
    pub indented_bodies: bool,
    /// A line such as `:::note` opens a block, and `:::` closes it.
    pub colon_blocks: bool,
    /// A list right below a line of text runs on as more of that text.
    pub lists_need_gap: bool,
    pub tables: TableSyntax,
    /// How those tags of other generators begin that the build is known to leave as text.
    pub foreign_tags: &'static [&'static str],
    /// Front matter may be a leading JSON object.
    pub json_front_matter: bool,
    /// The parser of YAML front matter lets the last of a repeated key stand.
    pub repeats_keys: bool,
    /// Front matter that is never closed runs to the end of the file.
    pub open_front_matter: bool,
    /// A link without text shows the title of its target, or takes in a file.
    pub fills_link_text: bool,
    /// Obsidian's reading: `%% comments %%`, and wikilinks that run to the first `]]`.
    pub vault: bool,
}

/// Where a renderer's tables differ from GitHub's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSyntax {
    /// A pipe between backticks ends no cell.
    pub pipes_in_code: bool,
    /// A table right below a line of text runs on as more of that text.
    pub needs_gap: bool,
    /// A header with fewer cells than the delimiter row is filled up.
    pub pads_header: bool,
    /// The delimiter row is optional, and the longest row gives the number of columns.
    pub takes_any_rows: bool,
}

impl TableSyntax {
    pub const GITHUB: Self =
        Self { pipes_in_code: false, needs_gap: false, pads_header: false, takes_any_rows: false };
    pub const GOLDMARK: Self = Self { pads_header: true, ..Self::GITHUB };
    pub const OBSIDIAN: Self = Self::GOLDMARK;
    pub const PYTHON_MARKDOWN: Self = Self { pipes_in_code: true, needs_gap: true, ..Self::GITHUB };
    pub const KRAMDOWN: Self = Self { takes_any_rows: true, ..Self::PYTHON_MARKDOWN };
}

impl Dialect {
    /// CommonMark with GitHub's extensions.
    pub const GITHUB: Self = Self {
        language: Language::Markdown,
        lenient: false,
        nbsp_is_letter: false,
        caret_ends_blocks: false,
        final_backslash_breaks: false,
        expands_templates: false,
        expands_comments: false,
        shares_definitions: false,
        curls_quotes: false,
        heading_ids: false,
        indented_bodies: false,
        colon_blocks: false,
        lists_need_gap: false,
        tables: TableSyntax::GITHUB,
        foreign_tags: &[],
        json_front_matter: false,
        repeats_keys: false,
        open_front_matter: false,
        fills_link_text: false,
        vault: false,
    };

    pub const OBSIDIAN: Self = Self { vault: true, tables: TableSyntax::OBSIDIAN, ..Self::GITHUB };

    /// This dialect for `path`, whose extension decides the language unless it is plain Markdown.
    pub fn for_file(self, path: &RelPath) -> Self {
        const BY_EXTENSION: &[(&[&str], Language)] = &[
            (&["mdx"], Language::Mdx),
            (&["html", "htm"], Language::Html),
            (&["astro", "tsx", "jsx"], Language::Component),
            (&["txt", "canvas"], Language::Text),
        ];
        let row = BY_EXTENSION.iter().find(|(extensions, _)| path.has_extension(extensions));
        Self { language: row.map_or(self.language, |&(_, language)| language), ..self }
    }

    pub fn is_markdown(self) -> bool {
        matches!(self.language, Language::Markdown | Language::Mdx)
    }
}
