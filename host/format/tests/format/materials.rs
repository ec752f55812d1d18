//! Material files, good and bad.

use vitrine_format::*;

use crate::messages;

fn parse(fields: &str) -> Result<Material, FileErrors> {
    Material::parse(
        "m.vmat",
        format!(r#"{{"vitrine":"material/1",{fields}}}"#).as_bytes(),
    )
}

#[test]
fn every_field_is_read() {
    let material = parse(
        r##""albedo":"#10203040","texture":"t","shading":"blinn-phong","specular":1,"shininess":8,
        "alpha":"cutout","cutoff":0.25,"cull":"none","filter":"nearest","grid":[4,2],"unlit":false"##,
    );
    let expected = Material {
        albedo: Color {
            r: 16,
            g: 32,
            b: 48,
            a: 64,
        },
        texture: Some("t".into()),
        shading: Shading::BlinnPhong,
        specular: 1.0,
        shininess: 8,
        metallic: 0.0,
        roughness: 0.6,
        normal_map: None,
        normal_scale: 1.0,
        metallic_roughness_map: None,
        occlusion_map: None,
        occlusion_strength: 1.0,
        emissive: None,
        emissive_map: None,
        emissive_strength: 1.0,
        emission: 0.0,
        alpha: Alpha::Cutout(0.25),
        two_sided: true,
        filter: Filter::Nearest,
        grid: Some([4, 2]),
    };
    assert_eq!(material.unwrap(), expected);
    let sprite = parse(r#""unlit":true,"alpha":"cutout""#).unwrap();
    assert_eq!(
        (sprite.shading, sprite.alpha),
        (Shading::Unlit, Alpha::Cutout(0.5))
    );
}

#[test]
fn each_rule_has_its_message() {
    for (fields, message) in [
        (
            r#""shading":"pbr","roughness":0"#,
            "roughness: must be from 0.04 to 1, not 0",
        ),
        (r#""metallic":1"#, r#"metallic: needs "shading": "pbr""#),
        (
            r#""normal_map":"t""#,
            r#"normal_map: needs "shading": "pbr""#,
        ),
        (
            r#""shading":"pbr","normal_scale":2"#,
            "normal_scale: needs a normal_map",
        ),
        (
            r#""shading":"pbr","occlusion_strength":1"#,
            "occlusion_strength: needs an occlusion_map",
        ),
        (
            r#""shading":"pbr","emissive_strength":2"#,
            "emissive_strength: needs emissive or an emissive_map",
        ),
        (
            r#""emission":1"#,
            r#"emission: needs "shading": "pbr" or "unlit""#,
        ),
        (
            r#""shading":"vertex","unlit":true"#,
            "unlit: contradicts shading; remove one",
        ),
        (
            r#""specular":0.5"#,
            r#"specular: needs "shading": "blinn-phong""#,
        ),
        (
            r#""shading":"blinn-phong","shininess":0"#,
            "shininess: must be a whole number from 1 to 1024, not 0",
        ),
        (r#""cutoff":0.5"#, r#"cutoff: needs "alpha": "cutout""#),
        (
            r#""alpha":"cutout","cutoff":0"#,
            "cutoff: must be greater than 0 and at most 1, not 0",
        ),
        (r#""grid":[2,2]"#, "grid: needs a texture"),
    ] {
        assert_eq!(messages(parse(fields)), [message]);
    }
}
