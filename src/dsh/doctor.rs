//! Checks each link in the chain from Tidepool to a model. It changes nothing and spends no tokens.

use std::path::Path;

use futures_util::future::join_all;

use super::home::run_folder;
use super::install::{self, Installation};
use super::relay::{CallError, Relay, discover};
use super::wire::{Hello, PROTOCOL};
use super::{Failure, ModelInfo, orders};
use crate::msg;
use crate::text::{Message, inert_line};

const MODELS_NAMED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub checks: Vec<Check>,
    /// Whether some running DSH answered in our protocol.
    pub reachable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub verdict: Verdict,
    pub finding: Message,
    pub remedy: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Good,
    Warning,
    Bad,
}

pub async fn examine(home: &Path) -> Report {
    let installation = install::inspect(home);
    let mut checks = vec![check_home(home)];
    checks.extend(check_installation(home, &installation));
    if orders::misses_program(home) {
        checks.push(warning(msg!("doctor-program-changed"), msg!("doctor-connect")));
    }

    let instances = join_all(discover(&run_folder(home)).iter().map(examine_instance)).await;
    let reachable = instances.iter().any(|instance| instance.reachable);
    if instances.iter().all(|instance| instance.checks.is_empty()) {
        let remedy = match installation {
            Ok(Installation::Current) => msg!("doctor-start-dsh"),
            _ => msg!("doctor-mend-then-start-dsh"),
        };
        checks.push(bad(msg!("doctor-none-running"), remedy));
    }
    checks.extend(instances.into_iter().flat_map(|instance| instance.checks));
    Report { checks, reachable }
}

fn check_home(home: &Path) -> Check {
    if home.is_dir() {
        good(msg!("doctor-home", home = home.display()))
    } else {
        bad(msg!("doctor-no-home", home = home.display()), msg!("doctor-set-home"))
    }
}

fn check_installation(home: &Path, installation: &Result<Installation, Message>) -> Vec<Check> {
    let file = install::patch_file(home);
    let file = file.display();
    let connect = msg!("doctor-connect");
    let plugin = match installation {
        Err(fault) => return vec![bad(fault.clone(), msg!("doctor-mend-patch"))],
        Ok(Installation::Absent) => return vec![bad(msg!("doctor-patch-lacks-item", file = file), connect)],
        Ok(Installation::BlankPatch) => return vec![bad(msg!("doctor-patch-blank", file = file), connect)],
        Ok(Installation::SwitchedOff) => {
            return vec![Check { verdict: Verdict::Bad, finding: msg!("dsh-switched-off", file = file), remedy: None }];
        }
        Ok(Installation::FilesMissing) => bad(msg!("doctor-plugin-missing"), connect),
        Ok(Installation::Damaged) => bad(msg!("doctor-plugin-damaged"), connect),
        Ok(Installation::Outdated) => warning(msg!("doctor-plugin-outdated"), connect),
        Ok(Installation::Current) => good(msg!("doctor-plugin", plugin = install::plugin_name())),
    };
    vec![good(msg!("doctor-patch", file = file)), plugin]
}

/// The file that a killed DSH left behind gives no checks.
async fn examine_instance(relay: &Relay) -> Report {
    let pid = relay.pid;
    let fault = match relay.hello().await {
        Ok(hello) => return Report { checks: check_services(relay, &hello).await, reachable: true },
        Err(CallError::Gone) => None,
        Err(CallError::Protocol(theirs)) => {
            Some(bad(msg!("doctor-protocol", pid = pid, theirs = theirs, ours = PROTOCOL), msg!("doctor-reload")))
        }
        Err(_) => Some(bad(msg!("doctor-silent", pid = pid), msg!("doctor-restart-dsh"))),
    };
    Report { checks: fault.into_iter().collect(), reachable: false }
}

async fn check_services(relay: &Relay, hello: &Hello) -> Vec<Check> {
    let profile = inert_line(hello.profile.as_deref().unwrap_or("?"));
    let mut checks = vec![good(msg!("doctor-running", pid = relay.pid, profile = profile, protocol = PROTOCOL))];
    if hello.plugin != install::plugin_name() {
        checks.push(warning(msg!("doctor-other-plugin", plugin = inert_line(&hello.plugin)), msg!("doctor-reload")));
    }
    checks.extend(hello.missing.iter().map(|service| {
        warning(msg!("doctor-service-missing", service = inert_line(service)), msg!("doctor-enable-service"))
    }));
    let taken = |name: &String| warning(msg!("doctor-name-taken", name = inert_line(name)), msg!("doctor-free-name"));
    checks.extend(hello.taken.iter().map(taken));
    if !hello.missing.iter().any(|service| service == "llm") {
        checks.push(check_models(relay.models().await));
    }
    checks
}

fn check_models(models: Result<Vec<ModelInfo>, CallError>) -> Check {
    match models {
        Ok(models) if models.is_empty() => warning(msg!("doctor-no-models"), msg!("doctor-add-key")),
        Ok(models) => {
            let named = models.iter().take(MODELS_NAMED).map(|model| format!("{}/{}", model.provider, model.id));
            let more = (models.len() > MODELS_NAMED).then(|| format!("… (+{})", models.len() - MODELS_NAMED));
            good(msg!("doctor-models", models = inert_line(&named.chain(more).collect::<Vec<_>>().join(", "))))
        }
        Err(error) => {
            let reason = Failure::from(error).detail;
            warning(msg!("doctor-models-failed", reason = reason), msg!("doctor-restart-dsh"))
        }
    }
}

fn good(finding: Message) -> Check {
    Check { verdict: Verdict::Good, finding, remedy: None }
}

fn warning(finding: Message, remedy: Message) -> Check {
    Check { verdict: Verdict::Warning, finding, remedy: Some(remedy) }
}

fn bad(finding: Message, remedy: Message) -> Check {
    Check { verdict: Verdict::Bad, finding, remedy: Some(remedy) }
}
