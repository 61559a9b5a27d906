//! DSH's home, and where relays announce themselves.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::files::data_folder;
use crate::msg;
use crate::text::Message;

/// `$DSH_HOME` unless it is blank, else `~/.dsh`, as DSH decides it. The folder need not exist.
pub fn home() -> Result<PathBuf, Message> {
    let home = resolve(std::env::var_os("DSH_HOME"), std::env::home_dir()).ok_or_else(|| msg!("dsh-no-home"))?;
    std::path::absolute(home).map_err(|_| msg!("dsh-no-home"))
}

fn resolve(setting: Option<OsString>, user_home: Option<PathBuf>) -> Option<PathBuf> {
    let Some(setting) = setting.filter(|setting| !setting.to_string_lossy().trim().is_empty()) else {
        return Some(user_home?.join(".dsh"));
    };
    match Path::new(&setting).strip_prefix("~") {
        Ok(rest) => Some(user_home?.join(rest)),
        Err(_) => Some(setting.into()),
    }
}

/// Where each running relay leaves its discovery file.
pub(super) fn run_folder(home: &Path) -> PathBuf {
    data_folder(home).join("run")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_follows_the_rules_of_dsh() {
        let home = |setting: Option<&str>| resolve(setting.map(Into::into), Some("/kim".into())).unwrap();
        assert_eq!(home(None), Path::new("/kim/.dsh"));
        assert_eq!(home(Some(" \t")), Path::new("/kim/.dsh"));
        assert_eq!(home(Some("~")), Path::new("/kim"));
        assert_eq!(home(Some("~/agent")), Path::new("/kim/agent"));
        assert_eq!(home(Some("~agent")), Path::new("~agent"));
        assert_eq!(resolve(Some("/srv/dsh".into()), None), Some("/srv/dsh".into()));
        assert_eq!(resolve(None, None), None);
    }
}
