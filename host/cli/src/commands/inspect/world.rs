//! `vitrine inspect world`.

use vitrine_format::{AssetKind, Location, Prefab, Project};
use vitrine_host::assets::Assets;

use super::findings::{Findings, Problems};
use super::{world_checks, world_survey::Survey};
use crate::error::{Error, Result};

/// More than this around the focus is slow on a small machine.
const MOST_TRIANGLES: u64 = 100_000;

/// Lets a world that lacks prefabs still be pictured, with an empty cell for each.
pub fn stand_in_for_missing_prefabs(project: &mut Project, name: &str) -> Result<()> {
    let smallest = br#"{"vitrine": "prefab/1", "footprint": [1e-45, 1e-45]}"#;
    for (_, _, used) in project.worlds[name].prefab_uses() {
        if !project.prefabs.contains_key(&used.name) {
            let empty = Prefab::parse(&format!("{}.prefab.json", used.name), smallest)?;
            project.prefabs.insert(used.name.clone(), empty);
        }
    }
    Ok(())
}

pub fn inspect(
    project: &Project,
    assets: &Assets,
    name: &str,
    at: [i32; 2],
    problems: &mut Problems,
) -> Result<Findings> {
    let file = &project.worlds[name];
    let world = assets.world(name).map_err(Error::new)?;
    if !world.has_chunk(world.chunk_of(at)) {
        let half = file.half_width();
        return Err(Error::new(format!(
            "--at lies outside the world, whose cells run from -{half} to {}",
            half - 1
        )));
    }
    let prefabs = file
        .prefab_uses()
        .map(|(_, _, used)| (AssetKind::Prefab, &used.name));
    let grounds = file
        .biomes
        .iter()
        .map(|it| (AssetKind::Material, &it.ground));
    let files = prefabs
        .chain(grounds)
        .filter_map(|(kind, name)| project.path(kind, name));
    problems.add_missing(project, files);
    world_checks::grounds(file, assets, problems);
    world_checks::barren_rules(project, file, problems);
    world_checks::places(project, file, world, problems);
    world_checks::camera(project, file, problems);

    let survey = Survey::take((project, assets), (file, world), at, problems);
    if survey.triangles > MOST_TRIANGLES {
        let msg = format_args!(
            "the chunks within view have {} triangles at full detail, and more than \
             {MOST_TRIANGLES} are slow on a small machine",
            survey.triangles
        );
        problems.warn(Location::START, msg);
    }
    Ok(survey.finish())
}
