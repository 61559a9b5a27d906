//! `tidepool`: opens the window, or brings up the one that is open.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::files::data_folder;
use crate::msg;
use crate::os::handover::{self, Request};
use crate::text::{Lang, Message};
use crate::{os, tr};

/// Whether this build and this desktop can show a window.
pub(super) fn check() -> Result<(), Message> {
    if !cfg!(feature = "gui") {
        Err(msg!("window-not-built"))
    } else if !os::has_display() {
        Err(msg!("window-no-display"))
    } else {
        Ok(())
    }
}

pub(super) fn open(home: &Path, lang: Lang, request: Request) -> Result<ExitCode> {
    check()?;
    let folder = data_folder(home);
    // The hub meets the same fault, and reports it.
    crate::hub::prepare_desk(home).ok();
    match handover::claim_or_hand_over(&folder, request.clone())? {
        #[cfg(feature = "gui")]
        Some(controller) => crate::app::run(home, lang, controller, request)?,
        _ if request == Request::Pets => super::complain(&tr!(lang, "pet-handed-over")),
        _ => super::complain(&tr!(lang, "window-handed-over")),
    }
    Ok(ExitCode::SUCCESS)
}
