//! Either program dies or hangs, is crowded, is told a key, or is of another version. DSH is the real one throughout.

mod crowd;
mod dsh_down;
mod older;
mod secrets;
mod tidepool_down;

use std::process::{Child, Stdio};

use serde_json::Value;

use crate::chess::matches::FLASH;
use crate::support::provider::user_text;
use crate::support::{Home, Ran, wait_for};

/// A model's match in the terminal. Dropping it is a `kill -9`.
struct Playing(Option<Child>);

impl Playing {
    fn start(home: &Home) -> Self {
        let mut command = home.tidepool();
        command.args(["match", "--blue", FLASH, "--red", "bot:easy", "--seed", "1", "--json"]);
        Self(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn signal(&self, name: &str) {
        crate::support::signal(self.0.as_ref().unwrap(), name);
    }

    #[track_caller]
    fn ended(mut self) -> Ran {
        wait_for("the match to end", || self.0.as_mut().unwrap().try_wait().unwrap());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

fn is_move(request: &Value) -> bool {
    user_text(request).starts_with("Round ")
}

fn is_first_move(request: &Value) -> bool {
    user_text(request).starts_with("Round 1 ")
}
