//! Skeletal animation with true slerp, from a glTF file to the skinning matrices.
//!
//! ```no_run
//! # #[cfg(feature = "gltf")] {
//! let asset = slerp_anim::gltf::load("Fox.glb")?;
//! let (skeleton, skin) = (asset.skeleton(), &asset.skins()[0]);
//! let (walk, run) = (asset.animation("Walk")?, asset.animation("Run")?);
//!
//! let (mut pose, mut other) = (skeleton.rest_pose(), skeleton.rest_pose());
//! let (mut model, mut palette) = (vec![[0.0; 16]; skeleton.len()], vec![[0.0; 16]; skin.len()]);
//!
//! let time = 1.5;
//! walk.sample(walk.looped(time), &mut pose);
//! run.sample(run.looped(time), &mut other);
//! pose.crossfade(&other, 0.3);
//! skeleton.model_matrices(&pose, &mut model);
//! skin.matrices(&model, &mut palette);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Read a file | the `gltf` module |
//! | Build a character without one | [`Skeleton::new`], [`Skin::new`], [`Animation::new`] |
//! | Sample and mix by hand | [`Animation::sample`], [`Pose`] |
//! | Keep a character's layers, fades and masks | [`Player`], [`Layer`], [`Mask`] |
//! | Get matrices | [`Skeleton::model_matrices`], [`Skin::matrices`] |
//!
//! Skeletons, skins and animations are immutable and `Sync`, so a crowd shares them. Nothing from
//! sampling to the matrices allocates. Matrices are column-major, and quaternions are `[x, y, z, w]`.
//! The back end is [`slerp`]'s, so WebAssembly needs `-Ctarget-feature=+simd128` to use SIMD.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `gltf` (default) | The reader. Without it, the crate is `no_std` with `alloc`. |
//! | `glam` | `Mat4` of glam 0.30 to 0.34 as a [`Matrix`]. `glam-030` to `glam-034` each build just one version. |

#![no_std]

extern crate alloc;
#[cfg(feature = "gltf")]
extern crate std;

mod animation;
mod channel;
mod error;
#[cfg(feature = "gltf")]
pub mod gltf;
mod hierarchy;
mod layout;
mod mask;
mod matrix;
mod mix;
mod player;
mod pose;
mod sides;
mod skeleton;
mod skin;

pub use animation::Animation;
pub use channel::{Channel, Interpolation, Property};
pub use error::{ChannelError, Error};
pub use mask::Mask;
pub use matrix::Matrix;
pub use player::{Blend, Event, Layer, LayerId, Player, Repeat};
pub use pose::{Pose, Transform};
pub use skeleton::{Joint, Skeleton};
pub use skin::Skin;
pub use slerp::backend;
