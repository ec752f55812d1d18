//! A file's animations as curves.

use std::{collections::BTreeMap, sync::Arc};

use gltf_json::{self as json, Index, accessor::Type};
use serde::Deserialize;
use vitrine_format::quote;

use super::{
    accessor::Accessor,
    document::{Document, element},
};
use crate::{
    budget::Budget,
    rig::{Channels, Curve, Interpolation},
};

const STEPS_PER_CHANNEL: u64 = 256;
const CHANNEL_BYTES: u64 = 512;

#[derive(Deserialize)]
pub(super) struct Animation {
    pub name: Option<String>,
    #[serde(default)]
    channels: Vec<Channel>,
    #[serde(default)]
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct Channel {
    sampler: Index<Sampler>,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<Index<json::Node>>,
    path: String,
}

#[derive(Deserialize)]
struct Sampler {
    input: Index<json::Accessor>,
    output: Index<json::Accessor>,
    interpolation: Option<String>,
}

/// Reads animations. Curves that share an accessor share its numbers.
pub(super) struct CurveReader<'r, 'a> {
    document: &'r Document<'a>,
    budget: &'r mut Budget,
    times: BTreeMap<usize, Arc<[f32]>>,
    /// By accessor and width.
    values: BTreeMap<(usize, usize), Arc<[f32]>>,
}

impl<'r, 'a> CurveReader<'r, 'a> {
    pub fn new(document: &'r Document<'a>, budget: &'r mut Budget) -> Self {
        Self {
            document,
            budget,
            times: BTreeMap::new(),
            values: BTreeMap::new(),
        }
    }

    /// The curves of each node that an animation moves, by the node's index in the file. `targets`
    /// says how many morph targets each node has.
    pub fn read(
        &mut self,
        animation: &Animation,
        targets: &[usize],
    ) -> Result<BTreeMap<usize, Channels>, String> {
        let mut nodes = BTreeMap::new();
        for (at, channel) in animation.channels.iter().enumerate() {
            self.add(channel, animation, targets, &mut nodes)
                .map_err(|msg| format!("channels[{at}]: {msg}"))?;
        }
        Ok(nodes)
    }

    fn add(
        &mut self,
        Channel { sampler, target }: &Channel,
        animation: &Animation,
        targets: &[usize],
        nodes: &mut BTreeMap<usize, Channels>,
    ) -> Result<(), String> {
        // An extension's channel moves something else, such as a material.
        let Some(index) = target.node else {
            return Ok(());
        };
        let node = element(&self.document.root.nodes, index, "nodes")?;
        let sampler = element(&animation.samplers, *sampler, "samplers")?;
        let targets = targets[index.value()];
        if target.path != "weights" && node.matrix.is_some() {
            return Err(format!(
                "it moves nodes[{index}], which has a matrix; export it with a translation, rotation and scale"
            ));
        }
        self.budget.work(STEPS_PER_CHANNEL)?;
        self.budget.take_bytes(CHANNEL_BYTES)?;
        let channels = nodes.entry(index.value()).or_default();
        match target.path.as_str() {
            "translation" => channels.position = Some(self.curve(sampler, Type::Vec3, 3)?),
            "rotation" => channels.rotation = Some(self.curve(sampler, Type::Vec4, 4)?),
            "scale" => channels.scale = Some(self.curve(sampler, Type::Vec3, 3)?),
            "weights" if targets == 0 => {}
            "weights" => channels.weights = Some(self.curve(sampler, Type::Scalar, targets)?),
            other => {
                return Err(format!(
                    "its path must be translation, rotation, scale or weights, not {}",
                    quote(other)
                ));
            }
        }
        Ok(())
    }

    fn curve(&mut self, sampler: &Sampler, kind: Type, width: usize) -> Result<Curve, String> {
        let (interpolation, per_key) = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
            Some(other) => {
                return Err(format!(
                    "its interpolation must be LINEAR, STEP or CUBICSPLINE, not {}",
                    quote(other)
                ));
            }
        };
        let times = self.times(sampler.input)?;
        let key = (sampler.output.value(), kind.multiplicity());
        if !self.values.contains_key(&key) {
            let values = self.numbers(sampler.output, kind)?;
            self.values.insert(key, values);
        }
        let values = self.values[&key].clone();
        let needed = times.len() as u64 * per_key * width as u64;
        if values.len() as u64 != needed {
            return Err(format!(
                "accessors[{}] has {} numbers, but its {} times need {needed}",
                sampler.output,
                values.len(),
                times.len()
            ));
        }
        Ok(Curve {
            times,
            values,
            width,
            interpolation,
        })
    }

    fn times(&mut self, index: Index<json::Accessor>) -> Result<Arc<[f32]>, String> {
        if let Some(known) = self.times.get(&index.value()) {
            return Ok(known.clone());
        }
        let times = self.numbers(index, Type::Scalar)?;
        if times.is_empty() {
            return Err(format!("accessors[{index}] has no times"));
        }
        if let Some(at) = times.windows(2).position(|pair| pair[1] < pair[0]) {
            return Err(format!(
                "the times in accessors[{index}] fall from {} to {} at key {}; they must rise",
                times[at],
                times[at + 1],
                at + 1
            ));
        }
        self.times.insert(index.value(), times.clone());
        Ok(times)
    }

    fn numbers(&mut self, index: Index<json::Accessor>, kind: Type) -> Result<Arc<[f32]>, String> {
        let accessor = Accessor::new(self.document, index, &[kind])?;
        let width = kind.multiplicity();
        let count = accessor.count as u64;
        self.budget.work(count * (accessor.steps() + 4))?;
        // They are held twice while they are gathered.
        self.budget.expect_bytes(8 * count * width as u64)?;
        self.budget.take_bytes(4 * count * width as u64)?;
        let mut numbers = Vec::with_capacity(accessor.count * width);
        for at in 0..accessor.count {
            let element = accessor.get::<4>(at).map(|value| value as f32);
            if !element.iter().all(|value| value.is_finite()) {
                return Err(format!("element {at} of accessors[{index}] is not finite"));
            }
            numbers.extend(&element[..width]);
        }
        Ok(numbers.into())
    }
}
