//! The clips and nodes of an entity's glTF model.

use glam::{Affine3A, Vec3};

use crate::host::pose as host;
use crate::{Entity, Result};

/// A clip to play over an entity's own, on part of its model.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// # let hero = scene::find("hero").unwrap();
/// hero.fade_to("walk", 0.2);
/// hero.blend_with("run", 0.5);
/// hero.play_layer(Layer::new("swing").on("spine").fade(0.1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer<'a> {
    clip: &'a str,
    node: &'a str,
    fade: f32,
    loops: bool,
    weight: f32,
    speed: f32,
}

impl<'a> Layer<'a> {
    /// Plays once, on the whole model, without fading.
    pub fn new(clip: &'a str) -> Self {
        Self {
            clip,
            node: "",
            fade: 0.0,
            loops: false,
            weight: 1.0,
            speed: 1.0,
        }
    }

    /// Moves only this node and its descendants.
    pub fn on(self, node: &'a str) -> Self {
        Self { node, ..self }
    }

    /// Fades in, and out toward its end, in so many seconds.
    pub fn fade(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    /// Repeats until it is stopped or replaced.
    pub fn looping(self) -> Self {
        Self {
            loops: true,
            ..self
        }
    }

    /// Takes only this share of the pose, from 0 to 1.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Plays this many times faster.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }
}

/// Naming a clip or a node that the model lacks ends the run with an error.
impl Entity {
    /// Fades to a looping clip of its model, unless that is playing already. An empty name fades to
    /// the rest pose.
    pub fn fade_to(self, clip: &str, seconds: f32) {
        if self.anim() != clip {
            host::play(self.checked(), clip, seconds, true);
        }
    }

    /// Starts a clip of its model that holds its last pose, fading to it in so many seconds.
    pub fn play_once(self, clip: &str, fade: f32) {
        host::play(self.checked(), clip, fade, false);
    }

    /// How many seconds its model's clip is from its beginning.
    pub fn anim_time(self) -> f32 {
        host::time(self.checked())
    }

    /// Moves its clip to a time.
    pub fn set_anim_time(self, seconds: f32) {
        host::set_time(self.checked(), seconds);
    }

    /// Mixes a second clip into its own, by a weight from 0 to 1. The two keep in step. An empty
    /// name ends the blend, as does playing another clip.
    pub fn blend_with(self, clip: &str, weight: f32) {
        host::blend(self.checked(), clip, weight);
    }

    /// Starts a layer, in place of the one on the same node.
    pub fn play_layer(self, layer: Layer) {
        let Layer {
            clip,
            node,
            fade,
            loops,
            weight,
            speed,
        } = layer;
        host::play_layer(self.checked(), clip, node, fade, loops, weight, speed);
    }

    /// Fades out the layer on a node, or with an empty name that on the whole model.
    pub fn stop_layer(self, node: &str, fade: f32) {
        host::stop_layer(self.checked(), node, fade);
    }

    /// The clip and the time of the layer on a node, unless it has ended or been stopped.
    pub fn layer_clip(self, node: &str) -> Option<(String, f32)> {
        host::layer(self.checked(), node)
    }

    /// The names of its model's clips.
    pub fn model_clips(self) -> Vec<String> {
        host::clips(&self.model())
    }

    /// The length in seconds of a clip of its model, if that has one of this name.
    pub fn clip_length(self, clip: &str) -> Option<f32> {
        host::clip_length(&self.model(), clip)
    }

    /// The names of its model's nodes, each before its descendants.
    pub fn nodes(self) -> Vec<String> {
        host::nodes(&self.model())
    }

    /// False if this very node has been hidden.
    pub fn is_node_visible(self, node: &str) -> bool {
        host::node_visible(self.checked(), node)
    }

    /// Shows or hides a node's meshes, with its descendants'.
    pub fn set_node_visible(self, node: &str, visible: bool) {
        host::set_node_visible(self.checked(), node, visible);
    }

    /// A node's place in the pose that this tick would show, within the entity's
    /// [`world_matrix`](Self::world_matrix).
    pub fn node_matrix(self, node: &str) -> Affine3A {
        crate::convert::affine(host::node_matrix(self.checked(), node))
    }

    /// Where that puts the node's origin.
    pub fn node_position(self, node: &str) -> Vec3 {
        self.node_matrix(node).translation.into()
    }

    /// Hangs it on a node of a parent's model. Its transform is then relative to that node.
    ///
    /// # Errors
    /// As for [`set_parent`](Self::set_parent), which undoes it.
    pub fn attach(self, parent: Self, node: &str) -> Result {
        self.set_parent(parent)?;
        host::set_parent_node(self.checked(), node);
        Ok(())
    }

    /// The node that it hangs on, or an empty string.
    pub fn parent_node(self) -> String {
        host::parent_node(self.checked())
    }
}
