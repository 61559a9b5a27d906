//! What the pets know and say.

mod protocol;

pub use self::protocol::{Memory, PetOrder, PetUpdate, Said, Speech};
