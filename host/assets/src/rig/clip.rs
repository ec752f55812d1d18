//! One animation of a model.

use std::sync::Arc;

use super::{curve::Curve, skeleton::Local};

/// What a clip does to one node.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Channels {
    pub position: Option<Curve>,
    pub rotation: Option<Curve>,
    pub scale: Option<Curve>,
    pub weights: Option<Curve>,
}

impl Channels {
    pub fn moves_place(&self) -> bool {
        self.position.is_some() || self.rotation.is_some() || self.scale.is_some()
    }

    fn curves(&self) -> impl Iterator<Item = &Curve> {
        let all = [&self.position, &self.rotation, &self.scale, &self.weights];
        all.into_iter().flatten()
    }
}

/// Moves some of a model's nodes and morph targets.
#[derive(Debug, PartialEq)]
pub struct ModelClip {
    /// No other clip of the model has it.
    pub name: Arc<str>,
    /// The time of its last key; at least 0.
    pub seconds: f32,
    /// In the order of the nodes.
    pub(crate) nodes: Vec<(usize, Channels)>,
}

impl ModelClip {
    pub(crate) fn new(name: Arc<str>, nodes: impl Iterator<Item = (usize, Channels)>) -> Self {
        let mut nodes: Vec<_> = nodes.collect();
        nodes.sort_unstable_by_key(|(node, _)| *node);
        let curves = nodes.iter().flat_map(|(_, channels)| channels.curves());
        let ends = curves.filter_map(|curve| curve.times.last());
        Self {
            name,
            seconds: ends.fold(0.0, |last, &end| if end > last { end } else { last }),
            nodes,
        }
    }

    /// How many nodes it moves or morphs.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn channels(&self, node: usize) -> Option<&Channels> {
        let index = self.nodes.binary_search_by_key(&node, |(node, _)| *node);
        Some(&self.nodes[index.ok()?].1)
    }

    /// A node's place. What the clip does not move is as in `local`.
    pub(super) fn local(&self, node: usize, seconds: f32, local: Local) -> Local {
        let Some(channels) = self.channels(node) else {
            return local;
        };
        let vector = |curve: &Option<Curve>| curve.as_ref().map(|it| it.sample(seconds, 0));
        let rotation = (channels.rotation.as_ref()).map(|it| it.sample_rotation(seconds));
        Local {
            position: vector(&channels.position).unwrap_or(local.position),
            rotation: rotation.unwrap_or(local.rotation),
            scale: vector(&channels.scale).unwrap_or(local.scale),
        }
    }

    /// The weight of a node's morph target, if the clip sets it.
    pub(super) fn weight(&self, node: usize, target: usize, seconds: f32) -> Option<f64> {
        let curve = self.channels(node)?.weights.as_ref()?;
        let [weight] = curve.sample(seconds, target);
        Some(weight)
    }
}
