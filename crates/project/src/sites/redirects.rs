//! Writes the redirects that keep the old URLs of moved pages alive, where the site keeps its own:
//! in front matter, in the generator's config, or in the host's.

use canonry_syntax::text::{BOM, RelPath, Span, line_ending};
use canonry_syntax::{Data, DataFormat, Document, Value};

use super::data::{first_under, read_data};
use super::{Site, SiteMap};
use crate::url::encoded;
use crate::{Edits, Project};

/// How a generator is told of a page's old URL.
#[derive(Clone, Copy)]
pub enum Redirects {
    /// Only its host can be.
    None,
    /// By a list in the page's front matter. It may need a plugin, whose name is given.
    FrontMatter { key: &'static str, plugin: Option<&'static str> },
    /// By an `entry` in the list or map under `key` in its config; see [`Redirect::filled`]. If that
    /// is not there yet and needs no plugin, `opening` starts it at the end of the file.
    Config { key: &'static str, entry: &'static str, opening: Option<&'static str> },
}

/// URLs are decoded and lack the base.
pub struct Redirect {
    pub old_source: RelPath,
    pub new_source: RelPath,
    pub from: String,
    pub to: String,
}

impl Redirects {
    pub(super) const ALIASES: Self = Self::FrontMatter { key: "aliases", plugin: None };
}

impl Redirect {
    /// `entry` with a quoted value in place of each name in angle brackets.
    fn filled(&self, entry: &str, site: &Site) -> String {
        let source = |path| site.source_of(path).map_or("", |(_, rest)| rest).to_owned();
        let folder = RelPath::new(self.from.trim_start_matches('/')).parent();
        let values = [
            ("<from>", self.from.clone()),
            ("<to>", self.to.clone()),
            ("<bare from>", self.from.trim_matches('/').to_owned()),
            ("<full from>", encoded(&format!("{}{}", site.prefix(), self.from))),
            ("<full to>", encoded(&format!("{}{}", site.prefix(), self.to))),
            ("<relative to>", RelPath::new(self.to.trim_start_matches('/')).relative_to(&folder)),
            ("<old source>", source(&self.old_source)),
            ("<new source>", source(&self.new_source)),
        ];
        values
            .iter()
            .fold(entry.to_owned(), |entry, (name, value)| entry.replace(name, &quoted(value)))
    }
}

impl SiteMap {
    /// Adds the edits that write `redirects`. `None` if the site has no place for them.
    pub fn write_redirects(
        &self,
        project: &Project,
        redirects: &[Redirect],
        edits: &mut Edits,
    ) -> Option<()> {
        let site = &self.site;
        let by_generator = match site.conventions.redirects {
            Redirects::FrontMatter { key, plugin }
                if plugin.is_none_or(|it| uses(project, site, it)) =>
            {
                redirects.iter().map(|it| in_front_matter(project, key, it)).collect()
            }
            Redirects::Config { key, entry, opening } => {
                let entries: Vec<String> =
                    redirects.iter().map(|it| it.filled(entry, site)).collect();
                in_data(project, &site.config, key, &entries, opening).map(|edit| vec![edit])
            }
            _ => None,
        };
        let found = by_generator.or_else(|| Some(vec![self.by_host(project, redirects)?]))?;
        for (file, span, text) in found {
            let ending = line_ending(&project.text(&file)?);
            edits.set(&file, span, text.replace('\n', ending));
        }
        Some(())
    }

    /// A host takes the first rule that matches, so new ones go before the others.
    fn by_host(&self, project: &Project, redirects: &[Redirect]) -> Option<Edit> {
        let (site, tree) = (&self.site, &project.tree);
        let entries =
            |entry| -> Vec<String> { redirects.iter().map(|it| it.filled(entry, site)).collect() };
        if let Some(file) = self.redirect_lists(tree).into_iter().next() {
            let start = if project.text(&file)?.starts_with(BOM) { BOM.len() } else { 0 };
            let lines = entries("<full from> <full to> 301\n").concat().replace('"', "");
            return Some((file, Span::at(start), lines));
        }
        let config =
            |name| [&site.root, &RelPath::root()].iter().find_map(|at| tree.file(&at.join(name)));
        if let Some(file) = config("netlify.toml") {
            let text = project.text(&file)?;
            let rules = entries("[[redirects]]\nfrom = <full from>\nto = <full to>\n").join("\n");
            return Some(match text.find("\n[[redirects]]") {
                Some(first) => (file, Span::at(first + 1), rules + "\n"),
                None => (file, Span::at(text.len()), format!("{}\n{rules}", line_end_for(&text))),
            });
        }
        let entry = r#"{ "source": <full from>, "destination": <full to> }"#;
        in_data(project, &config("vercel.json")?, "redirects", &entries(entry), None)
    }
}

type Edit = (RelPath, Span, String);

/// A string as YAML, TOML, JSON and JavaScript all read it.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

fn line_end_for(text: &str) -> &'static str {
    if text.is_empty() || text.ends_with('\n') { "" } else { "\n" }
}

/// Whether the config or a list of packages beside it names a plugin.
fn uses(project: &Project, site: &Site, plugin: &str) -> bool {
    let files = [site.config.clone(), site.path("package.json")];
    files.iter().any(|file| project.text(file).is_some_and(|text| text.contains(plugin)))
}

fn in_front_matter(project: &Project, key: &str, redirect: &Redirect) -> Option<Edit> {
    let file = &redirect.old_source;
    let text = project.tree.files_view().read(file).ok()?.exact().ok()?;
    let doc = Document::parse(file, &text, project.dialect(file));
    let url = quoted(&redirect.from);
    let Some(front) = &doc.front_matter else {
        let block = format!("---\n{key}:\n  - {url}\n---\n\n");
        return Some((file.clone(), Span::at(doc.body.start()), block));
    };
    let fields = front.value.as_ref().ok()?;
    let (span, new) = match (fields.entry_any_case(key), front.format) {
        (Some(entry), _) => match &entry.value.data {
            Data::String(old) => (entry.value.span, format!("[{}, {url}]", quoted(old))),
            Data::Null => {
                let line = text[entry.key_span.end()..].lines().next()?;
                (Span::new(0, line.len()).shifted(entry.key_span.end()), format!(": [{url}]"))
            }
            _ => at_start_of(&entry.value, &text, &[url])?,
        },
        (None, DataFormat::Yaml) => (Span::at(front.content.end()), format!("{key}:\n  - {url}\n")),
        // Anywhere later it could fall into a table.
        (None, DataFormat::Toml) => (Span::at(front.content.start()), format!("{key} = [{url}]\n")),
        (None, DataFormat::Json) => at_start_of(fields, &text, &[format!("\"{key}\": [{url}]")])?,
    };
    Some((file.clone(), span, new))
}

fn in_data(
    project: &Project,
    file: &RelPath,
    key: &str,
    entries: &[String],
    opening: Option<&str>,
) -> Option<Edit> {
    let (text, data) = (project.tree.read(file).ok()?, read_data(&project.tree, file).ok()?);
    if let Some((span, new)) = at_start_of(first_under(&data, key), &text, entries) {
        return Some((file.clone(), span, new));
    }
    let opening = opening?;
    if file.has_extension(&["json"]) {
        let list = format!("{opening}[{}]", entries.join(", "));
        let (span, new) = at_start_of(&data, &text, &[list])?;
        return Some((file.clone(), span, new));
    }
    let indent = opening.rsplit('\n').next()?;
    let block =
        format!("{}\n{opening}{}\n", line_end_for(&text), entries.join(&format!("\n{indent}")));
    Some((file.clone(), Span::at(text.len()), block))
}

/// The insertion that makes `entries` the first of a list or map, laid out as its own first is.
fn at_start_of(collection: &Value, text: &str, entries: &[String]) -> Option<(Span, String)> {
    let first = match &collection.data {
        Data::List(items) => items.first().map(|item| item.span.start()),
        Data::Map(entries) => entries.first().map(|entry| entry.key_span.start()),
        _ => return None,
    };
    let written = text.get(collection.span.range())?;
    // The span of a TOML table is its header.
    let is_bracketed = match collection.data {
        Data::List(_) => written.starts_with('['),
        _ => written.starts_with('{'),
    };
    let inside = collection.span.start() + 1;
    let Some(first) = first else {
        return if is_bracketed { Some((Span::at(inside), entries.join(", "))) } else { None };
    };
    let line_start = text[..first].rfind('\n').map_or(0, |end| end + 1);
    let lead = &text[line_start..first];
    let indent = &lead[..lead.len() - lead.trim_start().len()];
    let each = |form: &dyn Fn(&String) -> String| entries.iter().map(form).collect();
    Some(match is_bracketed {
        true if line_start > inside => (Span::at(inside), each(&|it| format!("\n{indent}{it},"))),
        true => (Span::at(inside), each(&|it| format!("{it}, "))),
        false => (Span::at(line_start), each(&|it| format!("{lead}{it}\n"))),
    })
}
