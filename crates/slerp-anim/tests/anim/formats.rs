//! The many ways in which a valid file can be written.

use crate::files::*;
use serde_json::json;
use slerp_anim::gltf;
use slerp_oracle::character::{self, Local};
use slerp_oracle::creatures::jumble;
use slerp_oracle::random::Random;

const Z: [f64; 3] = [0.0, 0.0, 1.0];

#[test]
fn what_animation_does_not_need_cannot_fail_a_file() {
    let pointer = |pointer: &str| json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}});
    let mut longer = File::turn();
    longer.channel(1, "scale", "LINEAR", &[0.0, 4.0], &[1.0; 6]);
    for file in [
        File::turn()
            .with("/scenes", json!([{}]))
            .with("/materials", json!(7))
            .with("/images", json!([{"uri": "gone.png"}])),
        File::turn()
            .with("/extras", json!("text"))
            .with("/nodes/0/extras", json!([1, {"name": 2}])),
        File::turn()
            .with("/extensionsRequired", json!(["KHR_draco_mesh_compression"]))
            .with("/meshes", json!([null])),
        File::turn().with("/accessors/0/count", json!(2.0)).with("/asset/version", json!("2.1")),
        File::turn().with("/animations/0/channels/0/target", pointer("/nodes/0/rotation")),
        longer.clone().with("/animations/0/channels/1/target", json!({"path": "scale"})),
        longer
            .clone()
            .with("/animations/0/channels/1/target", json!({"node": 1, "path": "weights"})),
        longer
            .with("/animations/0/channels/1/target", pointer("/materials/0/emissiveFactor"))
            .with("/accessors/3", json!(null)),
    ] {
        assert_is_the_turn(file.load());
    }
}

#[test]
fn half_of_a_surrogate_pair_stays_in_a_name_as_it_was_written() {
    let asset = gltf::from_slice(
        br#"{"asset": {"version": "2.0"}, "nodes": [{"name": "\ud83d"}, {"name": "\u00e9"}]}"#,
    )
    .unwrap();
    assert_eq!([0, 1].map(|joint| asset.skeleton().name(joint)), ["\\ud83d", "é"]);
}

#[test]
fn a_buffer_can_be_anywhere() {
    let (folder, turn) = (folder("anywhere"), File::turn());
    let saved_on_windows = |uri: &str| {
        format!("\u{feff}{:#}", turn.clone().with("/buffers/0/uri", json!(uri)).document)
            .replace('\n', "\r\n")
    };
    std::fs::create_dir(folder.join("data")).unwrap();
    std::fs::write(folder.join("data/my keys.bin"), [&turn.buffer[..], b"more"].concat()).unwrap();
    for uri in ["data/my%20keys.bin", "./data/../data/my keys.bin"] {
        std::fs::write(folder.join("turn.gltf"), saved_on_windows(uri)).unwrap();
        assert_is_the_turn(gltf::load(folder.join("turn.gltf")));
    }
    let embedded = saved_on_windows(
        "data:application/gltf-buffer;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAgD8AAAAAAACAPw==",
    );
    assert_is_the_turn(gltf::from_slice(embedded.as_bytes()));
    assert_is_the_turn(gltf::from_slice_with(
        saved_on_windows("a%20b").as_bytes(),
        |uri, length| {
            assert_eq!((uri, length), ("a b", 40));
            Ok(turn.buffer.clone())
        },
    ));
    // An unknown chunk, where the binary one would be.
    let mut glb = slerp_oracle::glb::pack(&serde_json::from_str(&embedded[3..]).unwrap(), &[0; 4]);
    let kind = glb.len() - 8;
    glb[kind] = b'X';
    assert_is_the_turn(gltf::from_slice(&glb));
}

#[test]
fn keys_can_be_integers_strided_sparse_or_absent() {
    let mut file = File::turn();
    let shorts = [0, 0, 0, 32767, 9, 9, 0, 0, -32768, 32767].map(i16::to_le_bytes);
    let (keys, index, key) =
        (file.view(shorts.as_flattened()), file.view(&[1]), file.view(&[0, 0, 127, 0]));
    let strided = json!({"bufferView": keys, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"});
    let file = file.with("/bufferViews/2/byteStride", json!(12));
    assert_turned(file.clone().with("/accessors/1", strided).at(1.0).local(0), Z, -90.0);

    let sparse = json!({"count": 1, "indices": {"bufferView": index, "componentType": 5121}, "values": {"bufferView": key}});
    let zeros = json!({"componentType": 5120, "normalized": true, "count": 2, "type": "VEC3", "sparse": sparse});
    let moved = file
        .clone()
        .with("/accessors/1", zeros)
        .with("/animations/0/channels/0/target/path", json!("translation"));
    assert_eq!(moved.at(0.25).local(0).translation, [0.0, 0.0, 0.25]);

    let at_zero =
        file.with("/accessors/0", json!({"componentType": 5126, "count": 1, "type": "SCALAR"}));
    let at_zero =
        at_zero.with("/accessors/1/count", json!(1)).with("/accessors/1/byteOffset", json!(16));
    assert_turned(at_zero.at(0.0).local(0), [0.0, 1.0, 0.0], 90.0);
}

#[test]
fn an_animation_lasts_from_zero_to_the_last_key_of_any_channel() {
    let mut file = File::still();
    file.channel(0, "rotation", "LINEAR", &[1.0, 2.0], &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0]);
    file.channel(1, "scale", "STEP", &[0.0, 4.0], &[1.0; 6]);
    let animation = file.load().unwrap().animations()[0].clone();
    assert_eq!((animation.duration(), animation.looped(4.5)), (4.0, 0.5));
    assert_turned(file.at(0.5).local(0), Z, 0.0);
}

#[test]
fn a_spline_leaves_by_the_out_tangent_and_arrives_by_the_in_tangent() {
    let mut file = File::still();
    let values =
        [[9.0; 3], [0.0, 0.0, 2.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 2.0], [9.0; 3]];
    file.channel(1, "translation", "CUBICSPLINE", &[0.0, 2.0], values.as_flattened());
    assert_eq!(file.at(1.0).local(1).translation, [0.25, -0.5, 2.0]);
}

#[test]
fn morph_weights_rest_as_the_node_or_its_mesh_says() {
    let mesh = json!([{"primitives": [{"targets": [{}, {}]}], "weights": [0.25, 0.5]}]);
    let mut file = File::still()
        .with("/meshes", mesh)
        .with("/nodes", json!([{"mesh": 0}, {"mesh": 0, "weights": [1, 2]}]));
    file.channel(0, "weights", "LINEAR", &[0.0, 1.0], &[0.0, 8.0]);
    let target = json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/weights/1"}}});
    let pose = file.with("/animations/0/channels/0/target", target).at(0.5);
    assert_eq!([pose.morph_weights(0), pose.morph_weights(1)], [[0.25, 4.0], [1.0, 2.0]]);
}

#[test]
fn a_nodes_matrix_comes_back_even_if_it_mirrors_or_flattens() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let scale = [(); 3].map(|()| [0.0, -2.0, 0.5, 3.0][random.below(4)]);
        let rotation = if random.below(4) == 0 { [0.0, 1.0, 0.0, 0.0] } else { random.unit() };
        let matrix =
            Local { translation: random.unit(), rotation, scale, weights: Vec::new() }.matrix();
        let asset = File::still()
            .with("/nodes/1", json!({"children": [0], "matrix": matrix}))
            .load()
            .unwrap();
        let mut model = [glam::Mat4::ZERO; 2];
        asset.skeleton().model_matrices(&asset.skeleton().rest_pose(), &mut model);
        assert!(character::error(&[model[0].to_cols_array()], &[matrix]) < 1e-6, "{scale:?}");
    }
}

#[test]
fn a_whole_character_survives_being_written_and_read() {
    let character = jumble(&mut Random::new(5), 50);
    let asset = gltf::from_slice(&character.to_glb()).unwrap();
    let (skeleton, clips) = character.build();
    let (mut got, mut want) = (asset.skeleton().rest_pose(), skeleton.rest_pose());
    for clip in clips {
        asset.animation(clip.name()).unwrap().sample(0.6, &mut got);
        clip.sample(0.6, &mut want);
        assert_eq!(got, want);
    }
    assert_eq!(asset.skeleton().joint("joint7"), Ok(7));
    let skin = &asset.skins()[0];
    assert_eq!(
        skin.inverse_binds().nth(32).unwrap()[12..],
        [0.5, skin.joints()[32] as f32 / 64.0, 0.0, 1.0]
    );

    let skinned = File::still()
        .with("/skins", json!([{"joints": [0]}, {"joints": [1, 0]}]))
        .with("/nodes/1/skin", json!(1))
        .load()
        .unwrap();
    assert_eq!(
        [0, 1].map(|joint| skinned.skin_of(joint).map(|skin| skin.joints())),
        [None, Some(&[1, 0][..])]
    );
}
