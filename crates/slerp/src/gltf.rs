//! Clips from the rotation channels of glTF 2.0 files, `.gltf` or `.glb`.
//!
//! Float and normalised integer rotations are read, with any of glTF's three interpolations. Only
//! what the rotations use has to be present and valid, so missing textures and mesh extensions do
//! not matter. A damaged file gives an [`Error`] that names the cause.

mod channel;
mod error;

pub use error::Error;

use crate::Rotation;
use crate::track::Clip;
use ::gltf::Gltf;
use alloc::string::String;
use alloc::vec::Vec;
use channel::Source;
use std::path::Path;

/// The rotation channels of one glTF animation. See [`from_slice`] for an example.
#[derive(Clone, Debug)]
pub struct Animation<Q: Rotation = [f32; 4]> {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// The index of the glTF node that each rotation in a pose drives.
    pub nodes: Vec<usize>,
    /// The tracks, in the order of the file's channels. It is empty if none of them is a rotation.
    pub clip: Clip<Q>,
}

/// Every animation in the file at `path`, in the file's order.
///
/// # Errors
///
/// If the file, or a buffer that holds rotations, is missing or damaged.
///
/// ```
/// let error = slerp::gltf::load::<[f32; 4]>("no such file.glb").unwrap_err();
/// assert!(matches!(error, slerp::gltf::Error::Io(_)));
/// ```
pub fn load<Q: Rotation>(path: impl AsRef<Path>) -> Result<Vec<Animation<Q>>, Error> {
    let path = path.as_ref();
    from_slice(&std::fs::read(path).map_err(Error::Io)?, path.parent())
}

/// Every animation in a file's bytes. Buffers in other files are looked for from `folder`, and are
/// an error without one.
///
/// # Errors
///
/// If the bytes, or a buffer that holds rotations, are missing or damaged.
///
/// ```
/// let file = br#"{
///     "asset": {"version": "2.0"},
///     "nodes": [{}, {}],
///     "buffers": [{"byteLength": 8, "uri": "data:application/octet-stream;base64,AAAAAAAAAH8="}],
///     "bufferViews": [{"buffer": 0, "byteLength": 8}],
///     "accessors": [
///         {"bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR"},
///         {"bufferView": 0, "byteOffset": 4, "componentType": 5120, "normalized": true, "count": 1, "type": "VEC4"}
///     ],
///     "animations": [{
///         "name": "Rest",
///         "samplers": [{"input": 0, "output": 1}],
///         "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]
///     }]
/// }"#;
/// let rest = &slerp::gltf::from_slice::<[f32; 4]>(file, None)?[0];
/// let mut pose = [[0.0; 4]];
/// rest.clip.sample(0.0, &mut pose);
/// assert_eq!((rest.name.as_deref(), rest.nodes[0], pose[0]), (Some("Rest"), 1, [0.0, 0.0, 0.0, 1.0]));
/// # Ok::<(), slerp::gltf::Error>(())
/// ```
pub fn from_slice<Q: Rotation>(
    bytes: &[u8],
    folder: Option<&Path>,
) -> Result<Vec<Animation<Q>>, Error> {
    // The specification lets readers ignore the byte order mark that Windows editors add.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] = bytes {
        // The `gltf` crate would overflow on this.
        return Err(Error::Format("the GLB header gives a length shorter than itself".into()));
    }
    // Full validation would refuse files for extensions that have nothing to do with rotations.
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|error| Error::Format(error.into()))?;
    let mut source = Source::new(&document, blob, folder);
    document
        .animations()
        .map(|animation| {
            let (nodes, tracks) = source.rotation_tracks(&animation)?;
            Ok(Animation {
                name: animation.name().map(String::from),
                nodes,
                clip: Clip::new(tracks),
            })
        })
        .collect()
}
