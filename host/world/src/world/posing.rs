//! Fades, blends and layers, hidden nodes, and entities that hang on nodes.
//!
//! The world knows no models, so the caller checks names and numbers against them.

use vitrine_format::SceneEntity;

use super::World;
use crate::entities::{Clip, Entity, EntityId};
use crate::error::WorldError;
use crate::posing::{Blend, Fade, Layer, Manner, Mount, Playback, Posing, Ramp};
use crate::transform::Matrix;

type Result<T = ()> = std::result::Result<T, WorldError>;

/// A layer to start. Times are in ticks.
#[derive(Clone, Copy, Debug)]
pub struct NewLayer<'a> {
    /// The name of its clip.
    pub clip: &'a str,
    /// The node that it moves, with its descendants.
    pub node: Option<&'a str>,
    /// How long it takes to fade in, and to fade out.
    pub fade: f64,
    /// How long it lasts, unless it loops.
    pub lasts: Option<f64>,
    /// Its greatest share of the pose.
    pub weight: f32,
    /// How many times faster it plays.
    pub speed: f32,
}

impl World {
    /// Starts a clip from its beginning, even the one that is playing. `None` stops it.
    pub fn play(&mut self, id: EntityId, clip: Option<&str>) -> Result {
        self.fade_to(id, clip, 0.0, false)
    }

    /// As [`play`](Self::play), while what was playing fades out in so many ticks.
    pub fn fade_to(
        &mut self,
        id: EntityId,
        clip: Option<&str>,
        ticks: f64,
        is_once: bool,
    ) -> Result {
        let ramp = self.ramp(ticks);
        let began = self.clock();
        let entity = self.entities.at(self.entities.slot(id)?);
        let clip = self.names.clip(clip)?.map(|name| Clip::new(name, began));
        let from = (ticks > 0.0).then(|| entity.playback());
        let is_posed = entity.posing().is_some() || from.is_some() || is_once;
        if entity.clip() != clip.as_ref() {
            self.entities.set_clip(entity.slot, clip);
        }
        if !is_posed {
            return Ok(());
        }
        self.edit_posing(id, |posing| {
            let blend = None;
            posing.manner = Manner { is_once, blend };
            let fades = &mut posing.fades;
            let Some(from) = from else {
                return fades.clear();
            };
            // A fade that is over hides all before it.
            let over = fades.iter().rposition(|it| it.ramp.end <= ramp.start);
            let too_many = (fades.len() + 1).saturating_sub(Posing::MOST_FADES);
            fades.drain(..over.map_or(0, |last| last + 1).max(too_many));
            fades.push(Fade { from, ramp });
        })
    }

    /// Moves the entity's clip, if it has one, to so many ticks from its beginning.
    pub fn seek(&mut self, id: EntityId, played: f64) -> Result {
        let entity = self.entity(id)?;
        let clip = entity.clip().map(|clip| Clip {
            name: clip.name.clone(),
            began: self.clock(),
            played,
        });
        self.entities.set_clip(entity.slot, clip);
        Ok(())
    }

    /// Sets or clears the name, the weight and the pace of a blend. The entity's clip goes on from
    /// where it is.
    pub fn set_blend(&mut self, id: EntityId, blend: Option<(&str, f32, f32)>) -> Result {
        let blend = blend.map(|(clip, weight, pace)| Blend {
            clip: self.names.share(clip),
            weight,
            pace,
        });
        let entity = self.entity(id)?;
        if entity.posing().and_then(|it| it.manner.blend.as_ref()) == blend.as_ref() {
            return Ok(());
        }
        self.entities.set_clip(entity.slot, self.anchored(entity));
        self.edit_posing(id, |posing| posing.manner.blend = blend)
    }

    /// An entity's clip, ready to go on at another speed from this tick's step.
    pub(super) fn anchored(&self, entity: Entity) -> Option<Clip> {
        let playback = entity.playback()?;
        let began = playback.clip.began.max(self.clock().saturating_sub(1));
        Some(Clip {
            played: playback.clip.ticks_at(began, playback.speed),
            name: playback.clip.name,
            began,
        })
    }

    /// Starts a layer, while the earlier one on its node fades out.
    pub fn play_layer(&mut self, id: EntityId, new: &NewLayer) -> Result {
        self.stop_layer(id, new.node, new.fade)?;
        let fade = new.lasts.map_or(new.fade, |all| new.fade.min(all / 2.0));
        let rise = self.ramp(fade);
        let fall = new.lasts.map(|all| Ramp {
            start: rise.start + (all - fade),
            end: rise.start + all,
        });
        let layer = Layer {
            node: new.node.map(|name| self.names.share(name)),
            playback: Playback {
                clip: Clip::new(self.names.share(new.clip), self.clock()),
                speed: new.speed,
                manner: Manner {
                    is_once: fall.is_some(),
                    blend: None,
                },
            },
            weight: new.weight,
            rise,
            fall,
            is_stopped: false,
        };
        self.edit_posing(id, |posing| {
            if posing.layers.len() == Posing::MOST_LAYERS {
                let stopped = posing.layers.iter().position(|it| it.is_stopped);
                posing.layers.remove(stopped.unwrap_or(0));
            }
            posing.layers.push(layer);
        })
    }

    /// Fades out the layer on a node in so many ticks.
    pub fn stop_layer(&mut self, id: EntityId, node: Option<&str>, ticks: f64) -> Result {
        let ramp = self.ramp(ticks);
        self.edit_posing(id, |posing| {
            let is_meant = |it: &&mut Layer| !it.is_stopped && it.node.as_deref() == node;
            (posing.layers.iter_mut().filter(is_meant)).for_each(|layer| layer.stop(ramp));
            posing.layers.retain(|layer| !layer.is_over(ramp.start));
        })
    }

    /// Shows or hides a node of the entity's model.
    ///
    /// # Errors
    /// If too many would be hidden.
    pub fn set_node_visible(&mut self, id: EntityId, node: &str, is_visible: bool) -> Result {
        let hidden = self.entity(id)?.posing().map_or(&[][..], |it| &it.hidden);
        match (hidden.binary_search_by(|it| (**it).cmp(node)), is_visible) {
            (Ok(at), true) => self.edit_posing(id, |posing| drop(posing.hidden.remove(at))),
            (Err(_), false) if hidden.len() == SceneEntity::MOST_HIDDEN_NODES => {
                Err(WorldError::TooManyHiddenNodes)
            }
            (Err(at), false) => {
                let node = self.names.share(node);
                self.edit_posing(id, |posing| posing.hidden.insert(at, node))
            }
            _ => Ok(()),
        }
    }

    /// Hangs an entity on a node of its parent's model, or takes it off. It moves once
    /// [`place_mount`](Self::place_mount) says where the node is.
    pub fn set_parent_node(&mut self, id: EntityId, node: Option<&str>) -> Result {
        if self.entity(id)?.parent_node() == node {
            return Ok(());
        }
        let mount = node.map(|name| Mount::new(self.names.share(name)));
        self.edit_posing(id, |posing| posing.mount = mount)
    }

    /// Says where the node that an entity hangs on is, by a finite matrix into the parent's space.
    pub fn place_mount(&mut self, id: EntityId, matrix: Matrix) -> Result {
        let mount = self.entity(id)?.posing().and_then(|it| it.mount.as_ref());
        if mount.is_none_or(|it| it.matrix == matrix) {
            return Ok(());
        }
        self.edit_posing(id, |posing| {
            (posing.mount.iter_mut()).for_each(|it| it.matrix = matrix);
        })
    }

    /// The live entity that hangs on a node and has the next id after `after`.
    #[inline]
    pub fn next_mounted(&self, after: EntityId) -> Option<Entity<'_>> {
        self.entities.next_mounted(after)
    }

    /// A ramp that begins now.
    fn ramp(&self, ticks: f64) -> Ramp {
        let start = self.clock() as f64;
        let end = start + ticks;
        Ramp { start, end }
    }

    fn edit_posing(&mut self, id: EntityId, change: impl FnOnce(&mut Posing)) -> Result {
        let entity = self.entity(id)?;
        let mut posing = entity.posing().cloned().unwrap_or_default();
        change(&mut posing);
        let posing = posing.shared();
        if posing.as_deref() != entity.posing() {
            self.entities.set_posing(entity.slot, posing);
        }
        Ok(())
    }
}
