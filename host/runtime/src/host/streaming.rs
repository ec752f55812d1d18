//! A world's pass: unloading the chunks that are far from the focus, and loading those that are near.

use std::sync::Arc;

use vitrine_assets::streamed::Chunk;
use vitrine_format::{Prefab, SceneEntity};
use vitrine_world::Scalar::{Count, Integer, Pair, Text};
use vitrine_world::{Placement, Template, WorldError};

use super::Host;
use crate::cost;
use crate::fault::Fault;
use crate::fuel::Fuel;
use crate::streamed::Streamed;
use crate::streamed::loaded::Loaded;
use crate::streamed::pass::{Loading, Pass, placement};
use crate::wit::Newborn;

impl Host {
    /// Goes on with the pass that is due, up to the next entity that has a behaviour. Returns that,
    /// or none once no pass is due. The entities that it despawns are added to `unloaded`.
    pub(crate) fn stream(
        &mut self,
        fuel: Fuel,
        unloaded: &mut Vec<u32>,
    ) -> Result<Option<Newborn>, Fault> {
        let Some(mut pass) = self.pass.take() else {
            return Ok(None);
        };
        if !std::mem::replace(&mut pass.has_begun, true) {
            self.begin_pass(&mut pass, fuel, unloaded)?;
        }
        loop {
            if let Some(loading) = &mut pass.loading
                && let Some(newborn) = self.place_prefabs(loading, fuel)?
            {
                self.pass = Some(pass);
                return Ok(Some(newborn));
            }
            if let Some(loading) = pass.loading.take() {
                self.finish_chunk(loading)?;
            }
            match pass.missing.pop_front() {
                Some(at) => pass.loading = Some(self.begin_chunk(at, fuel)?),
                None => return self.finish_pass(&pass, fuel).map(|()| None),
            }
        }
    }

    fn streamed(&mut self) -> &mut Streamed {
        let streamed = self.state.streamed.as_mut();
        streamed.expect("whatever ends a world drops its pass")
    }

    fn loaded_mut(&mut self) -> &mut Loaded {
        Arc::make_mut(&mut self.streamed().loaded)
    }

    fn begin_pass(
        &mut self,
        pass: &mut Pass,
        fuel: Fuel,
        unloaded: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        let streamed = self.streamed();
        // A constructor may have moved it.
        streamed.focus = pass.start.unwrap_or(streamed.focus);
        let side = 2 * streamed.view as usize + 3;
        fuel.charge_each(side * side, 5 * cost::ITEM)?;
        let far = streamed.far_chunks();
        pass.missing = streamed.missing_chunks().into();
        pass.has_changed = !(far.is_empty() && pass.missing.is_empty());
        if pass.has_changed {
            // The first change copies the lists, if a snapshot shares them.
            fuel.charge_each(streamed.loaded.structures().len(), 5 * cost::ITEM)?;
        }
        self.world.set_quiet(true);
        for at in far {
            let ids = self.loaded_mut().remove_chunk(at);
            fuel.charge(cost::ENTITY + ids.len() as u64 * cost::ITEM)?;
            for id in ids {
                let dead = self.world.despawn(id)?;
                fuel.charge_each(dead.len(), cost::ENTITY)?;
                unloaded.extend(dead);
            }
            let [x, z] = at.map(|at| Integer(at.into()));
            let event = [("event", Text("chunk_unload")), ("x", x), ("z", z)];
            self.world.emit_builtin(&event)?;
        }
        Ok(())
    }

    /// Generates a chunk, and spawns its ground and its flora.
    fn begin_chunk(&mut self, at: [i32; 2], fuel: Fuel) -> Result<Loading, Fault> {
        let chunk = self.streamed().generator.chunk(at)?;
        // Its bytes stand for the building of its models, which no frame pays for.
        fuel.charge(chunk.work * cost::WORLD_STEP + chunk.held_bytes * cost::BYTE)?;
        self.loaded_mut().put_chunk(chunk.clone(), Arc::default());
        let mut ids = vec![self.spawn_scenery(&chunk, None, fuel)?];
        for flora in &chunk.flora {
            ids.push(self.spawn_scenery(&chunk, Some(&flora.model_name), fuel)?);
        }
        Ok(Loading {
            chunk,
            ids,
            shared: 0,
            placed: 0,
            members: Vec::new(),
        })
    }

    /// Spawns the entity for a chunk's plants of one model, or else for its ground.
    fn spawn_scenery(
        &mut self,
        chunk: &Chunk,
        flora: Option<&str>,
        fuel: Fuel,
    ) -> Result<u32, Fault> {
        fuel.charge(cost::ENTITY + cost::SEARCH)?;
        let key = chunk.key();
        let [x, z] = chunk.at;
        let (tag, name, model) = match flora {
            Some(model) => (
                "flora",
                format!("{key}_flora_{model}"),
                format!("world:flora:{model}:{x}:{z}"),
            ),
            None => (
                "ground",
                format!("{key}_ground"),
                format!("world:ground:{x}:{z}"),
            ),
        };
        let mut template = Template {
            name: &name,
            model: Some(&model),
            tags: &[tag.to_owned()],
            ..Template::of_kind("static")
        };
        template.transform.position = chunk.origin;
        let id = self.world.spawn_generated(&template)?;
        self.check_held_bytes()?;
        Ok(id)
    }

    /// Spawns a chunk's prefabs, up to the next entity that has a behaviour.
    fn place_prefabs(
        &mut self,
        loading: &mut Loading,
        fuel: Fuel,
    ) -> Result<Option<Newborn>, Fault> {
        let content = self.content.clone();
        let chunk = loading.chunk.clone();
        while let Some((at, is_structure)) = placement(&chunk, loading.placed) {
            fuel.charge(cost::CALL)?;
            let prefab = &content.project.prefabs[&*at.prefab];
            let is_there =
                is_structure && loading.members.is_empty() && self.loaded_mut().hold(&at.key);
            if !is_there {
                let [x, z] = at.origin.map(f64::from);
                let placement = Placement {
                    corner: [x, f64::from(at.level) / 1000.0, z],
                    quarter_turns: i32::from(at.rotation / 90),
                };
                while let Some(entity) = prefab.entities.get(loading.members.len()) {
                    let id = self.spawn_member(prefab, entity, &at.key, &placement, fuel)?;
                    self.changes.note_member(prefab, loading.members.len(), id);
                    loading.members.push(id);
                    if let Some(kind) = self.world.entity(id)?.behaviour() {
                        return Ok(Some(Newborn { id, kind }));
                    }
                }
                self.link_parents(prefab, &loading.members, fuel)?;
                if is_structure {
                    let ids = loading.members.drain(..).collect();
                    self.loaded_mut().add_structure(&at.key, ids);
                } else {
                    loading.ids.append(&mut loading.members);
                }
            }
            if is_structure {
                loading.shared += prefab.entities.len();
            }
            loading.placed += 1;
        }
        Ok(None)
    }

    fn spawn_member(
        &mut self,
        prefab: &Prefab,
        entity: &SceneEntity,
        key: &str,
        placement: &Placement,
        fuel: Fuel,
    ) -> Result<u32, Fault> {
        fuel.charge(cost::of_entities(std::slice::from_ref(entity)))?;
        let name = format!("{key}_{}", entity.name);
        let template = self.world.prefab_template(prefab, entity, &name, placement);
        let id = self.world.spawn_generated(&template)?;
        self.check_held_bytes()?;
        Ok(id)
    }

    fn link_parents(&mut self, prefab: &Prefab, ids: &[u32], fuel: Fuel) -> Result<(), Fault> {
        for (entity, &id) in prefab.entities.iter().zip(ids) {
            let Some(parent) = entity.parent.filter(|_| self.world.alive(id)) else {
                continue;
            };
            fuel.charge(cost::SEARCH)?;
            match self.world.set_parent(id, Some(ids[parent])) {
                Ok(walked) => fuel.charge_each(walked, cost::ITEM)?,
                // A constructor has despawned the parent, or made it a descendant.
                Err(WorldError::DeadParent(_) | WorldError::ParentCycle { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn finish_chunk(&mut self, loading: Loading) -> Result<(), Fault> {
        let [x, z] = loading.chunk.at.map(|at| Integer(at.into()));
        let event = [
            (
                "entities",
                Count((loading.ids.len() + loading.shared) as u64),
            ),
            ("event", Text("chunk_load")),
            ("first_id", Count(loading.ids[0].into())),
            ("x", x),
            ("z", z),
        ];
        self.world.emit_builtin(&event)?;
        (self.loaded_mut()).put_chunk(loading.chunk, loading.ids.into());
        Ok(self.check_held_bytes()?)
    }

    fn finish_pass(&mut self, pass: &Pass, fuel: Fuel) -> Result<(), Fault> {
        self.world.set_quiet(false);
        if pass.has_changed || pass.start.is_some() {
            let placed = self.world.place_quietly();
            fuel.charge_each(placed, cost::placed(self.world.held_count()))?;
        }
        self.to_update = self.world.behaviours().ids.len();
        if let Some(at) = pass.start {
            let name = self.streamed().name.clone();
            let event = [
                ("at", Pair(at)),
                ("entities", Count(self.world.entities().len() as u64)),
                ("event", Text("world_load")),
                ("world", Text(&name)),
            ];
            self.world.emit_builtin(&event)?;
        }
        Ok(())
    }
}
