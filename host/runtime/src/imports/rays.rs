//! The interface `rays`.

use vitrine_assets::ray::Ray;

use super::declare::imports;
use super::scenery::{Filter, checked, tags_of};
use crate::wit::{Text, Vec3};
use crate::words::{FINITE, within};
use crate::{buffers, rays};

const INTERFACE: &str = "rays";

imports!(
    #[cost(SEARCH)]
    fn cast(
        call: Call,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        ignore: u32,
        tags: Filter,
    ) -> Option<(Vec3, f32, Vec3, (u32, Text))> {
        let origin = checked::<3>("a ray's origin", origin)?.map(f64::from);
        let direction = within("a ray's direction", direction, FINITE)?.map(f64::from);
        let [reach] = within("a ray's reach", [reach], 0.0..=1e9)?;
        let tags = tags_of(call, &tags, &[])?;
        let Some(ray) = Ray::new(origin, direction, reach.into()) else {
            return Ok(None);
        };
        let filter = rays::Filter {
            tags: &tags,
            ignore,
        };
        Ok(
            rays::cast(call.host, &ray, filter, call.fuel)?.map(|found| {
                let point = ray.at(found.distance).map(|value| value as f32 + 0.0);
                let terrain = buffers::text(found.terrain);
                (
                    point,
                    found.distance as f32,
                    found.normal,
                    (found.entity, terrain),
                )
            }),
        )
    }
);
