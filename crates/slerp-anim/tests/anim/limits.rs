//! Files that try to read what is not theirs, to block, or to fill memory.

use crate::files::*;
use serde_json::{Value, json};
use slerp_anim::gltf::{self, Asset, ErrorKind};
use slerp_oracle::allocations::capped;
use std::path::Path;

const MEGABYTE: usize = 1 << 20;

fn load_with_buffer(folder: &Path, uri: &str) -> Result<Asset, gltf::Error> {
    std::fs::write(
        folder.join("turn.gltf"),
        File::turn().with("/buffers/0/uri", json!(uri)).document.to_string(),
    )
    .unwrap();
    gltf::load(folder.join("turn.gltf"))
}

#[test]
fn only_regular_files_in_the_files_own_folder_are_read() {
    let outer = folder("outside");
    let (inner, keys) = (outer.join("inner"), outer.join("keys.bin"));
    std::fs::create_dir_all(inner.join("folder")).unwrap();
    std::fs::write(&keys, File::turn().buffer).unwrap();
    let outside = [
        "../keys.bin",
        "%2e%2e/keys.bin",
        "folder/../../keys.bin",
        "../gone.bin",
        keys.to_str().unwrap(),
        "file:keys.bin",
    ];
    for uri in outside {
        let error = load_with_buffer(&inner, uri).unwrap_err().to_string();
        assert!(
            error.contains(".bin") && error.ends_with("inside the file's own folder"),
            "{error}"
        );
    }
    assert!(
        load_with_buffer(&inner, "folder").unwrap_err().to_string().ends_with("not a regular file")
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&keys, inner.join("link")).unwrap();
        assert!(load_with_buffer(&inner, "link").unwrap_err().to_string().ends_with("own folder"));
        assert!(
            std::process::Command::new("mkfifo")
                .arg(inner.join("pipe"))
                .status()
                .unwrap()
                .success()
        );
        for result in [load_with_buffer(&inner, "pipe"), gltf::load(inner.join("pipe"))] {
            assert!(result.unwrap_err().to_string().ends_with("not a regular file"));
        }
    }
}

#[test]
fn no_more_of_a_file_is_read_than_is_needed_or_allowed() {
    let folder = folder("large");
    std::fs::write(folder.join("keys.bin"), File::turn().buffer).unwrap();
    std::fs::File::options()
        .write(true)
        .open(folder.join("keys.bin"))
        .unwrap()
        .set_len((1 << 31) + 1)
        .unwrap();
    assert_is_the_turn(capped(MEGABYTE, || load_with_buffer(&folder, "keys.bin")));
    assert_eq!(
        capped(MEGABYTE, || gltf::load(folder.join("keys.bin"))).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    std::fs::remove_dir_all(folder).unwrap();
}

/// 5,000 nodes, and one channel of 20,000 keys.
fn long() -> File {
    let (mut file, times) = (
        File::still().with("/nodes", json!(vec![json!({}); 5000])),
        Vec::from_iter((0..20_000).map(|key| key as f32)),
    );
    file.channel(
        0,
        "rotation",
        "LINEAR",
        &times,
        &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0].repeat(10_000),
    );
    file
}

fn each(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

#[test]
fn channels_and_animations_share_what_the_file_shares() {
    let channel = |node| json!({"sampler": 0, "target": {"node": node, "path": "rotation"}});
    let animation = |index| json!({"samplers": [{"input": 0, "output": 1}], "channels": [channel(4999 - index)]});
    for file in [
        long().with("/animations/0/channels", each(5000, channel)),
        long().with("/animations", each(5000, animation)),
    ] {
        let glb = file.glb();
        let asset = capped(12 * MEGABYTE, || gltf::from_slice(&glb)).unwrap();
        assert_turned(sample(&asset, 17_000.5).local(4999), [0.0, 1.0, 0.0], 45.0);
    }
}

#[test]
fn a_file_that_unpacks_to_far_more_than_its_size_is_refused() {
    let channels = each(
        5000,
        |index| json!({"sampler": index, "target": {"node": index, "path": "rotation"}}),
    );
    let sampled = |sampler: &dyn Fn(usize) -> Value| {
        long().with("/animations/0", json!({"channels": channels, "samplers": each(5000, sampler)}))
    };
    let copies = |count| each(count, |index| long_accessor(index % 2));
    let huge = json!({"buffer": 0, "byteLength": 8, "byteStride": 256, "count": 4_000_000, "mode": "ATTRIBUTES"});
    let morphing = json!([{"primitives": [{"targets": vec![json!({}); 20_000]}]}]);
    for file in [
        sampled(&|index| json!({"input": 0, "output": 2 * index + 1}))
            .with("/accessors", copies(10_000)),
        sampled(&|index| json!({"input": index / 70 * 2, "output": index % 70 * 2 + 1}))
            .with("/accessors", copies(144)),
        File::turn().with(
            "/accessors/0",
            json!({"componentType": 5126, "count": 400_000_000, "type": "SCALAR"}),
        ),
        File::turn().with("/bufferViews/0/extensions", json!({"KHR_meshopt_compression": huge})),
        File::turn()
            .with("/meshes", morphing)
            .with("/nodes", json!(vec![json!({"mesh": 0}); 20_000])),
        File::turn().with("/animations", json!(vec![json!({}); 300_000])),
        File::turn().with("/nodes", json!(vec![0; (1 << 20) + 1])),
    ] {
        let glb = file.glb();
        assert_eq!(
            capped(100 * MEGABYTE, || gltf::from_slice(&glb)).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

fn long_accessor(view: usize) -> Value {
    json!({"bufferView": view, "componentType": 5126, "count": 20_000, "type": (["SCALAR", "VEC4"][view])})
}
