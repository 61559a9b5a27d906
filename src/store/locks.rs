//! One owner for each match and ladder.

use std::fmt::Debug;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Store, cannot_write, create_private};
use crate::files;
use crate::text::Message;

/// Held until it is dropped, or the process dies.
pub(super) type Lock = Arc<dyn Debug + Send + Sync>;

impl Store {
    /// `None` if somebody else has it.
    pub(super) fn lock(&self, name: &str) -> Result<Option<Lock>, Message> {
        if let Some(memory) = &self.source.memory {
            let (mut locks, lock) = (memory.locks.lock().expect("no holder panics"), Arc::new(()));
            locks.retain(|_, held| held.strong_count() > 0);
            locks.entry(name.to_owned()).or_insert(Arc::downgrade(&lock));
            return Ok((Arc::weak_count(&lock) > 0).then_some(lock as Lock));
        }
        let path = self.lock_folder().join(name);
        create_private(&self.lock_folder())?;
        let lock = File::create(&path).map_err(|why| cannot_write(&path, why))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Arc::new(files::Lock(lock)))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(why)) => Err(cannot_write(&path, why)),
        }
    }

    /// Whether another process may be holding it. That holds only for the moment.
    pub(super) fn is_locked(&self, name: &str) -> bool {
        self.source.is_on_disk() && files::is_locked(&self.lock_folder().join(name))
    }

    /// For what nobody can play on. A file that stays behind is harmless.
    pub(super) fn forget_lock(&self, name: &str) {
        if self.source.is_on_disk() {
            fs::remove_file(self.lock_folder().join(name)).ok();
        }
    }

    fn lock_folder(&self) -> PathBuf {
        self.source.folder.join("locks")
    }
}
