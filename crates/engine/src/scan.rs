//! Reads and parses each file once, in parallel, and lends it to every audit that wants it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use canonry_model::{FILE_UNREADABLE, Findings, Location};
use canonry_project::{
    FileId, Omission, Outline, OutlineUpdate, ParsedFile, PerFile, Project, ReadError,
};
use canonry_syntax::Document;
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::Request;
use super::ignores;
use super::instance::{AnyFacts, Instance, ScanResult};
use super::plan::Plans;

/// What scanning has to remember of files besides the audits' own facts.
pub struct ScanLog {
    hashes: PerFile<u64>,
    pub crashed: BTreeSet<RelPath>,
    /// The files that no audit could have.
    pub unread: BTreeMap<RelPath, Omission>,
    /// Faults in ignore comments, each with its line.
    pub mistyped: BTreeMap<RelPath, Vec<(u32, String)>>,
}

#[derive(Default)]
struct Scanned {
    hash: Option<u64>,
    is_outside: bool,
    outline: Option<Arc<Outline>>,
    mistyped: Vec<(u32, String)>,
    /// For each instance that reads the file, by its index.
    readings: Vec<(usize, Option<AnyFacts>, ScanResult)>,
}

/// Results wait in memory until their batch is stored, so a batch is not the whole project. Nor is
/// it small, since at its end every core may have to wait for one large file.
const BATCH: usize = 8192;

/// One thread takes so many files through each step together, or fewer that hold this many bytes.
/// The code of all the steps is far more than a processor's cache holds.
const FEW: usize = 32;
const FEW_BYTES: usize = 64 << 10;

pub const OUTSIDE_HELP: &str =
    "put canonry.toml in a folder that holds both ends of the symlink, or add this to `exclude`";

impl ScanLog {
    pub fn new(project: &Project) -> Self {
        Self {
            hashes: project.tree.per_file(),
            crashed: BTreeSet::new(),
            unread: BTreeMap::new(),
            mistyped: BTreeMap::new(),
        }
    }

    /// Whether some audit has had the file.
    pub fn has_read(&self, file: FileId, path: &RelPath) -> bool {
        self.hashes.get(file).is_some() && !self.unread.contains_key(path)
    }

    /// Whether `text` is not what was scanned of `file`. `None` is a file that cannot be read.
    pub fn has_changed(&self, file: FileId, text: Option<&str>) -> bool {
        self.hashes.get(file).is_some_and(|scanned| text.map(hash) != Some(scanned))
    }
}

fn hash(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

/// `paths` is sorted, and some instance reads each.
pub fn scan(
    paths: &[RelPath],
    project: &mut Project,
    plans: &mut Plans,
    scan_log: &mut ScanLog,
    request: &Request,
) {
    let done = AtomicUsize::new(0);
    for batch in paths.chunks(BATCH) {
        let scan_few = |few: &[RelPath]| {
            let scanned = scan_files(few, project, plans, request);
            if let Some(progress) = &request.progress {
                progress(done.fetch_add(few.len(), Ordering::Relaxed) + few.len(), paths.len());
            }
            scanned
        };
        // A small project of large files must still keep every core busy.
        let few = (batch.len() / (8 * rayon::current_num_threads())).clamp(1, FEW);
        let results: Vec<_> = batch.par_chunks(few).with_max_len(1).map(scan_few).collect();
        let mut updates = Vec::with_capacity(batch.len());
        for (path, (file, scanned)) in batch.iter().zip(results.into_iter().flatten()) {
            updates.push((file, store(file, path, scanned, &mut plans.instances, scan_log)));
        }
        project.update(updates);
    }
}

/// `scanned` is `None` for a file on which the scan crashed.
fn store(
    file: FileId,
    path: &RelPath,
    scanned: Option<Scanned>,
    instances: &mut [Instance],
    scan_log: &mut ScanLog,
) -> OutlineUpdate {
    let scanned = match scanned {
        Some(scanned) => {
            scan_log.crashed.remove(path);
            scanned
        }
        None => {
            scan_log.crashed.insert(path.clone());
            let nothing = (0..instances.len()).map(|index| (index, None, ScanResult::default()));
            Scanned { readings: nothing.collect(), ..Scanned::default() }
        }
    };
    scan_log.hashes.replace(file, scanned.hash);
    if scanned.readings.iter().any(|(_, facts, _)| facts.is_some()) {
        scan_log.unread.remove(path);
    } else {
        let reason = if scanned.is_outside { Omission::Outside } else { Omission::Unreadable };
        scan_log.unread.insert(path.clone(), reason);
    }
    if scanned.mistyped.is_empty() {
        scan_log.mistyped.remove(path);
    } else {
        scan_log.mistyped.insert(path.clone(), scanned.mistyped);
    }
    for (index, facts, result) in scanned.readings {
        let instance = &mut instances[index];
        instance.audit.store(path, facts);
        if result.found.is_empty() && result.skipped.is_empty() {
            instance.scan_results.remove(path);
        } else {
            instance.scan_results.insert(path.clone(), result);
        }
    }
    match (scanned.outline, scanned.hash) {
        (Some(outline), _) => OutlineUpdate::Made(outline),
        (None, Some(_)) => OutlineUpdate::Unknown,
        (None, None) => OutlineUpdate::Unreadable,
    }
}

/// What came of each file, in order; `None` for one on which the scan crashed.
fn scan_files(
    paths: &[RelPath],
    project: &Project,
    plans: &Plans,
    request: &Request,
) -> Vec<(FileId, Option<Scanned>)> {
    let ids: Vec<FileId> = paths.iter().map(|path| project.tree.id(path)).collect();
    let mut results = Vec::with_capacity(paths.len());
    while results.len() < paths.len() {
        let (mut reads, mut bytes) = (Vec::new(), 0);
        for path in &paths[results.len()..] {
            let (_, read) = reads.push_mut((path, project.tree.files_view().read(path)));
            bytes += read.as_ref().map_or(0, |read| read.text.len());
            if bytes >= FEW_BYTES {
                break;
            }
        }
        let mut docs = Vec::with_capacity(reads.len());
        for (path, read) in &reads {
            docs.push(guarded(|| read.as_ref().map(|it| it.parse(path, project.dialect(path)))));
        }
        for ((path, _), doc) in reads.iter().zip(docs) {
            let id = ids[results.len()];
            let scan = |doc| guarded(|| scan_file(id, path, &doc, project, plans, request));
            results.push((id, doc.and_then(scan)));
        }
    }
    results
}

/// A fault of ours on one file must not cost the user the rest of the run.
fn guarded<T>(step: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(step)).ok()
}

fn scan_file(
    id: FileId,
    path: &RelPath,
    doc: &Result<Document, &ReadError>,
    project: &Project,
    plans: &Plans,
    request: &Request,
) -> Scanned {
    let file = doc.as_ref().map(|doc| ParsedFile::new(project, id, doc));
    let is_outside = matches!(doc, Err(ReadError::Outside));
    let mut readings = Vec::with_capacity(1);
    for (index, reader) in plans.readers(id) {
        if !reader.active {
            continue;
        }
        let mut out = Findings::new(&reader.wanted, &request.paths);
        let facts = match readable(&file, reader.audit.reads_lossily()) {
            Ok(file) => Some(reader.audit.scan(file, &mut out)),
            Err((offset, cause)) => {
                let at = Location::new(path, Span::at(offset));
                let finding = out.report(&FILE_UNREADABLE, at, cause);
                if is_outside {
                    finding.help(OUTSIDE_HELP);
                }
                None
            }
        };
        if !out.reports(path) {
            out.found.retain(|finding| finding.at.path != *path);
        }
        out.found.shrink_to_fit();
        readings.push((index, facts, ScanResult { found: out.found, skipped: out.skipped }));
    }
    let hash = doc.as_ref().ok().map(|doc| hash(doc.text));
    let mistyped = doc.as_ref().map(ignores::mistyped).unwrap_or_default();
    Scanned {
        hash,
        is_outside,
        mistyped,
        outline: file.ok().and_then(ParsedFile::into_outline),
        readings,
    }
}

/// The file, or where and why an audit cannot have it.
fn readable<'f, 'a>(
    file: &'f Result<ParsedFile<'a>, &&ReadError>,
    lossily: bool,
) -> Result<&'f ParsedFile<'a>, (usize, String)> {
    let file = file.as_ref().map_err(|error| (0, error.to_string()))?;
    match file.doc {
        // No rule can make anything of it. A text file beside the pages may be a mere download.
        Document { is_wide: true, path, .. } if path.is_markdown() => {
            Err((0, "the file is UTF-16, not UTF-8".to_owned()))
        }
        Document { bad_byte: Some(offset), .. } if !lossily => {
            Err((*offset, ReadError::NotUtf8.to_string()))
        }
        Document { is_wide: true, .. } if !lossily => Err((0, ReadError::NotUtf8.to_string())),
        Document { refusal: Some(limit), .. } => Err((0, limit.clone())),
        _ => Ok(file),
    }
}
