//! What `bodies.changes` has yet to tell a game. It never outlasts a tick, so no snapshot holds it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

use vitrine_format::{Physics, Prefab, SceneEntity};
use vitrine_world::Naming;

/// Past this many names, the game is told that any asset may have changed.
const MOST_ASSETS: usize = 64;

#[derive(Default)]
pub struct Changes {
    has_new_scene: bool,
    has_new_map: bool,
    assets: BTreeSet<String>,
    bodies: Vec<(u32, Arc<Physics>)>,
    /// An entity, the one at the joint's other end or 0, and which of its joints it is.
    joints: Vec<(u32, u32, Arc<Physics>, usize)>,
    /// For each prefab that is being placed, the ids of its physical entities, by their index.
    members: BTreeMap<String, BTreeMap<usize, u32>>,
}

impl Changes {
    /// A file's entities have the ids from 1 on.
    pub fn note_scene(&mut self, entities: &[SceneEntity]) {
        *self = Self {
            has_new_scene: true,
            assets: std::mem::take(&mut self.assets),
            ..Self::default()
        };
        for (id, entity) in (1..).zip(entities) {
            if let Some(physics) = &entity.physics {
                self.bodies.push((id, physics.clone()));
                self.note_joints(id, physics, |index| Some(index as u32 + 1));
            }
        }
    }

    /// Notes that a prefab's entity has been spawned. Its joints wait for the prefab's last.
    pub fn note_member(&mut self, prefab: &Prefab, index: usize, id: u32) {
        if let Some(physics) = &prefab.entities[index].physics {
            self.bodies.push((id, physics.clone()));
            let members = self.members.entry(prefab.name.clone()).or_default();
            members.insert(index, id);
        }
        if index + 1 == prefab.entities.len()
            && let Some(members) = self.members.remove(&prefab.name)
        {
            for (&index, &id) in &members {
                if let Some(physics) = &prefab.entities[index].physics {
                    self.note_joints(id, physics, |index| members.get(&index).copied());
                }
            }
        }
    }

    fn note_joints(&mut self, id: u32, own: &Arc<Physics>, id_of: impl Fn(usize) -> Option<u32>) {
        for (at, (to, _)) in own.joints.iter().enumerate() {
            let other = to.map_or(Some(0), &id_of);
            (self.joints).extend(other.map(|other| (id, other, own.clone(), at)));
        }
    }

    pub fn note_map(&mut self) {
        self.has_new_map = true;
    }

    /// Notes a change to a model or a terrain.
    pub fn note_asset(&mut self, name: &str) {
        if self.assets.len() <= MOST_ASSETS && name.len() <= Naming::LONGEST {
            self.assets.insert(name.into());
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !(self.has_new_scene | self.has_new_map)
            && self.assets.is_empty()
            && self.bodies.is_empty()
            && self.joints.is_empty()
    }

    /// Whether there is nothing to forget either.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.is_empty() && self.members.is_empty()
    }

    /// The entities whose bodies the game has not been told of.
    pub fn untold(&self) -> impl Iterator<Item = u32> {
        self.bodies.iter().map(|&(id, _)| id)
    }

    /// How many bodies, joints and assets there are to tell of, and the bytes of their texts.
    pub fn size(&self) -> (usize, usize) {
        let bodies = self.bodies.iter().map(|(_, it)| it.declaration.json());
        let joints = (self.joints.iter()).map(|(_, _, it, at)| it.joints[*at].1.json());
        let texts = bodies
            .chain(joints)
            .chain(self.assets.iter().map(|it| &**it));
        texts.fold((0, 0), |(count, bytes), text| {
            (count + 1, text.len().saturating_add(bytes))
        })
    }

    /// The JSON of all this, which is then forgotten.
    pub fn take(&mut self) -> String {
        let members = std::mem::take(&mut self.members);
        let told = std::mem::replace(
            self,
            Self {
                members,
                ..Self::default()
            },
        );
        let mut keys = Vec::new();
        if told.assets.len() > MOST_ASSETS {
            keys.push(r#""assets":true"#.into());
        } else {
            keys.extend(list("assets", &told.assets, |text, name| {
                write!(text, "{}", serde_json::Value::from(&**name))
            }));
        }
        keys.extend(list("bodies", &told.bodies, |text, (id, it)| {
            write!(text, "[{id},{}]", it.declaration.json())
        }));
        keys.extend(list("joints", &told.joints, |text, (id, other, it, at)| {
            write!(text, "[{id},{other},{}]", it.joints[*at].1.json())
        }));
        keys.extend(told.has_new_map.then(|| r#""map":true"#.into()));
        keys.extend(told.has_new_scene.then(|| r#""scene":true"#.into()));
        format!("{{{}}}", keys.join(","))
    }
}

/// A key and its list, unless that is empty.
fn list<T>(
    key: &str,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut String, T) -> std::fmt::Result,
) -> Option<String> {
    let mut text = String::new();
    for item in items {
        write(&mut text, item).ok()?;
        text.push(',');
    }
    Some(format!("\"{key}\":[{}]", text.strip_suffix(',')?))
}
