//! The freedesktop.org entry that puts Tidepool in the applications menu.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::text::Message;
use crate::{files, msg};

const ENTRY: &str = include_str!("../../assets/tidepool.desktop");
const ICON: &str = include_str!("../../assets/icon.svg");

pub struct Launcher {
    pub entry: PathBuf,
    icon: PathBuf,
}

impl Launcher {
    /// In `$XDG_DATA_HOME`, which counts only if it is absolute, else in `~/.local/share`.
    pub fn of_user() -> Result<Self, Message> {
        let named = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        let folder = named.or_else(|| Some(std::env::home_dir()?.join(".local/share")));
        let folder = folder.ok_or_else(|| msg!("launcher-no-home"))?;
        Ok(Self {
            entry: folder.join("applications/tidepool.desktop"),
            icon: folder.join("icons/hicolor/scalable/apps/tidepool.svg"),
        })
    }

    /// A menu has neither the shell's `PATH` nor its `DSH_HOME`, so the entry spells both out.
    pub fn install(&self, program: &Path, dsh_home: Option<&Path>) -> Result<(), Message> {
        let mut command = quoted(text(program)?);
        if let Some(home) = dsh_home {
            command = format!("env {} {command}", quoted(&format!("DSH_HOME={}", text(home)?)));
        }
        // By its path, the icon shows whatever a theme's cache says.
        let (exec, icon) = (format!("Exec={}", escaped(&command)), format!("Icon={}", escaped(text(&self.icon)?)));
        let entry = ENTRY.replace("Icon=tidepool", &icon).replace("Exec=tidepool", &exec);
        for (path, contents) in [(&self.icon, ICON), (&self.entry, &entry)] {
            path.parent()
                .map_or(Ok(()), files::create_private)
                .and_then(|()| files::replace(path, contents.as_bytes()))
                .map_err(|why| files::cannot_write(path, why))?;
        }
        Ok(())
    }

    /// Says whether there was anything to remove.
    pub fn remove(&self) -> Result<bool, Message> {
        let remove = |path: &Path| match fs::remove_file(path) {
            Ok(()) => Ok(true),
            Err(why) if why.kind() == ErrorKind::NotFound => Ok(false),
            Err(why) => Err(files::cannot_write(path, why)),
        };
        Ok(remove(&self.entry)? | remove(&self.icon)?)
    }
}

fn text(path: &Path) -> Result<&str, Message> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    text.ok_or_else(|| msg!("launcher-bad-path", path = format!("{path:?}")))
}

/// One argument of an `Exec` line.
fn quoted(argument: &str) -> String {
    let inner = ['\\', '"', '`', '$'].iter().fold(argument.to_owned(), |text, &c| text.replace(c, &format!("\\{c}")));
    format!("\"{}\"", inner.replace('%', "%%"))
}

/// The file's own escaping, which comes on top of the quoting.
fn escaped(value: &str) -> String {
    value.replace('\\', r"\\")
}
