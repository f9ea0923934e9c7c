//! `canonry links`.

use anyhow::{Context as _, Result};
use canonry_engine::link_lists::{self, ListedLink};
use canonry_project::Project;
use canonry_project::links::{LinkIndex, Resolver, Verdict};
use canonry_report::Format;
use canonry_syntax::text::printable;
use serde_json::{Map, Value, json};

use super::{Context, Exit, refactor};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder, or a heading as a link would name it
    #[arg(value_name = "PATH[#ID]", required_unless_present = "unknown")]
    place: Option<String>,
    /// List the links that could not be judged, each with the reason
    #[arg(long)]
    unknown: bool,
}

pub fn run(context: Context, arguments: Arguments) -> Result<Exit> {
    refactor::ensure_plain_options(&context)?;
    let (path, id) = context.existing_with_id(arguments.place.as_deref().unwrap_or("."))?;
    let project = context.project()?;
    let resolver = Resolver::new(&project);
    let index = LinkIndex::new(&resolver);
    let shown = project.display(&path);
    let find = |id| {
        index
            .anchor(project.tree.id(&path), id)
            .with_context(|| format!("{shown} has no id `#{id}`"))
    };
    let anchor = id.map(find).transpose()?;
    let name = id.map_or(shown.clone(), |id| format!("{shown}#{id}"));
    let lists = if arguments.unknown {
        vec![(
            "unknown",
            "Links that could not be judged".to_owned(),
            link_lists::unknown(index, &path),
        )]
    } else {
        vec![
            ("incoming", format!("Links to {name}"), link_lists::incoming(index, &path, anchor)),
            ("outgoing", format!("Links from {name}"), link_lists::outgoing(index, &path, anchor)),
        ]
    };

    if context.shared.format == Format::Json {
        let mut all = Map::new();
        for (key, _, links) in &lists {
            all.insert(
                (*key).to_owned(),
                links.iter().map(|link| details(&project, link)).collect(),
            );
        }
        context.destination().write_plain(|out| writeln!(out, "{:#}", Value::Object(all)))?;
        return Ok(Exit::Clean);
    }
    let mut text = String::new();
    for (_, heading, links) in &lists {
        if !context.shared.quiet {
            text += &format!("{}: {}\n", printable(heading), links.len());
        }
        text.extend(links.iter().map(|link| format!("{}\n", printable(&line(&project, link)))));
    }
    context.destination().print(&text)?;
    Ok(Exit::Clean)
}

fn line(project: &Project, link: &ListedLink) -> String {
    let ListedLink { path, position, written, target, verdict } = link;
    let mut line =
        format!("{}:{}:{}: {written}", project.display(path), position.line, position.column);
    if let Some(target) = target {
        line += &format!(" -> {}", project.display(target));
    }
    match verdict {
        Verdict::Ok => line,
        Verdict::Missing => line + " (broken)",
        Verdict::MissingId => line + " (no such id)",
        Verdict::Unknown(reason) | Verdict::UnknownId(reason) => {
            format!("{line} (unknown: {reason})")
        }
    }
}

fn details(project: &Project, link: &ListedLink) -> Value {
    let verdict = match link.verdict {
        Verdict::Ok => "ok",
        Verdict::Missing | Verdict::MissingId => "broken",
        Verdict::Unknown(_) | Verdict::UnknownId(_) => "unknown",
    };
    json!({
        "path": project.display(&link.path),
        "line": link.position.line,
        "column": link.position.column,
        "destination": link.written,
        "target": link.target.as_ref().map(|target| project.display(target)),
        "verdict": verdict,
        "reason": link.verdict.reason().map(|reason| reason.to_string()),
    })
}
