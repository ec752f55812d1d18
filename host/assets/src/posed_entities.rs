//! Holds the clips and nodes that a project's entities name against their models.

use vitrine_format::{FileError, FileErrors, Project, SceneEntity, nearest, quote};

use crate::{Model, Rig, assets::Named};

/// An unknown node is an error. An unknown clip is a warning, since a texture may yet give it.
pub(crate) fn check(
    project: &Project,
    models: &Named<Model>,
    errors: &mut FileErrors,
    warnings: &mut FileErrors,
) {
    let scenes = (project.scenes.values()).chain(project.worlds.values().map(|it| &it.scene));
    let lists = (scenes.map(|it| (&it.file, &it.entities)))
        .chain(project.prefabs.values().map(|it| (&it.file, &it.entities)));
    let rig_of = |entity: &SceneEntity| models.get(entity.model.as_ref()?)?.rig.as_deref();
    for (file, entities) in lists {
        for (index, entity) in entities.iter().enumerate() {
            let at = |key: &str, msg: String| {
                let msg = format!("entities[{index}].{key}: {msg}");
                FileError::new(file, entity.kind_at, msg)
            };
            let hidden = (entity.hidden_nodes.iter()).map(|node| ("hidden_nodes", entity, node));
            let mount = entity.parent.zip(entity.parent_node.as_ref());
            let mount = mount.map(|(parent, node)| ("parent_node", &entities[parent], node));
            for (key, owner, node) in hidden.chain(mount) {
                let rig = rig_of(owner);
                if rig.and_then(|rig| rig.find_node(node)).is_none() {
                    let names = rig.into_iter().flat_map(Rig::node_names);
                    errors.add(|| at(key, lacks(owner.model.as_deref(), "node", node, names)));
                }
            }
            if let Some((rig, clip)) = rig_of(entity).zip(entity.anim.as_ref())
                && entity.material.is_none()
                && rig.find_clip(clip).is_none()
            {
                let model = entity.model.as_deref();
                warnings.add(|| at("anim", lacks(model, "clip", clip, rig.clip_names())));
            }
        }
    }
}

/// Says that a model has no clip or node of some name, and which of those that it has may be meant.
pub fn lacks<'a>(
    model: Option<&str>,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> String {
    const MOST_LISTED: usize = 8;
    const MOST_COMPARED: usize = 1024;
    let Some(model) = model else {
        return format!("the entity has no model, so no {what} {}", quote(name));
    };
    let known: Vec<_> = known.take(MOST_COMPARED).collect();
    let meant = nearest(name, known.iter().copied());
    let help = match (meant, known.len()) {
        (Some(meant), _) => format!("did you mean {}?", quote(meant)),
        (None, 1..=MOST_LISTED) => {
            let quoted: Vec<_> = known.into_iter().map(quote).collect();
            format!("it has {}", quoted.join(", "))
        }
        (None, _) => "`vitrine inspect model` shows what it has".to_owned(),
    };
    format!(
        "the model {} has no {what} {}; {help}",
        quote(model),
        quote(name)
    )
}
