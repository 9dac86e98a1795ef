//! Reading the skeleton, the skins and the animations of a glTF 2.0 file, `.gltf` or `.glb`.
//!
//! Every node is a joint, with the node's number. Keys can be floats or integers, sparse, packed with
//! meshopt, or aimed through `KHR_animation_pointer`. Channels that drive anything but a node's transform
//! or its morph weights are ignored. Scenes, materials, images, vertices and `extras` are never read, so
//! they cannot fail a file.
//!
//! # Limits
//!
//! | What | Limit |
//! | --- | --- |
//! | Buffers in other files | Regular files inside the file's own folder, links resolved. No more than `byteLength` is read, and at most four buffers may name one file. |
//! | The file, and each buffer | 2 GiB |
//! | Nodes | 1,048,576 |
//! | Unpacked keys, matrices and weights, and 256 bytes for each node and animation | 32 MiB, plus 32 times the bytes read. What channels share counts once. Loading can briefly hold five times as much. |

mod accessor;
mod buffers;
mod channels;
mod container;
mod document;
mod error;
mod folder;
mod meshopt;
mod nodes;

pub use error::{Error, ErrorKind};

use crate::error::find;
use crate::{Animation, Channel, Skeleton, Skin};
use accessor::Accessors;
use buffers::Buffers;
use document::Document;
use folder::Folder;
use std::io;
use std::path::Path;
use std::prelude::rust_2024::*;

/// The most bytes in a file or a buffer.
const MOST_BYTES: usize = 1 << 31;

/// Everything in a file that plays.
#[derive(Clone, Debug)]
pub struct Asset {
    skeleton: Skeleton,
    skins: Vec<Skin>,
    skinned: Vec<(usize, usize)>,
    animations: Vec<Animation>,
}

/// A file as it was read, before its animations are built.
///
/// Change it to drop root motion, or to move clips to another file's skeleton, and then call
/// [`Contents::build`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contents {
    /// A joint for each node.
    pub skeleton: Skeleton,
    /// The skins, in the file's order.
    pub skins: Vec<Skin>,
    /// The joint of each skinned mesh, and the number of its skin.
    pub skinned: Vec<(usize, usize)>,
    /// Each animation's name and channels, in the file's order.
    pub animations: Vec<(String, Vec<Channel>)>,
}

/// Reads the file at `path`, and any buffers that it needs from its folder.
///
/// # Errors
///
/// If what animation needs is missing or damaged, or past the [limits](self#limits).
///
/// ```
/// let error = slerp_anim::gltf::load("no such file.glb").unwrap_err();
/// assert_eq!(error.kind(), slerp_anim::gltf::ErrorKind::Io);
/// ```
pub fn load(path: impl AsRef<Path>) -> Result<Asset, Error> {
    Contents::load(path)?.build()
}

/// Reads a file's bytes. A buffer in another file is an error.
///
/// # Errors
///
/// As for [`load`].
///
/// ```
/// let asset = slerp_anim::gltf::from_slice(br#"{"asset": {"version": "2.0"}, "nodes": [{"name": "hips"}]}"#)?;
/// assert_eq!(asset.skeleton().joint("hips"), Ok(0));
/// # Ok::<(), slerp_anim::gltf::Error>(())
/// ```
pub fn from_slice(bytes: &[u8]) -> Result<Asset, Error> {
    from_slice_with(bytes, |_, _| {
        Err(io::Error::other("it is outside these bytes, so use `from_slice_with`"))
    })
}

/// Reads a file's bytes. For each buffer in another file that animation needs, `read_buffer` gets its
/// URI, with `%` escapes decoded, and its `byteLength`. The URI is untrusted, and can lead anywhere.
///
/// # Errors
///
/// As for [`load`], and with any error of `read_buffer`.
pub fn from_slice_with(
    bytes: &[u8],
    read_buffer: impl FnMut(&str, usize) -> io::Result<Vec<u8>>,
) -> Result<Asset, Error> {
    Contents::from_slice_with(bytes, read_buffer)?.build()
}

impl Contents {
    /// The first half of [`load`].
    ///
    /// # Errors
    ///
    /// As for [`load`], but keys are checked only by [`Contents::build`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (bytes, mut folder) = Folder::open(path.as_ref())?;
        Self::read(&bytes, &mut |uri, length| folder.read(uri, length))
    }

    /// The first half of [`from_slice_with`].
    ///
    /// # Errors
    ///
    /// As for [`Contents::load`].
    pub fn from_slice_with(
        bytes: &[u8],
        mut read_buffer: impl FnMut(&str, usize) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::read(bytes, &mut read_buffer)
    }

    fn read(bytes: &[u8], read_buffer: &mut buffers::Callback<'_>) -> Result<Self, Error> {
        let (json, binary) = container::split(bytes)?;
        let json = String::from_utf8_lossy(json);
        let document = Document::parse(&json)?;
        let mut accessors =
            Accessors::new(&document, Buffers::new(&document, bytes.len(), binary, read_buffer));
        let (skeleton, skinned) = nodes::skeleton(&document, &mut accessors.buffers.budget)?;
        let skins = nodes::skins(&document, &skeleton, &mut accessors)?;
        let animations = channels::animations(&document, &skeleton, &mut accessors)?;
        Ok(Self { skeleton, skins, skinned, animations })
    }

    /// Builds the animations.
    ///
    /// # Errors
    ///
    /// As for [`Animation::new`].
    pub fn build(self) -> Result<Asset, Error> {
        let Self { skeleton, skins, skinned, animations } = self;
        let clips: Vec<_> =
            animations.iter().map(|(name, channels)| (&name[..], &channels[..])).collect();
        Ok(Asset { animations: Animation::many(&skeleton, &clips)?, skeleton, skins, skinned })
    }
}

impl Asset {
    /// The skeleton, which has a joint for each node, with the node's number.
    #[must_use]
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The skins, in the file's order.
    #[must_use]
    pub fn skins(&self) -> &[Skin] {
        &self.skins
    }

    /// The skin of the mesh at `joint`, if it has one.
    #[must_use]
    pub fn skin_of(&self, joint: usize) -> Option<&Skin> {
        self.skinned
            .iter()
            .find(|(skinned, _)| *skinned == joint)
            .and_then(|&(_, skin)| self.skins.get(skin))
    }

    /// The animations, in the file's order.
    #[must_use]
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The first animation called `name`.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists the names that there are.
    pub fn animation(&self, name: &str) -> Result<&Animation, crate::Error> {
        Ok(&self.animations[find("animation", name, self.animations.iter().map(Animation::name))?])
    }
}
