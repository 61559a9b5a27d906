//! All that one side owns, and what each action does to it.

use serde::{Deserialize, Serialize};

use super::{Action, Board, Dice, Illegal, MAX_STAR, Placement, Pos, Roster, SpeciesId, TraitCounts, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub id: UnitId,
    pub species: SpeciesId,
    pub star: u8,
    /// `None` on the bench.
    pub pos: Option<Pos>,
}

impl Unit {
    pub fn copies(&self) -> u32 {
        3u32.pow(u32::from(self.star) - 1)
    }

    pub fn price(&self, roster: &Roster) -> u32 {
        roster[self.species].cost * self.copies()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub hp: i32,
    pub gold: u32,
    pub level: u32,
    pub exp: u32,
    /// Wins in a row count up, losses down.
    pub streak: i32,
    /// In id order.
    pub units: Vec<Unit>,
    pub next_id: UnitId,
    pub shop: Vec<Option<SpeciesId>>,
}

impl Team {
    pub(super) fn new(roster: &Roster) -> Self {
        let economy = &roster.economy;
        Self {
            hp: economy.start_hp as i32,
            gold: economy.start_gold,
            level: economy.start_level,
            exp: 0,
            streak: 0,
            units: Vec::new(),
            next_id: 1,
            shop: Vec::new(),
        }
    }

    pub fn fielded(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.pos.is_some())
    }

    pub fn bench(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.pos.is_none())
    }

    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub fn unit_at(&self, pos: Pos) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.pos == Some(pos))
    }

    pub fn board(&self) -> Board {
        let placed = |unit: &Unit| Some(Placement { species: unit.species, star: unit.star, pos: unit.pos? });
        self.units.iter().filter_map(placed).collect()
    }

    pub fn traits(&self, roster: &Roster) -> TraitCounts {
        TraitCounts::of(roster, self.fielded().map(|unit| unit.species))
    }

    pub fn copies_of(&self, species: SpeciesId) -> u32 {
        self.units.iter().filter(|unit| unit.species == species).map(Unit::copies).sum()
    }

    pub fn board_is_full(&self) -> bool {
        self.fielded().count() >= self.level as usize
    }

    pub fn bench_is_full(&self, roster: &Roster) -> bool {
        self.bench().count() >= roster.economy.bench_size as usize
    }

    /// The star that one more copy of the species would end up with.
    pub fn star_after_buying(&self, species: SpeciesId) -> u8 {
        (1..MAX_STAR).find(|&star| self.alike(species, star).count() < 2).unwrap_or(MAX_STAR)
    }

    /// The gold that the next round would bring as things stand.
    pub fn income(&self, roster: &Roster) -> u32 {
        let economy = &roster.economy;
        economy.income + economy.interest_on(self.gold) + economy.streak_gold(self.streak)
    }

    /// Applies one action, or changes nothing. The rules about batches are the match's.
    pub(super) fn apply(&mut self, roster: &Roster, action: Action, shop_dice: &mut Dice) -> Result<(), Illegal> {
        let economy = &roster.economy;
        match action {
            Action::Buy(species) => self.buy(roster, species)?,
            Action::Sell(id) => {
                let sold = self.units.remove(self.index_of(id)?);
                self.gold += sold.price(roster);
            }
            Action::Move(id, to) => self.relocate(roster, id, to)?,
            Action::Upgrade if self.level >= economy.max_level => return Err(Illegal::MaxLevel),
            Action::Upgrade => {
                self.gold = self.gold_after(economy.upgrade_cost)?;
                self.gain_exp(roster, economy.upgrade_exp);
            }
            Action::Refresh => {
                self.gold = self.gold_after(economy.refresh_cost)?;
                self.draw_shop(roster, shop_dice);
            }
            Action::EndPrep => self.auto_deploy(roster),
        }
        Ok(())
    }

    /// The team after actions that roll no dice, if they are legal.
    pub fn after(&self, roster: &Roster, actions: &[Action]) -> Option<Self> {
        let mut next = self.clone();
        actions.iter().try_for_each(|&action| next.apply(roster, action, &mut Dice::default())).ok().map(|()| next)
    }

    fn gold_after(&self, cost: u32) -> Result<u32, Illegal> {
        self.gold.checked_sub(cost).ok_or(Illegal::TooPoor { cost, gold: self.gold })
    }

    fn index_of(&self, id: UnitId) -> Result<usize, Illegal> {
        self.units.iter().position(|unit| unit.id == id).ok_or(Illegal::NoSuchUnit(id))
    }

    fn alike(&self, species: SpeciesId, star: u8) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.species == species && unit.star == star)
    }

    fn buy(&mut self, roster: &Roster, species: SpeciesId) -> Result<(), Illegal> {
        let slot = self.shop.iter().position(|&offer| offer == Some(species)).ok_or(Illegal::NotInShop(species))?;
        let gold = self.gold_after(roster[species].cost)?;
        let final_star = self.star_after_buying(species);
        if final_star == 1 && self.bench_is_full(roster) {
            return Err(Illegal::BenchFull);
        }
        self.gold = gold;
        self.shop[slot] = None;
        self.units.push(Unit { id: self.next_id, species, star: 1, pos: None });
        self.next_id += 1;
        (1..final_star).for_each(|star| self.merge(species, star));
        Ok(())
    }

    fn merge(&mut self, species: SpeciesId, star: u8) {
        let keeper = self.alike(species, star).min_by_key(|unit| (unit.pos.is_none(), unit.id)).map(|unit| unit.id);
        self.units.retain_mut(|unit| {
            if Some(unit.id) == keeper {
                unit.star += 1;
            }
            (unit.species, unit.star) != (species, star)
        });
    }

    fn relocate(&mut self, roster: &Roster, id: UnitId, to: Option<Pos>) -> Result<(), Illegal> {
        let mover = self.index_of(id)?;
        let from = self.units[mover].pos;
        let occupant = to.and_then(|_| self.units.iter().position(|unit| unit.pos == to));
        match (from, to, occupant) {
            (Some(_), None, _) if self.bench_is_full(roster) => return Err(Illegal::BenchFull),
            (None, Some(_), None) if self.board_is_full() => return Err(Illegal::BoardAtCap { cap: self.level }),
            (.., Some(occupant)) => self.units[occupant].pos = from,
            _ => {}
        }
        self.units[mover].pos = to;
        Ok(())
    }

    pub(super) fn gain_exp(&mut self, roster: &Roster, exp: u32) {
        self.exp += exp;
        while let Some(needed) = roster.economy.exp_needed(self.level) {
            if self.exp < needed {
                return;
            }
            self.exp -= needed;
            self.level += 1;
        }
        self.exp = 0;
    }

    pub(super) fn draw_shop(&mut self, roster: &Roster, dice: &mut Dice) {
        let economy = &roster.economy;
        let mut stock: Vec<u32> =
            roster.units.iter().map(|species| economy.pool_copies[species.cost as usize - 1]).collect();
        for unit in &self.units {
            let left = &mut stock[usize::from(unit.species.0)];
            *left = if unit.star == MAX_STAR { 0 } else { left.saturating_sub(unit.copies()) };
        }
        let mut weights = Vec::with_capacity(stock.len());
        let mut draw = || {
            let cost = dice.pick(economy.odds_at(self.level))? as u32 + 1;
            weights.clear();
            weights
                .extend(roster.units.iter().zip(&stock).map(|(kind, &left)| if kind.cost == cost { left } else { 0 }));
            let index = dice.pick(&weights)?;
            stock[index] -= 1;
            Some(SpeciesId(index as u8))
        };
        self.shop = (0..economy.shop_size).map(|_| draw()).collect();
    }

    /// The cells where a species belongs by default, best first.
    pub fn default_cells(roster: &Roster, species: SpeciesId) -> impl Iterator<Item = Pos> {
        let economy = &roster.economy;
        let cols = if roster[species].is_front() { &economy.auto_cols_front } else { &economy.auto_cols_back };
        cols.iter().flat_map(|&col| economy.auto_rows.iter().filter_map(move |&row| Pos::new(row, col)))
    }

    /// The cell that auto-deploy would give a species.
    pub fn free_cell_for(&self, roster: &Roster, species: SpeciesId) -> Option<Pos> {
        Self::default_cells(roster, species).chain(Pos::all()).find(|&pos| self.unit_at(pos).is_none())
    }

    fn auto_deploy(&mut self, roster: &Roster) {
        let mut bench: Vec<usize> = (0..self.units.len()).filter(|&index| self.units[index].pos.is_none()).collect();
        bench.sort_by_key(|&index| std::cmp::Reverse(self.units[index].price(roster)));
        for index in bench {
            if self.board_is_full() {
                break;
            }
            self.units[index].pos = self.free_cell_for(roster, self.units[index].species);
        }
    }
}
