//! `tidepool connect` and `tidepool disconnect`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use super::Out;
use crate::dsh::install;
use crate::text::{Lang, Message};

pub(super) fn connect(home: &Path, lang: Lang) -> anyhow::Result<ExitCode> {
    let done = install::connect(home)?;
    // The link works without it.
    crate::hub::prepare_desk(home).unwrap_or_else(|why| super::complain(&why.in_lang(lang)));
    say(done, lang)
}

pub(super) fn disconnect(home: &Path, lang: Lang) -> anyhow::Result<ExitCode> {
    say(install::disconnect(home)?, lang)
}

fn say(done: Message, lang: Lang) -> anyhow::Result<ExitCode> {
    writeln!(Out, "{}", done.in_lang(lang))?;
    Ok(ExitCode::SUCCESS)
}
