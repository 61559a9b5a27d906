//! The balance, from a scripted endpoint beside the provider.

use serde_json::json;
use tidepool::hub::{PetOrder, PetUpdate};
use tidepool::pet::Balance;
use tidepool::text::Lang;

use super::set;
use crate::support::dsh::{API_KEY, Dsh};
use crate::support::provider::{Answer, Provider};
use crate::support::stage::Stage;
use crate::support::window::Window;
use crate::support::{Home, wait_for};

impl Window {
    #[track_caller]
    pub(super) fn balance(&mut self) -> Balance {
        self.pet(PetOrder::Balance);
        self.next_balance(|balance| balance.asked)
    }

    #[track_caller]
    fn next_balance(&mut self, is_wanted: impl Fn(&Balance) -> bool) -> Balance {
        self.hear(
            |update| if let PetUpdate::Balance(balance) = update { Some(balance).filter(&is_wanted) } else { None },
        )
    }
}

fn top_up(provider: &Provider, yuan: &str) {
    let infos = [("USD", "0.00"), ("CNY", yuan)].map(|(code, total)| json!({"currency": code, "total_balance": total}));
    provider.set_balance(200, json!({"balance_infos": infos}));
}

#[test]
fn the_balance_comes_on_a_timer_warns_once_and_never_gives_the_key_away() {
    let (home, provider) = (Home::connected(), Provider::start(|_| Answer::hang()));
    top_up(&provider, "10.50");
    set(&home, "");
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::start(&home);
    let first = window.next_balance(|_| true);
    assert!(!first.asked && first.tier == Some(2), "{first:?}");
    assert!(first.describe(Lang::En).starts_with("¥10.50 + $0.00 left"));

    for (status, key) in
        [(401, "dsh-failure-auth"), (500, "balance-failed"), (302, "balance-failed"), (404, "balance-none")]
    {
        provider.set_balance(status, json!({"error": format!("Bad key {API_KEY}")}));
        let failed = window.balance();
        assert!(failed.tier.is_none() && !format!("{failed:?}").contains(API_KEY), "{failed:?}");
        assert_eq!(failed.funds.unwrap_err().key, key);
    }
    top_up(&provider, API_KEY);
    assert_eq!(window.balance().funds.unwrap_err().key, "balance-unreadable");
    assert_eq!(provider.lookups(), vec![("/user/balance".to_owned(), format!("Bearer {API_KEY}")); 6]);

    set(&home, "balance_seconds = 1");
    window.catch_up();
    wait_for("the timer to fail twice", || (provider.lookups().len() >= 8).then_some(()));
    top_up(&provider, "1.99");
    assert!(window.next_balance(|_| true).warns, "and the failures before it were quiet");
    drop(window);
    let mut window = Window::start(&home);
    let again = window.next_balance(|_| true);
    assert!(again.is_low && !again.warns, "{again:?}");
    top_up(&provider, "30");
    window.next_balance(|balance| balance.tier == Some(0));
    top_up(&provider, "-0.02");
    assert!(window.next_balance(|balance| balance.tier == Some(5)).warns);
    assert!(dsh.command(&dsh.create_session(), "/tidepool balance").unwrap().contains("top up"));

    drop(window);
    set(&home, "balance_seconds = 1\n[pet.pets.whale]\nbalance = false\n[pet.pets.shy]\nplace = 'hidden'");
    let mut window = Window::attached(&home);
    window.pet(PetOrder::Balance);
    assert!(window.next_balance(|_| true).asked, "no visible pet wants the timer");
}

#[test]
fn a_signed_in_account_is_asked_only_on_demand() {
    let home = Home::new();
    let _stage = Stage::start(&home, "web", &[]);
    let mut window = Window::attached(&home);
    // The stage's bonus is a yuan for each time that it has been asked.
    assert_eq!(window.balance().funds.unwrap()[0].to_string(), "¥8.50");
}
