//! A pet's one request to a model, for a chat or a murmur, from its start to however it ends.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::unbounded_channel;
use tokio::task::{AbortHandle, spawn_blocking, spawn_local};

use super::{PetUpdate, Said, Speech, chat, count_own, murmurs, tell};
use crate::chess::ModelChoice;
use crate::clock::now_ms;
use crate::dsh::{Delta, Failure, FailureKind, Finish, ModelInfo, Request, Turn, Usage};
use crate::hub::{Services, agent};
use crate::msg;
use crate::packs::stickers::{self, Sticker};
use crate::packs::{Library, Sources};
use crate::pet::{self, Profile, Prompt, Reply, Speaker, Voice, murmur_line};
use crate::store::Spender;
use crate::text::{Message, estimate_tokens};

/// Tokens added to the cap for a model whose thinking cannot be turned off, or is not known to be.
const THINKING_TOKENS: u32 = 2_048;
/// Against a provider that ignores the cap.
const LONGEST_REPLY_BYTES: usize = 64 << 10;

pub(super) struct Flight {
    pub kind: Speech,
    /// False for the timer's, of which the window hears only if it succeeds.
    pub asked: bool,
    task: AbortHandle,
    /// Those that a chat may name, or a murmur's one.
    stickers: Vec<Sticker>,
    raw: String,
    /// How much of it has been read for what is shown.
    read_bytes: usize,
    shown: String,
    /// A guess at all but `raw`, for a call that reports no usage. None until it is sent.
    guessed_tokens: Option<u64>,
}

/// Who speaks, and under which settings.
pub(super) struct Cue {
    pub pet: String,
    profile: Profile,
    pub settings: pet::Settings,
    pub stickers: Vec<Sticker>,
}

enum Ending {
    Whole,
    Stopped,
    /// `is_billed` is whether the provider may charge for it even if nothing came.
    Failed {
        why: Message,
        is_billed: bool,
    },
}

impl Speech {
    fn seconds(self) -> u64 {
        if self == Self::Chat { 60 } else { 30 }
    }

    fn most_tokens(self) -> u32 {
        if self == Self::Chat { 1_024 } else { 200 }
    }

    fn read(self, raw: &str) -> Reply {
        let mut reply = Reply::read(raw);
        if self == Self::Murmur {
            reply.text = murmur_line(&reply.text);
        }
        reply
    }
}

impl Cue {
    /// Nothing is spent while the settings cannot be read.
    pub fn new(services: &Services, pet: &str) -> Result<Self, Message> {
        let settings = services.settings.borrow().clone()?.pet;
        let profile = settings.pets().get(pet).cloned().ok_or_else(|| msg!("talk-no-such-pet", pet = pet))?;
        let stickers = if settings.stickers { stickers_of(services, pet) } else { Vec::new() };
        Ok(Self { pet: pet.to_owned(), profile, settings, stickers })
    }

    async fn voice(&self, services: &Services) -> Voice {
        let (known, sources) = (services.library.borrow().clone(), Sources::of(&services.home));
        // Only the window keeps a library.
        let library = match known {
            Some(library) => library,
            None => Arc::new(spawn_blocking(move || Library::load(&sources)).await.expect("loading does not panic")),
        };
        let (species, lang) = (library.find(&self.profile.species), services.lang());
        let or = |own: &str, other: &str| if own.trim().is_empty() { other } else { own }.to_owned();
        let (name, persona) = (&self.profile.name, &self.profile.persona);
        Voice { name: or(name, species.name.get(lang)), persona: or(persona, &species.persona), lang }
    }
}

pub(super) fn stickers_of(services: &Services, pet: &str) -> Vec<Sticker> {
    let (settings, library) = (services.settings.borrow(), services.library.borrow());
    let species = settings.as_ref().ok().and_then(|settings| Some(settings.pet.pets().get(pet)?.species.clone()));
    let pack = library.as_ref().zip(species).map(|(library, species)| &library.find(&species).pack);
    stickers::all(&services.home, pack)
}

/// Takes the place of whatever the pet was saying.
pub(super) fn start(services: &Rc<Services>, cue: Cue, kind: Speech, asked: bool) {
    stop(services, &cue.pet);
    let (pet, stickers, hub) = (cue.pet.clone(), cue.stickers.clone(), services.clone());
    let task = spawn_local(async move {
        let timed = tokio::time::timeout(Duration::from_secs(kind.seconds()), call(&hub, &cue, kind)).await;
        let (ending, usage) = match timed {
            Ok(Ok(ended)) => ended,
            Ok(Err(why)) => (Ending::Failed { why, is_billed: false }, None),
            Err(_) => (failed(FailureKind::Timeout.into(), kind), None),
        };
        land(&hub, &cue.pet, ending, usage);
    });
    if asked {
        tell(
            services,
            PetUpdate::Said(Said { pet: pet.clone(), text: String::new(), sticker: None, kind, done: false }),
        );
    }
    let (raw, read_bytes, shown) = Default::default();
    let flight =
        Flight { kind, asked, task: task.abort_handle(), stickers, raw, read_bytes, shown, guessed_tokens: None };
    services.pets.flights.borrow_mut().insert(pet, flight);
}

pub(super) fn stop(services: &Services, pet: &str) {
    land(services, pet, Ending::Stopped, None);
}

pub(super) fn find_model(services: &Rc<Services>) {
    let services = services.clone();
    spawn_local(async move {
        let settings = services.settings.borrow().clone();
        let choice = async { choose_model(&services, &settings?.pet).await }.await;
        tell(&services, PetUpdate::Model(choice.map(|choice| format!("{}/{}", choice.provider, choice.model))));
    });
}

async fn choose_model(services: &Rc<Services>, settings: &pet::Settings) -> Result<ModelChoice, Message> {
    match settings.model.trim() {
        "" => {
            let (provider, model) = agent::link(services).default_model().await.map_err(|why| why.message())?;
            Ok(ModelChoice { provider, model, effort: None })
        }
        name => name.parse().map_err(|_| msg!("talk-bad-model", name = name)),
    }
}

/// An error means that nothing was sent.
async fn call(services: &Rc<Services>, cue: &Cue, kind: Speech) -> Result<(Ending, Option<Usage>), Message> {
    let (link, choice) = (agent::link(services), choose_model(services, &cue.settings).await?);
    let model = link.model(&choice.provider, &choice.model).await.map_err(|why| why.message())?;
    let voice = cue.voice(services).await;
    let prompt = match kind {
        Speech::Chat => chat::prompt(services, cue, &voice, model.context_window)?,
        Speech::Murmur => murmurs::prompt(services, cue, &voice),
    };
    if let Some(flight) = services.pets.flights.borrow_mut().get_mut(&cue.pet) {
        let texts = prompt.turns.iter().map(|(_, text)| text).chain([&prompt.system]);
        flight.guessed_tokens = Some(texts.map(|text| estimate_tokens(text)).sum());
    }
    let (sender, mut deltas) = unbounded_channel();
    let reply = link.generate(request(prompt, choice, &model, kind), move |delta| drop(sender.send(delta)));
    let listen = async {
        while let Some(delta) = deltas.recv().await {
            hear(services, &cue.pet, delta)?;
        }
        Ok::<_, Ending>(())
    };
    let reply = match tokio::try_join!(async { Ok(reply.await) }, listen) {
        Ok((reply, ())) => reply,
        Err(ending) => return Ok((ending, None)),
    };
    let ending = match reply.finish {
        Finish::Stop => Ending::Whole,
        Finish::MaxTokens => cut_off(),
        Finish::Failed(failure) => failed(failure, kind),
    };
    Ok((ending, reply.usage))
}

fn request(prompt: Prompt, choice: ModelChoice, model: &ModelInfo, kind: Speech) -> Request {
    let effort = choice.effort_to_send(&model.efforts, model.default_effort.as_deref());
    let may_think = !matches!(effort.as_deref(), Some("off" | "none"));
    let max_tokens = kind.most_tokens() + if may_think { THINKING_TOKENS } else { 0 };
    let turn = |(speaker, text)| if speaker == Speaker::User { Turn::User(text) } else { Turn::Assistant(text) };
    Request {
        provider: choice.provider,
        model: choice.model,
        system: prompt.system,
        turns: prompt.turns.into_iter().map(turn).collect(),
        max_tokens: max_tokens.min(model.context_window.map_or(u32::MAX, |context| context.div_ceil(4))),
        effort,
        temperature: None,
    }
}

fn failed(failure: Failure, kind: Speech) -> Ending {
    let why = match failure.kind {
        FailureKind::Timeout => msg!("talk-timed-out", seconds = kind.seconds()),
        _ => failure.message(),
    };
    Ending::Failed { why, is_billed: failure.is_billed() }
}

fn cut_off() -> Ending {
    Ending::Failed { why: msg!("talk-cut-off"), is_billed: true }
}

fn hear(services: &Services, pet: &str, delta: Delta) -> Result<(), Ending> {
    let mut flights = services.pets.flights.borrow_mut();
    let Some(flight) = flights.get_mut(pet) else { return Ok(()) };
    match delta {
        Delta::Reasoning(text) => *flight.guessed_tokens.get_or_insert(0) += estimate_tokens(&text),
        Delta::Text(text) if flight.raw.len() + text.len() > LONGEST_REPLY_BYTES => {
            *flight.guessed_tokens.get_or_insert(0) += estimate_tokens(&text);
            return Err(cut_off());
        }
        Delta::Text(text) => flight.raw += &text,
    }
    // It is read from its start each time, so a long one waits until it has grown by a share.
    if flight.raw.len() <= flight.read_bytes + flight.read_bytes / 256 {
        return Ok(());
    }
    flight.read_bytes = flight.raw.len();
    let text = flight.kind.read(&flight.raw).text;
    if flight.asked && text != flight.shown {
        flight.shown.clone_from(&text);
        tell(services, PetUpdate::Said(Said { pet: pet.into(), text, sticker: None, kind: flight.kind, done: false }));
    }
    Ok(())
}

fn land(services: &Services, pet: &str, ending: Ending, usage: Option<Usage>) {
    let Some(flight) = services.pets.flights.borrow_mut().remove(pet) else { return };
    let Flight { kind, asked, task, stickers, raw, guessed_tokens, .. } = flight;
    task.abort();

    let is_billed = !raw.is_empty() || !matches!(ending, Ending::Failed { is_billed: false, .. });
    let reported = usage.and_then(Usage::total);
    if let Some(tokens) = reported.or(guessed_tokens.filter(|_| is_billed).map(|sent| sent + estimate_tokens(&raw))) {
        count_own(services, if kind == Speech::Chat { Spender::Chat } else { Spender::Murmurs }, tokens);
    }

    let reply = kind.read(&raw);
    let is_chosen = |sticker: &Sticker| match kind {
        Speech::Chat => reply.names(&sticker.name),
        Speech::Murmur => !reply.text.is_empty(),
    };
    let sticker = stickers.into_iter().find(is_chosen);
    let ending = match ending {
        Ending::Whole if reply.text.is_empty() && sticker.is_none() => failed(FailureKind::Empty.into(), kind),
        ending => ending,
    };
    let is_whole = matches!(ending, Ending::Whole);
    match kind {
        Speech::Chat => chat::keep(services, pet, &reply, sticker.as_ref(), is_whole),
        Speech::Murmur if is_whole => services.pets.murmurs.borrow_mut().note(&reply.text),
        Speech::Murmur => {}
    }
    services.pets.murmurs.borrow_mut().clock.spoke(pet, matches!(ending, Ending::Failed { .. }), now_ms());
    services.pets.wake();
    match ending {
        _ if !asked && !is_whole => {}
        Ending::Failed { why, .. } => tell(services, PetUpdate::Failed { pet: pet.into(), kind, why }),
        _ => tell(services, PetUpdate::Said(Said { pet: pet.into(), text: reply.text, sticker, kind, done: true })),
    }
}
