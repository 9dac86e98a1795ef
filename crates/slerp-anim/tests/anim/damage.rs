//! Broken files.

use crate::files::*;
use serde_json::{Value, json};
use slerp_anim::gltf::{self, ErrorKind};
use slerp_oracle::random::Random;

/// A file with one of everything.
fn whole() -> File {
    let mut file = File::turn();
    file.channel(1, "weights", "STEP", &[0.0, 1.0], &[0.0, 1.0]);
    let (index, binds) = (file.view(&[1, 0]), file.accessor(&[1.0; 16], 16));
    // Two keys of no turn, which meshopt's quaternion filter has packed into a header, zero deltas and a tail.
    let packed = [&[0xa0][..], &[0; 8 + 24], &[0, 0, 0, 0, 0, 0, 0xff, 0x07]].concat();
    let (offset, view) = (file.buffer.len(), file.view(&packed));
    let meshopt = json!({"buffer": 0, "byteOffset": offset, "byteLength": packed.len(), "byteStride": 8, "count": 2, "mode": "ATTRIBUTES", "filter": "QUATERNION"});
    file.channel(1, "rotation", "LINEAR", &[0.0, 1.0], &[]);
    file.with("/accessors/1/sparse", json!({"count": 1, "indices": {"bufferView": index, "componentType": 5123}, "values": {"bufferView": 1, "byteOffset": 16}}))
        .with(&format!("/bufferViews/{view}/extensions"), json!({"EXT_meshopt_compression": meshopt}))
        .with("/accessors/6", json!({"bufferView": view, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}))
        .with("/meshes", json!([{"primitives": [{"targets": [{}]}]}]))
        .with("/skins", json!([{"joints": [0], "inverseBindMatrices": binds}]))
        .with("/nodes/1", json!({"mesh": 0, "skin": 0, "children": [0], "scale": [1, 1, 1], "rotation": [1, 0, 0, 0]}))
}

#[test]
fn damage_is_named() {
    assert_is_the_turn(whole().load());
    assert_turned(whole().at(0.5).local(1), [1.0, 0.0, 0.0], 0.0);
    for (place, value, message) in [
        ("/asset/version", json!("3.0"), "needs glTF version 3.0"),
        ("/asset/minVersion", json!("2.1"), "needs glTF version 2.1"),
        ("/asset", json!(null), "it has no `asset`"),
        ("/nodes/0/children", json!([1]), "is its own ancestor, in a cycle"),
        ("/nodes/0/children", json!([0]), "its child 0 is also a child of node 0"),
        ("/nodes/0/children", json!([2]), "node 0: its child 2 does not exist"),
        ("/nodes/0/rotation", json!([0, 0, 0, 0]), "joint 0 has a zero rotation"),
        (
            "/nodes/0/matrix",
            json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]),
            "node 0: its matrix shears",
        ),
        ("/nodes/1/skin", json!(4), "node 1: skin 4 does not exist"),
        ("/skins/0/joints", json!([7]), "skin 0: there is no joint 7"),
        (
            "/skins/0/joints",
            json!([0, 1]),
            "skin 0: there are 1 inverse bind matrices for 2 joints",
        ),
        (
            "/animations/0/channels/1/sampler",
            json!(3),
            "animation 0, channel 1: its sampler does not exist",
        ),
        ("/animations/0/channels/1/target/node", json!(9), "channel 1: node 9 does not exist"),
        (
            "/animations/0/channels/2/target/node",
            json!(0),
            "the rotation of joint 0: two channels drive it",
        ),
        ("/animations/0/samplers/0/interpolation", json!("SMOOTH"), "unknown variant `SMOOTH`"),
        ("/animations/0/samplers/0/input", json!(1.5), "1.5 is not a whole number"),
        ("/accessors/0/byteOffset", json!(4), "accessor 0: bufferView 0 does not hold 2 elements"),
        ("/accessors/0/count", json!(1), "1 times need 4 values each, but there are 8"),
        ("/accessors/1/type", json!("VEC2"), "accessor 1: its type is not VEC4"),
        ("/accessors/1/count", json!(4_000_000_000_u32), "does not hold 4000000000 elements"),
        ("/accessors/1/count", json!(1), "sparse index 1 is past the end"),
        ("/bufferViews/0/byteOffset", json!(20), "time 1 is earlier than the one before it"),
        (
            "/bufferViews/0/byteLength",
            json!(9999),
            "bufferView 0: it runs past the end of buffer 0",
        ),
        (
            "/bufferViews/6/extensions/EXT_meshopt_compression/byteLength",
            json!(20),
            "its meshopt data is damaged",
        ),
        ("/buffers/0/byteLength", json!(whole().buffer.len() + 3), "buffer 0: it is truncated"),
        ("/buffers/0/uri", json!("keys.bin"), "buffer 0 (\"keys.bin\"): it is outside these bytes"),
        ("/buffers/0/uri", json!("data:;base64,!!"), "its base64 is damaged"),
    ] {
        let error = whole().with(place, value).load().unwrap_err().to_string();
        assert!(error.contains(message), "{place}: {error}");
    }
    assert!(gltf::from_slice(br#"[{"version": "2.0"}]"#).is_err());
    let unnamed =
        whole().with("/animations/0/name", json!(null)).with("/accessors/0/count", json!(1));
    assert!(
        unnamed.load().unwrap_err().to_string().starts_with("animation 0, the rotation of joint 0")
    );
    for old in [&br#"{"accessors": {}, "asset": {"version": "1.0"}}"#[..], b"glTF\x01\0\0\0"] {
        let error = gltf::from_slice(old).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Version && error.to_string().contains("version 1"),
            "{error}"
        );
    }
}

fn leaves(value: &Value, place: String) -> Vec<String> {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| leaves(item, format!("{place}/{index}")))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, field)| leaves(field, format!("{place}/{name}")))
            .collect(),
        _ => vec![place],
    }
}

/// Whether the file loads. If it does, it must play.
fn loads(bytes: &[u8]) -> bool {
    let Ok(asset) = gltf::from_slice(bytes) else { return false };
    let mut pose = asset.skeleton().rest_pose();
    for animation in asset.animations() {
        animation.sample(0.5, &mut pose);
        assert!((0..pose.len()).all(|joint| pose.local(joint).rotation[3].is_finite()));
    }
    true
}

#[test]
fn no_damage_panics() {
    let (file, mut refused) = (whole(), 0);
    let values = json!([
        0,
        1,
        3,
        4,
        -1,
        5125,
        5126,
        u32::MAX,
        u64::MAX,
        null,
        "MAT4",
        "CUBICSPLINE",
        "INDICES",
        "EXPONENTIAL",
        "OCTAHEDRAL"
    ]);
    for place in leaves(&file.document, String::new()) {
        for value in values.as_array().unwrap() {
            refused += usize::from(!loads(&file.clone().with(&place, value.clone()).glb()));
        }
    }
    assert!(refused > 1000, "{refused}");
    let (glb, mut random) = (file.glb(), Random::new(1));
    for place in 0..glb.len() {
        assert!(!loads(&glb[..place]));
        for byte in [0, 255, random.below(256) as u8] {
            loads(&[&glb[..place], &[byte], &glb[place + 1..]].concat());
        }
    }
}
