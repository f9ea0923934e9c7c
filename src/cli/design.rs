//! `canonry design`, with the interview that settles which side of a conflict is wrong.

use std::collections::BTreeMap;

use anyhow::Result;
use canonry_design as design;
use canonry_model::Question;

use super::exit::Exit;
use super::{Console, Context};

/// Related conflicts are easier to decide when they are seen together.
const QUESTIONS_AT_A_TIME: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// `all`, `changed`, `apply-phase3`, or the id, name or file of a system, flow or content type
    /// [default: `changed` if the design differs from HEAD, else `all`]
    #[arg(value_name = "SCOPE")]
    scope: Vec<String>,
    /// Show what has changed, and what that affects, since the branch left REV
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

pub fn run(mut context: Context, Arguments { scope, since }: Arguments) -> Result<Exit> {
    // The scope narrows this report, and the working directory does not.
    let mut request = context.request(Some(&design::KIND), Vec::new())?;
    request.options.design = design::Options { scope, since, answers: BTreeMap::new() };

    if !context.is_attended() || context.shared.quiet {
        return context.run(request);
    }
    let mut report = context.audit(request.clone())?;
    let questions: Vec<_> =
        report.audits.iter().flat_map(|audit| &audit.summary.questions).collect();
    request.options.design.answers = interview(context.console, &questions);
    if !request.options.design.answers.is_empty() {
        report = context.audit(request.clone())?;
    }
    context.conclude(&report, &request)
}

/// The choices made, by the questions' keys. The end of input leaves the rest undecided.
fn interview(console: &Console, questions: &[&Question]) -> BTreeMap<String, usize> {
    let mut answers = BTreeMap::new();
    let numbered: Vec<_> = questions.iter().zip(1..).collect();
    for batch in numbered.chunks(QUESTIONS_AT_A_TIME) {
        for (Question { prompt, choices, .. }, number) in batch {
            console.show("\n");
            console.list(&format!("Conflict {number} of {}: {prompt}", questions.len()), choices);
        }
        console.show("\n");
        for (Question { key, choices, .. }, number) in batch {
            let Some(choice) = console.pick(&format!("Conflict {number}:"), choices.len()) else {
                return answers;
            };
            answers.extend(choice.map(|choice| (key.clone(), choice)));
        }
    }
    answers
}
