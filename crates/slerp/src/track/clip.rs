//! A skeleton's tracks, sampled together.

use super::Track;
use super::curve::Curve;
use super::outside::{Coasts, looped};
use super::pose::{Group, Lone, SamplePose, SamplePoses, Tracks};
use super::timeline::Timeline;
use crate::Rotation;
use crate::native::Native;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use slerp_core::Backend;
use slerp_core::batch::check_length;

/// A skeleton's rotation tracks, with any mix of timelines and interpolations, sampled as a whole pose.
///
/// It is immutable and `Sync`, so many characters can share it, each with a [`Cursor`]. See the
/// [module](super) for the rules and the bounds.
///
/// ```
/// use slerp::track::{Clip, Interpolation, Track};
///
/// let (rest, bent) = ([0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8]);
/// let clip = Clip::new([
///     Track::new(&[0.0, 1.0, 2.0], &[rest, bent, rest], Interpolation::Linear)?,
///     Track::new(&[0.0], &[bent], Interpolation::Step)?,
/// ]);
/// assert_eq!((clip.len(), clip.is_empty()), (2, false));
/// assert_eq!((clip.start(), clip.end(), clip.duration()), (0.0, 2.0, 2.0));
///
/// let mut pose = [rest; 2];
/// clip.sample(clip.looped(5.0), &mut pose);
/// assert_eq!(pose, [bent, bent]);
/// # Ok::<(), slerp::track::TrackError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clip<Q: Rotation = [f32; 4]> {
    tracks: Tracks<Q::Scalar>,
    /// The joints whose tracks extrapolate.
    coasts: Vec<(usize, Coasts)>,
    len: usize,
    timelines: usize,
    start: f64,
    end: f64,
}

/// Remembers where a [`Clip`] was last sampled, so that playing it in either direction costs O(1)
/// a frame. It only affects speed: any cursor gives the right pose for any clip and any time.
///
/// One from [`Clip::cursor`] never allocates. `Cursor::default()`, or a cursor from a smaller clip,
/// may allocate once, the first time that it is used.
///
/// ```
/// use slerp::track::{Clip, Interpolation, Track};
///
/// let keys = [[0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8]];
/// let clip = Clip::new([Track::new(&[0.0, 1.0], &keys, Interpolation::Linear)?]);
/// let (mut cursor, mut pose) = (clip.cursor(), [[0.0; 4]]);
/// for frame in 0..=60 {
///     clip.sample_with(&mut cursor, f64::from(frame) / 60.0, &mut pose);
/// }
/// assert_eq!(pose[0], keys[1]);
/// # Ok::<(), slerp::track::TrackError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    keys: Vec<usize>,
}

impl<Q: Rotation> Clip<Q> {
    /// A clip whose poses have a rotation for each of `tracks`, in their order.
    pub fn new(tracks: impl IntoIterator<Item = Track<Q>>) -> Self {
        let mut tracks: Vec<_> = tracks.into_iter().enumerate().collect();
        for (_, track) in &mut tracks {
            track.refit(track.times().len());
            track.timeline.build_index();
            if track.times().len() == 1 {
                // Tracks that hold still all share one group, which does no arithmetic.
                track.rotations.curve = Curve::Step;
            }
        }
        let coasts =
            tracks.iter().filter_map(|(joint, track)| Some((*joint, track.coasts()?))).collect();
        let ranges = tracks.iter().map(|(_, track)| track.timeline.range());
        let [start, end] =
            ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let order = |a: &Track<Q>, b: &Track<Q>| {
            a.timeline.compare(&b.timeline).then(a.rotations.curve.cmp(&b.rotations.curve))
        };
        tracks.sort_by(|a, b| order(&a.1, &b.1));

        let (len, mut shared, mut lone) =
            (tracks.len(), Vec::<(Timeline, Vec<_>)>::new(), BTreeMap::<_, Vec<_>>::new());
        let mut tracks = tracks.into_iter().peekable();
        while let Some((joint, Track { timeline, rotations: rows, .. })) = tracks.next() {
            let shares = |other: &Timeline| other.compare(&timeline).is_eq();
            let continues = shared.last().is_some_and(|(last, _)| shares(last));
            if !continues && !tracks.peek().is_some_and(|(_, next)| shares(&next.timeline)) {
                lone.entry(rows.curve).or_default().push(Lone { timeline, rows, joint });
                continue;
            }
            let (curve, mut joints, mut rows) = (rows.curve, vec![joint], vec![rows]);
            while let Some((joint, track)) =
                tracks.next_if(|(_, next)| next.rotations.curve == curve && shares(&next.timeline))
            {
                joints.push(joint);
                rows.push(track.rotations);
            }
            let group = Group::new(rows, joints, timeline.times().len());
            match shared.last_mut() {
                Some((_, groups)) if continues => groups.push(group),
                _ => shared.push((timeline, vec![group])),
            }
        }
        let tracks = Tracks { shared, lone: lone.into_values().collect() };
        Self { timelines: tracks.timelines(), tracks, coasts, len, start, end }
    }

    /// How many rotations a pose has.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no tracks.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The time of the earliest key, or zero without tracks.
    #[must_use]
    pub fn start(&self) -> f64 {
        self.start
    }

    /// The time of the latest key, or zero without tracks.
    #[must_use]
    pub fn end(&self) -> f64 {
        self.end
    }

    /// The time from the earliest key to the latest.
    #[must_use]
    pub fn duration(&self) -> f64 {
        self.end - self.start
    }

    /// `time` wrapped into the range of the keys, for looping in either direction.
    ///
    /// A time that is not finite gives NaN.
    #[inline]
    #[must_use]
    pub fn looped(&self, time: f64) -> f64 {
        if self.start <= time && time < self.end {
            time
        } else {
            looped(time, [self.start, self.end])
        }
    }

    /// A cursor for [`Clip::sample_with`].
    #[must_use]
    pub fn cursor(&self) -> Cursor {
        Cursor { keys: vec![0; self.timelines] }
    }

    /// Writes the pose at `time`. Without a cursor this is O(1), or a binary search where keys come in
    /// dense clusters.
    ///
    /// # Panics
    ///
    /// If `pose` does not have [`Clip::len`] elements.
    #[inline]
    #[track_caller]
    pub fn sample(&self, time: f64, pose: &mut [Q]) {
        self.sample_near(&mut [], time, pose);
    }

    /// Writes the pose at `time`, searching from where `cursor` was.
    ///
    /// # Panics
    ///
    /// If `pose` does not have [`Clip::len`] elements.
    #[inline]
    #[track_caller]
    pub fn sample_with(&self, cursor: &mut Cursor, time: f64, pose: &mut [Q]) {
        if cursor.keys.len() < self.timelines {
            *cursor = self.cursor();
        }
        self.sample_near(&mut cursor.keys, time, pose);
    }

    /// Writes the pose at each of `times`, one after another: a resampled animation, or a crowd.
    ///
    /// # Panics
    ///
    /// If `poses` does not have [`Clip::len`] elements for each time.
    ///
    /// ```
    /// use slerp::track::{Clip, Interpolation, Track};
    ///
    /// let keys = [[0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8]];
    /// let clip = Clip::new(vec![Track::new(&[0.0, 1.0], &keys, Interpolation::Linear)?; 2]);
    /// let mut poses = [[0.0; 4]; 4];
    /// clip.sample_many(&[1.0, 0.0], &mut poses);
    /// assert_eq!(poses, [keys[1], keys[1], keys[0], keys[0]]);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    #[track_caller]
    pub fn sample_many(&self, times: &[f64], poses: &mut [Q]) {
        check_length("times × clip", times.len().saturating_mul(self.len), "poses", poses.len());
        if poses.is_empty() {
            return;
        }
        let (tracks, poses) = (&self.tracks, Q::as_xyzw_mut(poses));
        Native.run(SamplePoses { tracks, joints: self.len, times, poses });
        if !self.coasts.is_empty() {
            times
                .iter()
                .zip(poses.chunks_mut(self.len))
                .for_each(|(&time, pose)| self.coast(time, pose));
        }
    }

    #[inline(always)]
    #[track_caller]
    fn sample_near(&self, keys: &mut [usize], time: f64, pose: &mut [Q]) {
        check_length("clip", self.len, "pose", pose.len());
        let pose = Q::as_xyzw_mut(pose);
        Native.run(SamplePose { tracks: &self.tracks, keys, time, pose });
        if !self.coasts.is_empty() {
            self.coast(time, pose);
        }
    }

    #[inline(never)]
    fn coast(&self, time: f64, pose: &mut [[Q::Scalar; 4]]) {
        for (joint, coasts) in &self.coasts {
            coasts.apply(time, &mut pose[*joint]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Interpolation;

    #[test]
    fn a_default_cursor_remembers_its_place() {
        let track =
            |times: &[f64]| Track::new(times, &[[0.0, 0.0, 0.0, 1.0]; 4], Interpolation::Linear);
        let clip = Clip::new(
            [[0.0, 1.0, 2.0, 9.0], [0.0, 2.0, 8.0, 9.0]].map(|times| track(&times).unwrap()),
        );
        let mut cursor = Cursor::default();
        clip.sample_with(&mut cursor, 3.0, &mut [[0.0; 4]; 2]);
        assert_eq!(cursor.keys, [2, 1]);
    }
}
