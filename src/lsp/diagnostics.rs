//! Findings as an editor shows them.

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_model::{Reported, Severity};
use canonry_syntax::text::RelPath;
use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Uri,
};

use super::document::OpenDocument;
use super::places::{Positions, uri_beside};
use super::workspace::Workspace;

/// A project as seen from one open file. Each other file is read once.
pub struct View<'a> {
    workspace: &'a Workspace,
    pub path: &'a RelPath,
    pub document: &'a OpenDocument,
    files: BTreeMap<RelPath, Option<(Uri, Arc<Positions>)>>,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, path: &RelPath) -> Option<Self> {
        let (path, document) = workspace.documents.get_key_value(path)?;
        Some(Self { workspace, path, document, files: BTreeMap::new() })
    }

    pub fn uri(&self, path: &RelPath) -> Option<Uri> {
        uri_beside(&self.document.uri, self.path, path)
    }

    pub fn file(&mut self, path: &RelPath) -> Option<(Uri, Arc<Positions>)> {
        if let Some(open) = self.workspace.documents.get(path) {
            return Some((open.uri.clone(), open.positions.clone()));
        }
        let uri = self.uri(path)?;
        let read = || Some((uri, Arc::new(Positions::of_file(self.workspace.read(path)?.into()))));
        self.files.entry(path.clone()).or_insert_with(read).clone()
    }

    pub fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut all: Vec<_> = self.document.findings().map(|each| self.diagnostic(each)).collect();
        all.sort_by_key(|diagnostic| diagnostic.range);
        all
    }

    pub fn diagnostic(&mut self, reported: &Reported) -> Diagnostic {
        let finding = &reported.finding;
        let help = finding.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let related: Vec<_> =
            finding.related.iter().filter_map(|(at, message)| self.related(at, message)).collect();
        Diagnostic {
            range: self.document.positions.range(finding.at.span),
            severity: Some(match reported.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Advice => DiagnosticSeverity::Information,
            }),
            code: Some(Code::String(finding.rule.name.to_owned())),
            source: Some("canonry".to_owned()),
            message: format!("{}{help}", finding.message).into(),
            related_information: (!related.is_empty()).then_some(related),
            ..Diagnostic::default()
        }
    }

    fn related(
        &mut self,
        at: &canonry_model::Location,
        message: &str,
    ) -> Option<DiagnosticRelatedInformation> {
        let (uri, positions) = self.file(&at.path)?;
        let location = Location { uri, range: positions.range(at.span) };
        Some(DiagnosticRelatedInformation { location, message: message.to_owned() })
    }
}
