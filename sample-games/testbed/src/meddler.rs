//! Scene `meddler`: changes its state and allocates whenever it is looked at.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use serde::Serializer;
use vitrine_sdk::prelude::*;

use crate::Testbed;

#[derive(Default)]
pub struct Meddler {
    looks: Cell<u32>,
    hoard: RefCell<Vec<Vec<u8>>>,
}

impl Meddler {
    pub fn meddle(&self) -> bool {
        self.looks.set(self.looks.get() + 1);
        // Every fifth tick this is enough to grow the memory.
        self.hoard.borrow_mut().push(vec![
            1;
            if tick().is_multiple_of(5) {
                3 << 20
            } else {
                100
            }
        ]);
        true
    }

    /// Reports what a look would have changed: a counter, an address, and a set's order.
    pub fn update(&mut self) {
        let set: HashSet<u32> = (0..8).collect();
        let address = std::ptr::from_ref(Box::leak(Box::new(0u64))).addr();
        event!(
            "seen",
            looks = self.looks.get(),
            address = address,
            order = set
        );
    }
}

#[derive(Default)]
pub struct Witness {
    serialised: Cell<u32>,
}

impl Serialize for Witness {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.serialised.set(self.serialised.get() + 1);
        std::mem::forget((HashSet::from([1]), vec![0u8; 5000]));
        serializer.collect_map([("serialised", self.serialised.get())])
    }
}

impl Behaviour<Testbed> for Witness {
    fn update(&mut self, me: Entity, _game: &mut Testbed) {
        me.translate(vec3(1.0, self.serialised.get() as f32, 0.0));
    }
}
