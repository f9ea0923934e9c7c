//! `canonry world`: from a name, some paths or nothing at all to the worlds that are audited.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use canonry_project::Tree;
use canonry_syntax::text::{RelPath, fold_case};
use canonry_world as world;

use super::exit::Exit;
use super::shared::Since;
use super::{Context, fix};

#[derive(clap::Args)]
pub struct Arguments {
    /// A world in `Worlds/`, a vault, or the part of one to report on
    #[arg(value_name = "NAME or PATH")]
    paths: Vec<PathBuf>,
    /// Run only these groups: links, connections, stats, orphans, templates, consistency, publishing, images, circular
    #[arg(long, value_name = "GROUP,…", value_delimiter = ',')]
    check: Vec<String>,
    /// Report only on the notes in this top-level folder
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Offer the fixes, one rule at a time
    #[arg(long, conflicts_with = "revision")]
    fix: bool,
    #[command(flatten)]
    since: Since,
}

/// The worlds to audit, and the paths that narrow the report.
type Scope = (Vec<RelPath>, Vec<RelPath>);

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    let (worlds, paths) = scope(&mut context, &arguments.paths)?;
    let mut request = context.request(Some(&world::KIND), paths)?;
    request.select.extend(arguments.check.iter().map(|group| group.trim().to_owned()));
    request.options.world = world::Options { worlds: worlds.clone(), category: arguments.category };
    if arguments.fix {
        return fix::offer(&context, &request, &worlds);
    }
    let request = context.since(&arguments.since, request)?;
    context.run(request)
}

fn scope(context: &mut Context, typed: &[PathBuf]) -> Result<Scope> {
    if let [name] = typed
        && let Some(world) = by_name(context, name)?
    {
        return Ok((vec![world], Vec::new()));
    }
    // This may move to another project, so the walk comes after it.
    let paths = context.paths(typed)?;
    let (tree, settings) = (Tree::walk(context.files()), &context.config.world);
    let known = world::worlds(&tree, settings)?;
    let mut worlds = Vec::new();
    for path in &paths {
        let mut held = known.iter().filter(|world| world.is_within(path)).peekable();
        match world::enclosing_world(&tree, settings, path)? {
            _ if held.peek().is_some() => worlds.extend(held.cloned()),
            Some(world) => worlds.push(world),
            None if typed.is_empty() && !known.is_empty() => {}
            None if tree.folder(path).is_some() => worlds.push(path.clone()),
            None => worlds.push(context.workdir.folder.clone()),
        }
    }
    worlds.sort();
    worlds.dedup_by(|inner, outer| inner.is_within(outer));
    Ok(match known.len() {
        _ if !worlds.is_empty() => (worlds, paths),
        0 => (vec![RelPath::root()], Vec::new()),
        2.. if typed.is_empty() => (vec![ask_which(context, &known)?], Vec::new()),
        _ => (known, Vec::new()),
    })
}

/// The world that `typed` names; `None` if it is to be taken as a path.
fn by_name(context: &Context, typed: &Path) -> Result<Option<RelPath>> {
    let is_a_name = typed.file_name() == Some(typed.as_os_str());
    let known = world::folders_of_worlds(&context.files().list(&RelPath::new(world::WORLDS)));
    if !is_a_name || known.is_empty() {
        return Ok(None);
    }
    let name = typed.to_string_lossy();
    let alike = known.iter().filter(|world| fold_case(world.name()) == fold_case(&name));
    match alike.min_by_key(|world| world.name() != name) {
        None if context.existing(typed).is_err() => {
            bail!("there is no world or path `{name}`; the worlds are {}", names(&known).join(", "))
        }
        world => Ok(world.cloned()),
    }
}

fn ask_which(context: &Context, worlds: &[RelPath]) -> Result<RelPath> {
    let names = names(worlds);
    match context.console.choose("Which world?", &names) {
        Some(index) => Ok(worlds[index].clone()),
        None => bail!("name the world to audit: {}", names.join(", ")),
    }
}

fn names(worlds: &[RelPath]) -> Vec<String> {
    worlds.iter().map(|world| world.name().to_owned()).collect()
}
