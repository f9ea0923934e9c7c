//! From a request to an exit status: one audit, a baseline of it, or a watch.

use anyhow::Result;
use canonry_engine::Request;
use canonry_model::Report;

use super::exit::{Exit, exit_status};
use super::{Context, baseline, watch};

impl Context<'_> {
    /// Audits and prints the report; under `--watch`, again and again.
    pub fn run(&mut self, request: Request) -> Result<Exit> {
        self.run_and(request, |_, _| Ok(()))
    }

    /// Like [`Self::run`], but a single run lets the command `act` on the report before it is printed.
    pub fn run_and(
        &mut self,
        request: Request,
        act: fn(&Context, &mut Report) -> Result<()>,
    ) -> Result<Exit> {
        if self.shared.watch {
            return watch::run(self, request);
        }
        let mut report = self.audit(request.clone())?;
        act(self, &mut report)?;
        let exit = self.conclude(&report, &request);
        // The program is about to end, and freeing a large report piece by piece takes a while.
        std::mem::forget(report);
        exit
    }

    /// Prints the report, or under `--write-baseline` records it, and gives the exit status.
    pub fn conclude(&self, report: &Report, request: &Request) -> Result<Exit> {
        if let Some(file) = &self.shared.write_baseline {
            return baseline::write(self, file, report, request);
        }
        self.print(report, request)?;
        Ok(exit_status(report))
    }
}
