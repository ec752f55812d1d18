//! Gathers what is drawn in the world, so that a run of like things takes one call of the host.

use std::cell::RefCell;

use crate::host::draw as host;

/// Which import takes a batch, with those of its arguments that are plain numbers.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    /// Named by a model and a material.
    #[default]
    Instances,
    /// Named by the models and then a material.
    Lod,
    /// Named by a model, a material and a texture.
    Impostors {
        views: u32,
        distance: f32,
    },
    /// Named by a texture.
    Billboards {
        options: u32,
    },
    /// Named by a texture.
    Sprites,
    Marks,
}

/// What a run of like things shares.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key<'a> {
    pub kind: Kind,
    pub names: &'a [&'a str],
    pub limits: &'a [f32],
    pub layer: i32,
}

/// What has not gone to the host yet.
#[derive(Default)]
pub(crate) struct Batch {
    kind: Kind,
    names: Vec<String>,
    limits: Vec<f32>,
    layer: i32,
    pub words: Vec<u32>,
    strings: String,
}

thread_local! {
    static BATCH: RefCell<Batch> = RefCell::default();
}

impl Batch {
    pub fn floats(&mut self, floats: &[f32]) {
        self.words
            .extend(floats.iter().map(|value| value.to_bits()));
    }

    pub fn string(&mut self, string: &str) {
        self.words
            .extend([self.strings.len() as u32, string.len() as u32]);
        self.strings.push_str(string);
    }

    fn send(&mut self) {
        let (names, layer, words) = (&self.names, self.layer, &self.words);
        match self.kind {
            _ if words.is_empty() => {}
            Kind::Instances => host::instances(&names[0], &names[1], layer, words),
            Kind::Lod => {
                let limits: Vec<u32> = self.limits.iter().map(|limit| limit.to_bits()).collect();
                let (models, material) = names.split_at(names.len() - 1);
                host::lod_instances(models, &limits, &material[0], layer, words);
            }
            Kind::Impostors { views, distance } => {
                host::impostors(
                    &names[0], &names[1], &names[2], views, distance, layer, words,
                );
            }
            Kind::Billboards { options } => host::billboards(&names[0], options, layer, words),
            Kind::Sprites => host::sprite_instances(&names[0], layer, words),
            Kind::Marks => host::marks(words, &self.strings),
        }
        self.words.clear();
        self.strings.clear();
    }
}

/// Lets `write` add to the batch, after sending one that has another key.
pub(crate) fn add(key: Key, write: impl FnOnce(&mut Batch)) {
    BATCH.with_borrow_mut(|batch| {
        let is_same = (batch.kind, batch.layer) == (key.kind, key.layer)
            && batch.names == key.names
            && batch.limits == key.limits;
        if !is_same {
            batch.send();
            (batch.kind, batch.layer) = (key.kind, key.layer);
            batch.names.resize(key.names.len(), String::new());
            for (kept, &name) in batch.names.iter_mut().zip(key.names) {
                name.clone_into(kept);
            }
            key.limits.clone_into(&mut batch.limits);
        }
        write(batch);
    });
}

pub(crate) fn flush() {
    BATCH.with_borrow_mut(Batch::send);
}
