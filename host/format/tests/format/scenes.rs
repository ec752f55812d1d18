//! Scene files.

use vitrine_format::*;

use crate::messages;

const CAMERA: &str = r#""camera":{"position":[0,0,1],"look_at":[0,0,0]}"#;

fn scene(fields: &str) -> Result<Scene, FileErrors> {
    Scene::parse(
        "s/one.Scene.JSON",
        format!("{{\"vitrine\":\"scene/1\",{fields}}}").as_bytes(),
    )
}

fn entities(list: &str) -> Result<Scene, FileErrors> {
    scene(&format!("{CAMERA},\"entities\":[\n{list}]"))
}

#[test]
fn defaults_are_filled_and_parents_resolved() {
    let scene = entities(r##"{"name":"a","kind":"hreo","parent":"b","tint":"#ff000080","model":""},{"name":"b","kind":"static"}"##).unwrap();
    assert_eq!(
        (&*scene.name, scene.background.to_string()),
        ("one", "#202830".into())
    );
    assert_eq!(
        scene.camera.projection,
        Projection::Perspective { fov_deg: 60.0 }
    );
    let [a, b] = &scene.entities[..] else {
        panic!("expected two entities")
    };
    assert_eq!((a.parent, a.tint.a, &a.model), (Some(1), 0x80, &None));
    assert_eq!((b.parent, b.scale, b.visible), (None, [1.0; 3], true));
    assert_eq!(scene.check_kinds(&["hreo"]), Ok(()));
    assert_eq!(
        scene.check_kinds(&["hero"]).unwrap_err().to_string(),
        r#"s/one.Scene.JSON:2:20: entities[0].kind: unknown kind "hreo"; did you mean "hero"?"#
    );
}

#[test]
fn bad_entities_are_refused() {
    let list = r#"{"name":"wall","kind":"k","parent":"wall"},
        {"name":"wall","kind":"k","parent":"wal"},
        {"name":"c","kind":"k","parent":"d","scale":[1,0,1e39],"tags":["t","t"]},
        {"name":"d","parent":"c","hitbox":[[1,0,0],[0,0,0]],"layer":1001,"position":[1]}"#;
    assert_eq!(
        messages(entities(list)),
        [
            "entities[0].parent: makes the entity its own ancestor",
            r#"entities[1].name: "wall" is taken by the entity on line 2"#,
            r#"entities[1].parent: there is no entity "wal"; did you mean "wall"?"#,
            "entities[2].parent: makes the entity its own ancestor",
            "entities[2].scale[1]: a scale must not be 0",
            "entities[2].scale[2]: must be a number that fits a 32-bit float, not 1e39",
            "entities[2].tags[1]: is already in the list",
            "entities[3].kind: is required",
            "entities[3].hitbox: min must not be greater than max on any axis",
            "entities[3].layer: must be a whole number from -1000 to 1000, not 1001",
            "entities[3].position: must be a list of 3 numbers, not a list of 1",
        ]
    );
}

#[test]
fn bad_settings_are_refused() {
    let fields = r##""camera":{"type":"orthographic","fov_deg":60,"near":300,"position":[0,0,0],"look_at":[0,0,0]},
        "light":{"direction":[0,0,0],"color":"#ffffffff"},"background":"red","map":7"##;
    assert_eq!(
        messages(scene(fields)),
        [
            "camera.fov_deg: is only for a perspective camera; use size",
            "camera.near: near (300) must be less than far (200)",
            "camera.look_at: must differ from position",
            "light.direction: must not be zero",
            r##"light.color: must be #RRGGBB, without alpha, not "#ffffffff""##,
            r#"background: "red" is not a colour; write #RRGGBB or #RRGGBBAA"#,
            "map: must be a string, not 7",
        ]
    );
}

#[test]
fn fog_and_the_colour_space_are_read() {
    let parse = |start: u32| {
        let text = format!(
            r##"{{"vitrine":"scene/1","camera":{{"position":[0,0,1],"look_at":[0,0,0]}},
            "color_space":"linear","fog":{{"color":"#ffffff","start":{start},"end":5}}}}"##
        );
        Scene::parse("s.vscene", text.as_bytes())
    };
    let (scene, fog) = (
        parse(0).unwrap(),
        Fog {
            color: Color::WHITE,
            start: 0.0,
            end: 5.0,
        },
    );
    assert_eq!(
        (scene.color_space, scene.fog),
        (ColorSpace::Linear, Some(fog))
    );
    assert_eq!(
        messages(parse(5)),
        ["fog.end: must be greater than start, not 5"]
    );
}

#[test]
fn bad_sprites_are_refused() {
    let list = r#"{"name":"a","sprite":"s","model":"m","size":[0,1],"region":[0,0,0,1],"blend":"ad"},
        {"name":"b","kind":"","hitbox":[1,0,0,1],"anim_speed":-1}"#;
    assert_eq!(
        messages(entities(list)),
        [
            "entities[0].model: cannot go with sprite; remove one",
            "entities[0].size[0]: must be greater than 0 and at most 1000000, not 0",
            "entities[0].region: its width and height must not be 0",
            r#"entities[0].blend: must be one of alpha, add, not "ad"; did you mean "add"?"#,
            &format!(r#"entities[1].kind: "" is not a name; {NAME_RULE}"#),
            "entities[1].hitbox: min must not be greater than max on any axis",
            "entities[1].anim_speed: must be from 0 to 1000, not -1",
        ]
    );
}

#[test]
fn only_an_orthographic_camera_has_a_place_by_default() {
    let camera = |text| scene(&format!(r#""camera":{text}"#)).map(|it| it.camera);
    assert_eq!(camera(r#""2d""#), camera(r#"{"type":"orthographic"}"#));
    let moved = camera(r#"{"type":"orthographic","position":[3,4]}"#).unwrap();
    assert_eq!(
        [moved.position, moved.look_at],
        [[3.0, 4.0, 100.0], [3.0, 4.0, 0.0]]
    );
    let mut missing = messages(camera("{}"));
    missing.sort();
    assert_eq!(
        missing,
        [
            "camera.look_at: is required",
            "camera.position: is required"
        ]
    );
}

#[test]
fn props_are_kept_as_sorted_text_and_only_in_a_scene() {
    let entities = r#""entities": [{"name": "a", "kind": "a", "props": {"b": [2.0, 0.5], "a": {"z": "é", "y": true}}}]"#;
    let camera = r#""camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}"#;
    let scene = format!(r#"{{"vitrine": "scene/1", {camera}, {entities}}}"#);
    let scene = vitrine_format::Scene::parse("a", scene.as_bytes()).unwrap();
    let props = scene.entities[0].props.json();
    assert_eq!(props, r#"{"a":{"y":true,"z":"é"},"b":[2,0.5]}"#);
    let prefab = format!(r#"{{"vitrine": "prefab/1", "footprint": [1, 1], {entities}}}"#);
    let errors = vitrine_format::Prefab::parse("a", prefab.as_bytes()).unwrap_err();
    assert!(
        errors
            .to_string()
            .contains("entities[0].props: is only for")
    );
}

#[test]
fn any_effect_brings_linear_light_a_sun_and_tone_mapping() {
    let lamp = r#""entities":[{"name":"a","light":{}}]"#;
    for key in [
        r#""sky":{}"#,
        r#""haze":{}"#,
        r#""shadows":{}"#,
        r#""post":{}"#,
        lamp,
    ] {
        let scene = scene(&format!("{CAMERA},{key}")).unwrap();
        assert_eq!(scene.color_space, ColorSpace::Linear, "{key}");
        assert_eq!(scene.light.intensity, 4.0);
        assert_eq!(scene.effects.unwrap().post, Some(Post::default()));
    }
    let plain = scene(&format!(r#"{CAMERA},"post":false"#)).unwrap();
    assert_eq!(
        (plain.effects, plain.color_space),
        (None, ColorSpace::Direct)
    );
    assert_eq!(plain.light, Light::default());

    let keys = r##""haze":{"end":9},"post":false,"light":{"intensity":1,"ambient":"#404040"}"##;
    let given = scene(&format!("{CAMERA},{keys}")).unwrap();
    let effects = given.effects.unwrap();
    assert_eq!((effects.post, effects.haze.unwrap().density), (None, 0.0));
    assert_eq!(given.light, Light::default());
}

#[test]
fn bad_effects_are_refused() {
    let keys = r#""color_space":"direct","haze":{"start":5},"shadows":{"distance":0},"entities":[
        {"name":"a","light":{"outer_deg":20}},
        {"name":"b","light":{"type":"spot","inner_deg":70,"direction":[0,0,0]}}]"#;
    assert_eq!(
        messages(scene(&format!("{CAMERA},{keys}"))),
        [
            "color_space: sky, haze, shadows, post and lights need linear; remove this key",
            "haze.start: needs an end",
            "shadows.distance: must be from 0.001 to 1000000000, not 0",
            r#"entities[0].light.outer_deg: needs "type": "spot""#,
            "entities[1].light.inner_deg: must not be greater than outer_deg",
            "entities[1].light.direction: must not be zero",
        ]
    );
}
