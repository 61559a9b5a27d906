//! Who acts next: a timing wheel of 64 ticks, each a set of turns in initiative order.

const SLOTS: u32 = 64;

pub(super) struct Schedule {
    turns: [u32; SLOTS as usize],
    busy: u64,
}

impl Schedule {
    pub const EMPTY: Self = Self { turns: [0; SLOTS as usize], busy: 0 };

    /// Files a turn for a tick after `now` and returns its slot. One that is due beyond the wheel's horizon comes
    /// up early, and the caller files it again.
    #[inline(always)]
    pub fn file(&mut self, turn: usize, now: u32, due: u32) -> u8 {
        let slot = due.min(now + SLOTS - 1) % SLOTS;
        self.turns[slot as usize] |= 1 << turn;
        self.busy |= 1 << slot;
        slot as u8
    }

    #[inline(always)]
    pub fn cancel(&mut self, turn: usize, slot: u8) {
        let slot = u32::from(slot) % SLOTS;
        self.keep(slot, self.turns[slot as usize] & !(1 << turn));
    }

    /// The first tick from `now` on that has a turn. The wheel must not be empty.
    #[inline(always)]
    pub fn next_tick(&self, now: u32) -> u32 {
        now + self.busy.rotate_right(now).trailing_zeros()
    }

    /// Removes the first turn of a tick.
    #[inline(always)]
    pub fn take(&mut self, tick: u32) -> usize {
        let turns = self.turns[(tick % SLOTS) as usize];
        self.keep(tick % SLOTS, turns & turns.wrapping_sub(1));
        turns.trailing_zeros() as usize % 32
    }

    #[inline(always)]
    fn keep(&mut self, slot: u32, turns: u32) {
        self.turns[slot as usize] = turns;
        self.busy &= !(u64::from(turns == 0) << slot);
    }
}
