//! `tidepool doctor`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use super::Out;
use crate::dsh::doctor::{self, Verdict};
use crate::text::Lang;
use crate::tr;

pub(super) fn run(home: &Path, lang: Lang) -> anyhow::Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = runtime.block_on(doctor::examine(home));
    for check in report.checks.iter().chain(&crate::hub::examine_storage(home)) {
        let verdict = match check.verdict {
            Verdict::Good => tr!(lang, "doctor-verdict-good"),
            Verdict::Warning => tr!(lang, "doctor-verdict-warning"),
            Verdict::Bad => tr!(lang, "doctor-verdict-bad"),
        };
        writeln!(Out, "{verdict} {}", check.finding.in_lang(lang))?;
        if let Some(remedy) = &check.remedy {
            writeln!(Out, "       {}", remedy.in_lang(lang))?;
        }
    }
    let summary = if report.reachable { tr!(lang, "doctor-reachable") } else { tr!(lang, "doctor-unreachable") };
    writeln!(Out, "\n{summary}")?;
    Ok(if report.reachable { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
