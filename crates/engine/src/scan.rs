//! Reads and parses each file once, in parallel, and lends it to every audit that wants it.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use canonry_model::{FILE_UNREADABLE, Findings, Location};
use canonry_project::{Outline, Project, ReadError};
use canonry_syntax::Document;
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Request;
use super::instance::{AnyFacts, Instance, ScanResult};

/// What scanning has to remember of files besides the audits' own facts.
#[derive(Default)]
pub struct Ledger {
    hashes: FxHashMap<RelPath, u64>,
    pub crashed: BTreeSet<RelPath>,
}

#[derive(Default)]
struct Scanned {
    hash: Option<u64>,
    outline: Option<Arc<Outline>>,
    /// For each instance that reads the file, by its index.
    readings: Vec<(usize, Option<AnyFacts>, ScanResult)>,
}

/// Results wait in memory until their batch is stored, so a batch is not the whole project.
const BATCH: usize = 4096;

impl Ledger {
    /// Whether `text` is not what was scanned at `path`. `None` is a file that cannot be read.
    pub fn has_changed(&self, path: &RelPath, text: Option<&str>) -> bool {
        self.hashes.get(path).is_some_and(|&scanned| text.map(hash) != Some(scanned))
    }
}

fn hash(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

/// `paths` is sorted, and some instance reads each.
pub fn scan(
    paths: &[RelPath],
    project: &mut Project,
    instances: &mut [Instance],
    ledger: &mut Ledger,
    request: &Request,
) {
    let done = AtomicUsize::new(0);
    ledger.hashes.reserve(paths.len());
    for batch in paths.chunks(BATCH) {
        let scan_one = |path| {
            // A fault of ours on one file must not cost the user the rest of the run.
            let scanned =
                catch_unwind(AssertUnwindSafe(|| scan_file(path, project, instances, request)));
            if let Some(progress) = &request.progress {
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, paths.len());
            }
            scanned.ok()
        };
        let results: Vec<Option<Scanned>> =
            batch.par_iter().with_max_len(16).map(scan_one).collect();
        for (path, scanned) in batch.iter().zip(results) {
            store(path, scanned, project, instances, ledger);
        }
    }
}

fn store(
    path: &RelPath,
    scanned: Option<Scanned>,
    project: &mut Project,
    instances: &mut [Instance],
    ledger: &mut Ledger,
) {
    let scanned = scanned.inspect(|_| _ = ledger.crashed.remove(path)).unwrap_or_else(|| {
        ledger.crashed.insert(path.clone());
        let readings =
            (0..instances.len()).map(|index| (index, None, ScanResult::default())).collect();
        Scanned { readings, ..Scanned::default() }
    });
    match scanned.hash {
        Some(hash) => ledger.hashes.insert(path.clone(), hash),
        None => ledger.hashes.remove(path),
    };
    if scanned.hash.is_some() && scanned.outline.is_none() {
        project.forget_outline(path);
    } else {
        project.set_outline(path, scanned.outline);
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
}

fn scan_file(
    path: &RelPath,
    project: &Project,
    instances: &[Instance],
    request: &Request,
) -> Scanned {
    let reads = |instance: &Instance| instances.len() == 1 || instance.reads(path);
    let readers: Vec<_> = instances.iter().enumerate().filter(|(_, each)| reads(each)).collect();
    let read = project.tree.files_view().read(path);
    let doc = read.as_ref().map(|read| {
        let dialect = readers.iter().find_map(|(_, reader)| reader.audit.dialect());
        let mut doc =
            Document::parse(path, &read.text, dialect.unwrap_or_else(|| project.dialect(path)));
        doc.bad_byte = read.bad_byte;
        doc
    });

    let hash = read.as_ref().ok().map(|read| hash(&read.text));
    let mut scanned = Scanned { hash, outline: None, readings: Vec::with_capacity(readers.len()) };
    for (index, reader) in readers.into_iter().filter(|(_, reader)| reader.active) {
        let mut out = Findings::new(&reader.wanted, &request.paths);
        let facts = match readable(&doc, reader.audit.reads_lossily()) {
            Ok(doc) => {
                if reader.audit.uses_outlines() && scanned.outline.is_none() {
                    scanned.outline = Some(Arc::new(Outline::of(doc, &project.sites)));
                }
                Some(reader.audit.scan(doc, &mut out))
            }
            Err((offset, cause)) => {
                out.report(&FILE_UNREADABLE, Location::new(path, Span::at(offset)), cause);
                None
            }
        };
        if !out.reports(path) {
            out.found.retain(|finding| finding.at.path != *path);
        }
        out.found.shrink_to_fit();
        scanned.readings.push((
            index,
            facts,
            ScanResult { found: out.found, skipped: out.skipped },
        ));
    }
    scanned
}

/// The document, or where and why an audit cannot have it.
fn readable<'d, 'a>(
    doc: &'d Result<Document<'a>, &ReadError>,
    lossily: bool,
) -> Result<&'d Document<'a>, (usize, String)> {
    match doc {
        Err(error) => Err((0, error.to_string())),
        Ok(Document { bad_byte: Some(offset), .. }) if !lossily => {
            Err((*offset, ReadError::NotUtf8.to_string()))
        }
        Ok(Document { is_wide: true, .. }) if !lossily => Err((0, ReadError::NotUtf8.to_string())),
        Ok(Document { refusal: Some(limit), .. }) => Err((0, limit.clone())),
        Ok(doc) => Ok(doc),
    }
}
