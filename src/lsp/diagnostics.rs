//! Findings as an editor shows them.

use canonry_model::{Reported, Severity};
use canonry_syntax::text::RelPath;
use gen_lsp_types::{Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location};

use super::document::OpenDocument;
use super::uris::Uris;
use super::workspace::Workspace;

/// A project as seen from one open file.
pub struct View<'a> {
    pub document: &'a OpenDocument,
    pub uris: Uris<'a>,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, path: &RelPath) -> Option<Self> {
        let document = workspace.documents.get(path)?;
        Some(Self { document, uris: Uris::new(workspace, &document.uri, path) })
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
        let (uri, positions) = self.uris.file(&at.path)?;
        let location = Location { uri, range: positions.range(at.span) };
        Some(DiagnosticRelatedInformation { location, message: message.to_owned() })
    }
}
