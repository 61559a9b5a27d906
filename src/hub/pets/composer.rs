//! `/tidepool chat` and `/tidepool balance` in DSH's composer.

use std::rc::Rc;
use std::time::Duration;

use tokio::sync::mpsc::unbounded_channel;
use tokio::task::spawn_local;

use super::{PetOrder, PetUpdate, Said, Speech, obey};
use crate::dsh::{Asked, News, Question, Steering};
use crate::hub::Services;
use crate::hub::control::Heard;
use crate::msg;
use crate::pet::Place;
use crate::text::Message;

const COMMAND: &str = "tidepool";
/// Longer than a chat may take.
const PATIENCE: Duration = Duration::from_secs(75);

pub(super) fn listen(services: &Rc<Services>) {
    let (services, mut heard) = (services.clone(), services.control.listen());
    spawn_local(async move {
        while let Some(heard) = heard.recv().await {
            if let Heard::News(dsh, News::Asked(question)) = heard {
                spawn_local(answer(services.clone(), dsh, question));
            }
        }
    });
}

async fn answer(services: Rc<Services>, dsh: Steering, question: Question) {
    let Asked::Command { name, input } = &question.asked else { return };
    // If DSH has carried on, it has told the user that nothing was done.
    if name == COMMAND && dsh.take(&question, PATIENCE).await.is_ok() {
        let answer = carry_out(&services, input).await.map_err(|why| why.in_lang(services.lang()));
        dsh.answer_command(&question, answer).await.ok();
    }
}

async fn carry_out(services: &Rc<Services>, input: &str) -> Result<String, Message> {
    let (verb, rest) = first_word(input);
    let (order, asked_pet) = match verb.to_lowercase().as_str() {
        "balance" if rest.is_empty() => (PetOrder::Balance, None),
        "chat" => {
            let (pet, text) = addressee(services, rest)?;
            (PetOrder::Chat { pet: pet.clone(), text: text.into() }, Some(pet))
        }
        _ => return Err(msg!("talk-command-usage")),
    };
    let (listener, mut updates) = unbounded_channel();
    services.pets.listeners.borrow_mut().push(listener);
    obey(services, order);
    let is_ours = |pet: &String| asked_pet.as_ref() == Some(pet);
    // A refusal comes at once. A later one is of some other message.
    let mut is_accepted = false;
    loop {
        match updates.recv().await.expect("a listener is kept until it stops listening") {
            PetUpdate::Balance(balance) if asked_pet.is_none() && balance.asked => {
                return balance.funds.clone().map(|_| balance.describe(services.lang()));
            }
            PetUpdate::Said(Said { pet, text, sticker, kind: Speech::Chat, done }) if is_ours(&pet) => match sticker {
                _ if !done => is_accepted = true,
                Some(sticker) if text.is_empty() => return Ok(format!("({})", sticker.name)),
                _ => return Ok(text),
            },
            PetUpdate::Failed { pet, kind: Speech::Chat, why } if is_ours(&pet) => return Err(why),
            PetUpdate::Refused { pet, why, .. } if is_ours(&pet) && !is_accepted => return Err(why),
            _ => {}
        }
    }
}

/// The pet whose id follows an `@`, or else the first that is not hidden, and what is left to say to it.
fn addressee<'a>(services: &Services, text: &'a str) -> Result<(String, &'a str), Message> {
    services.reread_settings();
    let settings = services.settings.borrow().clone()?.pet;
    let (pets, (word, rest)) = (settings.pets(), first_word(text));
    Ok(match word.strip_prefix('@').filter(|id| pets.contains_key(*id)) {
        Some(id) => (id.to_owned(), rest),
        None => {
            let (id, _) = pets.iter().min_by_key(|(_, pet)| pet.place == Place::Hidden).expect("there is a pet");
            (id.clone(), text)
        }
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
