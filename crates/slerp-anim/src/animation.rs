//! A clip, ready to play.

mod build;
mod keys;
mod lone;
mod places;
mod sample;

use crate::{Channel, Error, Pose, Skeleton};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use sample::{Sample, Tracks};
use slerp::internal::{Native, looped};
use slerp_core::Backend;

/// A clip for one skeleton. Cloning it is cheap, as clones share their keys.
///
/// It keeps every key at full precision, and samples within the bounds of [`slerp::track`].
///
/// ```
/// use slerp_anim::{Animation, Channel, Interpolation, Joint, Property, Skeleton};
///
/// let skeleton = Skeleton::new(&[Joint::default()])?;
/// let rise = Channel::new(0, Property::Translation, Interpolation::Linear, &[0.0, 2.0], &[0.0, 0.0, 0.0, 0.0, 8.0, 0.0]);
/// let jump = Animation::new(&skeleton, "Jump", &[rise])?;
///
/// let mut pose = skeleton.rest_pose();
/// jump.sample(jump.looped(2.5), &mut pose);
/// assert_eq!((jump.duration(), pose.local(0).translation), (2.0, [0.0, 2.0, 0.0]));
/// # Ok::<(), slerp_anim::Error>(())
/// ```
#[derive(Clone)]
pub struct Animation {
    contents: Arc<Contents>,
    duration: f64,
    loops_a_second: f64,
}

struct Contents {
    name: Box<str>,
    /// The time of the last key.
    end: f64,
    tracks: Tracks,
}

impl Animation {
    /// An animation of `skeleton` from `channels`, which can come in any order.
    ///
    /// # Errors
    ///
    /// If a channel drives something that the skeleton lacks or that another drives, has the wrong count
    /// of values, or has a time or a key that a [`slerp::Track`] refuses.
    pub fn new(skeleton: &Skeleton, name: &str, channels: &[Channel]) -> Result<Self, Error> {
        Ok(Self::many(skeleton, &[(name, channels)])?.remove(0))
    }

    /// An animation for each name and its channels. Keys that many channels share are kept once.
    ///
    /// # Errors
    ///
    /// As for [`Animation::new`].
    pub fn many(skeleton: &Skeleton, clips: &[(&str, &[Channel])]) -> Result<Vec<Self>, Error> {
        let whole = |contents: Contents| Self {
            duration: contents.end,
            loops_a_second: 1.0 / contents.end,
            contents: Arc::new(contents),
        };
        Ok(build::all(&skeleton.rest, clips)?.into_iter().map(whole).collect())
    }

    /// The same keys, cut short or held so that they last `duration`.
    ///
    /// # Panics
    ///
    /// If `duration` is negative or not finite.
    #[must_use]
    #[track_caller]
    pub fn with_duration(self, duration: f64) -> Self {
        assert!((0.0..f64::INFINITY).contains(&duration), "`duration` is negative or not finite");
        Self { duration, loops_a_second: 1.0 / duration, ..self }
    }

    /// Its name, which can be empty.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// The time from zero to the last key of any channel.
    #[inline]
    #[must_use]
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// `time` wrapped into the duration, for looping in either direction. One that is not finite gives NaN.
    #[inline]
    #[must_use]
    pub fn looped(&self, time: f64) -> f64 {
        // The key search waits for this, so it first tries a way with no division and no conversion.
        const ROUNDER: f64 = 1.5 / f64::EPSILON;
        let Self { duration, loops_a_second, .. } = *self;
        let offset = time - (time * loops_a_second - 0.5 + ROUNDER - ROUNDER) * duration;
        if 0.0 <= offset && offset < duration { offset } else { looped(time, [0.0, duration]) }
    }

    /// Writes the whole pose at `time`, which is the rest pose wherever there is no channel. Before its
    /// first key and after its last, a channel holds still. A NaN time gives NaN wherever a channel moves.
    ///
    /// # Panics
    ///
    /// If `pose` has another size than the skeleton.
    #[track_caller]
    pub fn sample(&self, time: f64, pose: &mut Pose) {
        let tracks = &self.contents.tracks;
        tracks.base.check_fits("the pose", pose);
        Native.run(Sample { tracks, time, pose });
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.contents.tracks.base.size()
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Animation");
        fields
            .field("name", &self.name())
            .field("duration", &self.duration())
            .finish_non_exhaustive()
    }
}
