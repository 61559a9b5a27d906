//! The bounds on a roster. Within them every battle ends and no value overflows 32 bits.

use std::ops::RangeInclusive;

use super::roster::{AbilityKind, CombatRules, Economy, Roster, Species};
use super::{Bonus, COLS, MAX_UNITS, ROWS};
use crate::msg;
use crate::text::{Message, within};

/// Each name is compared with all the others.
pub(super) const MAX_NAME_BYTES: usize = 1_000;
const MAX_BONUS: u32 = 1_000;
/// The most that an attack or a hit may reach: times 100, it still fits.
const MAX_HIT: u64 = 20_000_000;
/// The most that a shield or venom may pile up to.
const MAX_PILE: u64 = 2_000_000_000;

type Checked = Result<(), Message>;

pub(super) fn check(roster: &Roster) -> Checked {
    check_combat(&roster.combat)?;
    check_economy(&roster.economy)?;
    let most = check_traits(roster)?;
    length("units", roster.units.len(), 1..=250)?;
    for (index, species) in roster.units.iter().enumerate() {
        check_species(&format!("units[{index}]"), species)?;
        for (field, name) in [("id", &species.id), ("name", &species.name), ("zh", &species.zh)] {
            if name.len() > MAX_NAME_BYTES {
                let long = msg!("line-too-long", limit = MAX_NAME_BYTES);
                return Err(msg!("field-bad", field = format!("units[{index}].{field}")).because(long));
            }
            if roster.units[..index].iter().any(|earlier| earlier.answers_to(name)) {
                return Err(msg!("roster-repeated", field = format!("units[{index}].{field}"), id = name));
            }
        }
    }
    check_growth(roster, &most)
}

fn all_within<const N: usize>(path: &str, fields: [(&str, u32, RangeInclusive<u32>); N]) -> Checked {
    fields.into_iter().try_for_each(|(name, value, range)| within(format_args!("{path}.{name}"), value, range))
}

fn each_within<T: Copy + Into<u32>>(field: &str, values: &[T], range: RangeInclusive<u32>) -> Checked {
    (values.iter().enumerate())
        .try_for_each(|(i, &value)| within(format_args!("{field}[{i}]"), value.into(), range.clone()))
}

fn length(field: &str, length: usize, range: RangeInclusive<u32>) -> Checked {
    if range.contains(&(length as u32)) {
        return Ok(());
    }
    Err(msg!("field-length", field = field, value = length, min = range.start(), max = range.end()))
}

fn check_combat(rules: &CombatRules) -> Checked {
    each_within("combat.starPct", &rules.star_pct, 1..=1_000)?;
    all_within(
        "combat",
        [
            ("ticksPerSecond", rules.ticks_per_second, 1..=1_000),
            ("startJitter", rules.start_jitter, 1..=1_000),
            ("diveDelay", rules.dive_delay, 0..=1_000),
            ("stepTicks", rules.step_ticks, 1..=1_000),
            ("castTicks", rules.cast_ticks, 1..=1_000),
            ("minPeriod", rules.min_period, 1..=1_000),
            ("manaPerAttack", rules.mana_per_attack, 0..=1_000),
            ("manaPerHit", rules.mana_per_hit, 0..=1_000),
            ("dodge", rules.dodge, 0..=100),
            ("crit", rules.crit, 0..=100),
            ("critDamage", rules.crit_damage, 0..=1_000),
            ("pulseTicks", rules.pulse_ticks, 1..=500),
            ("overtimeTick", rules.overtime_tick, 0..=20_000),
            ("pressurePct", rules.pressure_pct, 1..=100),
        ],
    )
}

fn check_economy(economy: &Economy) -> Checked {
    all_within(
        "economy",
        [
            ("startHp", economy.start_hp, 1..=100_000),
            ("startGold", economy.start_gold, 0..=10_000),
            ("maxLevel", economy.max_level, 1..=MAX_UNITS as u32),
            ("startLevel", economy.start_level, 1..=economy.max_level),
            ("benchSize", economy.bench_size, 1..=20),
            ("shopSize", economy.shop_size, 1..=10),
            ("batchesPerPrep", economy.batches_per_prep, 1..=100),
            ("actionsPerBatch", economy.actions_per_batch, 1..=100),
            ("income", economy.income, 0..=10_000),
            ("interestPer", economy.interest_per, 1..=10_000),
            ("interestMax", economy.interest_max, 0..=10_000),
            ("refreshCost", economy.refresh_cost, 0..=10_000),
            ("upgradeCost", economy.upgrade_cost, 0..=10_000),
            ("upgradeExp", economy.upgrade_exp, 1..=10_000),
            ("expPerRound", economy.exp_per_round, 0..=10_000),
            ("damagePerSurvivor", economy.damage_per_survivor, 0..=10_000),
            // Each round needs its own dice stream, and streams are 256 apart.
            ("maxRounds", economy.max_rounds, 1..=255),
        ],
    )?;
    let level_ups = economy.max_level - economy.start_level;
    for (field, values, fewest, least) in [
        ("economy.winStreakGold", &economy.win_streak_gold[..], 1, 0),
        ("economy.lossStreakGold", &economy.loss_streak_gold, 1, 0),
        ("economy.expToNext", &economy.exp_to_next, level_ups, 1),
        ("economy.poolCopies", &economy.pool_copies, 5, 0),
        ("economy.roundDamage", &economy.round_damage, economy.max_rounds, 0),
    ] {
        length(field, values.len(), fewest..=255)?;
        each_within(field, values, least..=10_000)?;
    }
    length("economy.shopOdds", economy.shop_odds.len(), level_ups + 1..=255)?;
    for (index, odds) in economy.shop_odds.iter().enumerate() {
        let field = format!("economy.shopOdds[{index}]");
        each_within(&field, odds, 0..=100)?;
        if odds.iter().sum::<u32>() != 100 {
            return Err(msg!("roster-odds", field = field));
        }
    }
    each_within("economy.autoRows", &economy.auto_rows, 0..=u32::from(ROWS) - 1)?;
    each_within("economy.autoColsFront", &economy.auto_cols_front, 0..=u32::from(COLS) - 1)?;
    each_within("economy.autoColsBack", &economy.auto_cols_back, 0..=u32::from(COLS) - 1)
}

/// Returns the most of each bonus that one unit could have.
fn check_traits(roster: &Roster) -> Result<Bonus, Message> {
    length("traits", roster.traits.len(), 1..=100)?;
    let mut team = Bonus::default();
    let mut members = [Bonus::default(); 2];
    for (index, entry) in roster.traits.iter().enumerate() {
        if roster.traits[..index].iter().any(|earlier| earlier.id == entry.id) {
            return Err(msg!("roster-repeated", field = format!("traits[{index}].id"), id = entry.id));
        }
        let mut best_team = Bonus::default();
        let mut next_count = 1;
        for (place, tier) in entry.tiers.iter().enumerate() {
            let path = format!("traits[{index}].tiers[{place}]");
            within(format_args!("{path}.count"), tier.count, next_count..=100)?;
            next_count = tier.count + 1;
            for (group, bonus) in [("members", &tier.members), ("team", &tier.team)] {
                for (key, value) in bonus.entries() {
                    within(format_args!("{path}.{group}.{key}"), value, 0..=MAX_BONUS)?;
                }
            }
            best_team = best_team.max(&tier.team);
            members[entry.kind as usize] = members[entry.kind as usize].max(&tier.members);
        }
        team = team.plus(&best_team);
    }
    let most = team.plus(&members[0]).plus(&members[1]);
    match most.entries().into_iter().find(|(_, value)| *value > MAX_BONUS) {
        Some((key, value)) => Err(msg!("roster-bonus-sum", key = key, value = value, max = MAX_BONUS)),
        None => Ok(most),
    }
}

fn check_species(path: &str, species: &Species) -> Checked {
    use AbilityKind::{Burst, Chain, Heal, Quake, Rally, Shield, Toxin};
    let ability = &species.ability;
    let needs = |key, value: Option<u32>, needed: bool| match value {
        None if needed => Err(msg!("field-missing", field = format!("{path}.ability.{key}"))),
        _ => Ok(value.unwrap_or(1)),
    };
    let radius = needs("radius", ability.radius, matches!(ability.kind, Burst | Quake | Toxin | Shield | Rally))?;
    let count = needs("count", ability.count, matches!(ability.kind, Chain | Heal))?;
    each_within(&format!("{path}.ability.amount"), &ability.amount, 0..=100_000)?;
    all_within(
        path,
        [
            ("cost", species.cost, 1..=5),
            ("hp", species.hp, 1..=100_000),
            ("atk", species.atk, 0..=10_000),
            ("armor", species.armor, 0..=10_000),
            ("period", species.period, 1..=1_000),
            ("range", species.range, 1..=100),
            ("mana", species.mana, 0..=10_000),
            ("startMana", species.start_mana, 0..=10_000),
            ("ability.radius", radius, 0..=100),
            ("ability.count", count, 1..=100),
            ("ability.stun", ability.stun, 0..=1_000),
        ],
    )
}

/// Attack, shields and venom grow all battle long, so they are bounded by their worst case: a full board of the
/// strongest species acting as often as the rules allow until the last possible tick.
fn check_growth(roster: &Roster, most: &Bonus) -> Checked {
    let rules = &roster.combat;
    let pct = |value: u64, percent: u32| value * u64::from(percent) / 100;
    for (index, species) in roster.units.iter().enumerate() {
        if rules.star_pct.iter().any(|&scale| pct(species.hp.into(), scale) == 0) {
            return Err(msg!("roster-no-hp", field = format!("units[{index}].hp")));
        }
    }
    let top_star = rules.star_pct.into_iter().max().unwrap_or(0);
    let top = |stat: fn(&Species) -> u32| pct(roster.units.iter().map(stat).max().unwrap_or(0).into(), top_star);
    let top_amount = |kind| {
        let abilities = roster.units.iter().map(|species| &species.ability).filter(|ability| ability.kind == kind);
        pct(abilities.flat_map(|ability| ability.amount).max().unwrap_or(0).into(), 100 + most.power)
    };
    let board = MAX_UNITS as u64;
    let casts = board * u64::from(rules.last_tick() / rules.cast_ticks + 1);

    let hp = pct(top(|species| species.hp), 100 + most.hp_pct);
    let atk = pct(top(|species| species.atk), 100 + most.atk_pct) + casts * top_amount(AbilityKind::Rally);
    let hit = atk.max(pct(atk, rules.crit_damage + most.crit_damage));
    let shield = pct(hp, most.shell) + casts * top_amount(AbilityKind::Shield);
    // Venom above a unit's HP kills it at the next pulse, so only one interval's doses come on top.
    let doses = board * u64::from(rules.pulse_ticks / rules.min_period.min(rules.cast_ticks) + 1);
    let venom = hp + doses * pct(atk, most.sting).max(top_amount(AbilityKind::Toxin));
    if hit > MAX_HIT {
        Err(msg!("roster-growth-hit", value = hit, max = MAX_HIT))
    } else if shield > MAX_PILE {
        Err(msg!("roster-growth-shield", value = shield, max = MAX_PILE))
    } else if venom > MAX_PILE {
        Err(msg!("roster-growth-venom", value = venom, max = MAX_PILE))
    } else {
        Ok(())
    }
}
