//! What `slerp-anim` builds on. It is pinned to this exact version, so any of this can change.

pub use crate::arrays::unit;
pub use crate::native::Native;
pub use crate::track::curve::{Curve, DOT, KEY, Numbers, Part, Rotations};
pub use crate::track::outside::{looped, repeats};
pub use crate::track::rows::{row_of, rows_of};
pub use crate::track::timeline::{Timeline, check_times};
pub use crate::xyz::Xyz;
