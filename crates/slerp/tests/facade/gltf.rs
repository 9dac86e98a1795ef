//! Small glTF files made here, whole and damaged.

use serde_json::{Value, json};
use slerp::gltf::{Error, from_slice};
use slerp_oracle::exact;
use slerp_oracle::random::Random;

/// Times 0 and 2, two `i16` keys (none and half a turn about x), a sparse index and a sparse key.
fn buffer() -> Vec<u8> {
    let shorts = [0, 0, 0, 32767, 32767, 0, 0, 0, 1, 0, 0, 32767, 0, 0].map(i16::to_le_bytes);
    [[0.0, 2.0].map(f32::to_le_bytes).as_flattened(), shorts.as_flattened()].concat()
}

fn document() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_mesh_quantization"],
        "nodes": [{}, {}],
        "buffers": [{"byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 28}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 1, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}
        ],
        "animations": [{
            "samplers": [{"input": 0, "output": 1, "interpolation": "LINEAR"}],
            "channels": [
                {"sampler": 0, "target": {"node": 0, "path": "scale"}},
                {"sampler": 0, "target": {"node": 1, "path": "rotation"}}
            ]
        }]
    })
}

fn sparse_document() -> Value {
    let mut document = document();
    document["accessors"][1]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": 1, "byteOffset": 16, "componentType": 5123},
        "values": {"bufferView": 1, "byteOffset": 20}
    });
    document
}

fn glb(document: &Value) -> Vec<u8> {
    glb_with(document, &buffer())
}

fn glb_with(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let chunk =
        |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let text = document.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let body = [chunk(b"JSON", text.as_bytes()), chunk(b"BIN\0", buffer)].concat();
    [b"glTF", &2_u32.to_le_bytes(), &(body.len() as u32 + 12).to_le_bytes(), &body[..]].concat()
}

fn last_key(bytes: &[u8]) -> Result<Option<[f32; 4]>, Error> {
    let animations = from_slice(bytes, Some(env!("CARGO_TARGET_TMPDIR").as_ref()))?;
    Ok(animations.first().and_then(|animation| {
        let mut pose = vec![[0.0; 4]; animation.clip.len()];
        animation.clip.sample(2.0, &mut pose);
        pose.pop()
    }))
}

#[test]
fn integer_and_sparse_rotations_are_read() {
    assert_eq!(from_slice::<[f64; 4]>(&glb(&document()), None).unwrap()[0].nodes, [1]);
    assert_eq!(last_key(&glb(&document())).unwrap(), Some([1.0, 0.0, 0.0, 0.0]));
    assert_eq!(last_key(&glb(&sparse_document())).unwrap(), Some([0.0, 1.0, 0.0, 0.0]));
}

#[test]
fn a_spline_leaves_by_the_out_tangent_and_arrives_by_the_in_tangent() {
    let (unused, rest) = ([0.0, 0.0, 9.0, 0.0], [0.0, 0.0, 0.0, 1.0]);
    let values: [[f32; 4]; 6] =
        [unused, rest, [1.0, 0.0, 0.0, 0.0], [0.0, 2.0, 0.0, 0.0], rest, unused];
    let buffer: Vec<u8> = [0.0, 2.0]
        .iter()
        .chain(values.as_flattened())
        .flat_map(|value| value.to_le_bytes())
        .collect();
    let mut document = document();
    document["buffers"][0]["byteLength"] = json!(104);
    document["bufferViews"][1]["byteLength"] = json!(96);
    document["accessors"][1] =
        json!({"bufferView": 1, "componentType": 5126, "count": 6, "type": "VEC4"});
    document["animations"][0]["samplers"][0]["interpolation"] = json!("CUBICSPLINE");
    let mut pose = [[0.0_f64; 4]];
    from_slice(&glb_with(&document, &buffer), None).unwrap()[0].clip.sample(1.0, &mut pose);
    // Halfway, each tangent counts for an eighth of the duration.
    assert!(exact::signed_degrees(pose[0], [0.25, -0.5, 0.0, 1.0]) < 1e-12, "{pose:?}");
}

#[test]
fn a_file_saved_on_windows_finds_its_buffer() {
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/my keys.bin"), buffer()).unwrap();
    let mut document = document();
    document["buffers"][0]["uri"] = json!("my%20keys.bin");
    let text = format!("\u{feff}{document:#}").replace('\n', "\r\n");
    assert_eq!(last_key(text.as_bytes()).unwrap(), Some([1.0, 0.0, 0.0, 0.0]));
}

#[test]
fn damage_is_named() {
    for (place, value, message) in [
        ("/animations/0/channels/1/sampler", json!(3), "its sampler does not exist"),
        ("/animations/0/channels/1/target/node", json!(9), "target.node: Index out of bounds"),
        (
            "/animations/0/samplers/0/interpolation",
            json!("SMOOTH"),
            "sampler.interpolation: Invalid value",
        ),
        ("/accessors/1/type", json!("VEC3"), "its rotations are not VEC4s"),
        ("/accessors/1/count", json!(1), "there are 2 times for 1 keys"),
        (
            "/accessors/1/count",
            json!(4_000_000_000_u32),
            "bufferView 1 does not hold 4000000000 elements",
        ),
        ("/buffers/0", json!({"byteLength": 36, "uri": "gone.bin"}), "cannot read buffer gone.bin"),
        ("/buffers/0", json!({"byteLength": 36, "uri": "%ff.bin"}), "cannot read buffer %ff.bin"),
    ] {
        let mut document = document();
        *document.pointer_mut(place).unwrap() = value;
        let error = last_key(&glb(&document)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("animation 0, channel 1: {message}")), "{error}");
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

#[test]
fn no_damage_panics() {
    let mut refused = 0;
    let mut without_view = sparse_document();
    without_view["accessors"][1].as_object_mut().unwrap().remove("bufferView");
    for whole in [document(), sparse_document(), without_view] {
        let values = [
            json!(0),
            json!(1),
            json!(3),
            json!(5125),
            json!(5126),
            json!(u32::MAX),
            json!(u64::MAX),
            json!(null),
            json!("MAT4"),
            json!("CUBICSPLINE"),
        ];
        for (place, value) in leaves(&whole, String::new())
            .iter()
            .flat_map(|place| values.iter().map(move |value| (place, value)))
        {
            let mut document = whole.clone();
            *document.pointer_mut(place).unwrap() = value.clone();
            refused += usize::from(last_key(&glb(&document)).is_err());
        }
    }
    assert!(refused > 500);
    let (whole, mut random) = (glb(&sparse_document()), Random::new(1));
    for place in 0..whole.len() {
        assert!(last_key(&whole[..place]).is_err());
        for byte in [0, random.below(256) as u8] {
            let _ = last_key(&[&whole[..place], &[byte], &whole[place + 1..]].concat());
        }
    }
}
