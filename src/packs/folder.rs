//! Reading what strangers made: only plain files, of bounded size, that lie inside the pack.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::files::{self, unreadable};
use crate::msg;
use crate::text::{Message, shorten};

pub(super) const MOST_ENTRIES: usize = 10_000;
pub(super) const MOST_JSON_MIB: u64 = 4;

pub(super) type Object = Map<String, Value>;

#[derive(Clone, Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    /// Where the pack ends. A shelf has none, since the links on it are the user's own.
    fence: Option<PathBuf>,
}

impl Folder {
    /// A folder in which the user keeps packs.
    pub fn shelf(path: &Path) -> Self {
        Self { path: path.into(), fence: None }
    }

    pub fn pack(path: &Path) -> Result<Self, Message> {
        let fence = path.canonicalize().map_err(|why| unreadable(path, why))?;
        Ok(Self { path: path.into(), fence: Some(fence) })
    }

    pub fn is_shelf(&self) -> bool {
        self.fence.is_none()
    }

    /// In order, without hidden files and the leavings of archivers.
    pub fn names(&self) -> Result<Vec<String>, Message> {
        let entries = fs::read_dir(&self.path).map_err(|why| unreadable(&self.path, why))?;
        let names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut names: Vec<_> = names.take(MOST_ENTRIES + 1).collect();
        if names.len() > MOST_ENTRIES {
            return Err(msg!("pack-too-many-files", path = self.path.display(), limit = MOST_ENTRIES));
        }
        names.retain(|name| !is_litter(name));
        names.sort();
        Ok(names)
    }

    pub fn folder(&self, name: &str) -> Result<Option<Self>, Message> {
        let Some(path) = self.find(name)?.filter(|path| path.is_dir()) else { return Ok(None) };
        if self.is_shelf() { Self::pack(&path).map(Some) } else { Ok(Some(Self { path, ..self.clone() })) }
    }

    /// None if there is no such thing. `name` may hold slashes.
    pub fn find(&self, name: &str) -> Result<Option<PathBuf>, Message> {
        let escapes = || msg!("pack-escapes", path = self.path.display(), name = shorten(name, 200));
        let path = self.path.join(parts(name).ok_or_else(escapes)?.join(std::path::MAIN_SEPARATOR_STR));
        match path.canonicalize() {
            Ok(real) if self.fence.as_ref().is_some_and(|fence| !real.starts_with(fence)) => Err(escapes()),
            Ok(_) => Ok(Some(path)),
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(why) => Err(unreadable(&path, why)),
        }
    }
}

pub(super) fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The steps of a path with either kind of slash, or none if it is absolute or goes up.
pub(super) fn parts(path: &str) -> Option<Vec<&str>> {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let descends = |part: &&str| matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
    (!path.starts_with(['/', '\\']) && parts.iter().all(descends)).then_some(parts)
}

/// What comes before an ending, in whichever letter case that is written.
pub(super) fn before<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

/// The spelling that a listing has for a name.
pub(super) fn among<'a>(names: &'a [String], name: &str) -> Option<&'a str> {
    let exact = names.iter().find(|own| *own == name);
    exact.or_else(|| names.iter().find(|own| own.eq_ignore_ascii_case(name))).map(String::as_str)
}

/// Looks before it opens, because opening a pipe waits for a writer.
pub(super) fn open(path: &Path, most_mib: u64) -> Result<(File, u64), Message> {
    let about = fs::metadata(path).map_err(|why| unreadable(path, why))?;
    if !about.is_file() {
        Err(msg!("pack-not-a-file", path = path.display()))
    } else if about.len() > most_mib << 20 {
        Err(msg!("pack-too-large", path = path.display(), limit = most_mib))
    } else {
        Ok((File::open(path).map_err(|why| unreadable(path, why))?, about.len()))
    }
}

pub(super) fn read_json(path: &Path) -> Result<Object, Message> {
    parse_json(path, open(path, MOST_JSON_MIB)?.0)
}

/// Takes comments and trailing commas.
pub(super) fn parse_json(path: &Path, mut source: impl io::Read) -> Result<Object, Message> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(|why| unreadable(path, why))?;
    let text = files::text(&bytes).map_err(|why| msg!("file-bad", path = path.display()).because(why))?;
    match crate::text::json::parse(&text) {
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err(msg!("pack-not-an-object", path = path.display())),
        Err(why) => Err(msg!("pack-bad-json", path = path.display()).because(why)),
    }
}

/// A key's value, none if it is absent, or where in it the fault lies.
pub(super) fn field<T: DeserializeOwned>(object: &Object, key: &str) -> Result<Option<T>, Message> {
    let Some(value) = object.get(key) else { return Ok(None) };
    serde_path_to_error::deserialize(value).map_err(|why| {
        let inner = why.path().iter().next().map(|_| format!(".{}", why.path())).unwrap_or_default();
        let said = why.inner().to_string();
        let cause = serde_json::from_str(&said).unwrap_or_else(|_| msg!("as-it-is", text = shorten(&said, 200)));
        msg!("field-bad", field = shorten(&format!("{key}{inner}").replace(".[", "["), 200)).because(cause)
    })
}

/// serde's errors hold only text, so a refusal of ours travels to [`field`] as JSON.
pub(super) fn refusal(why: Message) -> String {
    serde_json::json!(why).to_string()
}

/// A finite number, also one that is written as a string.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number(pub f64);

impl Number {
    pub fn of(value: &Value) -> Option<Self> {
        value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite()).map(Self)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let why = || msg!("pack-not-a-number", value = shorten(&value.to_string(), 200));
        Self::of(&value).ok_or_else(|| D::Error::custom(refusal(why())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Lang;

    #[test]
    fn our_refusal_of_a_value_is_translated() {
        let object = Object::from_iter([("sizes".to_owned(), serde_json::json!([1, "wide"]))]);
        let why = field::<Vec<Number>>(&object, "sizes").unwrap_err();
        assert_eq!(why.in_lang(Lang::Zh), "sizes[1]：\"wide\" 不是数字");
        assert!(field::<bool>(&object, "sizes").unwrap_err().to_string().starts_with("sizes: invalid type"));
    }
}
