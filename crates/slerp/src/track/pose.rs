//! Sampling a clip's groups of tracks into poses.

use super::many::SampleMany;
use super::rows::Rows;
use super::timeline::Timeline;
use alloc::vec::Vec;
use slerp_core::{Job, MAX_LANES, Quats, Real, Wide};

/// The tracks that share a timeline and a curve.
#[derive(Clone, Debug)]
pub(super) struct Group<T> {
    rows: Rows<T>,
    /// Each track's place in the pose, in rising order.
    joints: Vec<usize>,
    /// Whether those places have no gap.
    adjacent: bool,
}

/// One pose, searching from `keys` as far as there are any.
pub(super) struct SamplePose<'a, T> {
    pub(super) timelines: &'a [(Timeline, Vec<Group<T>>)],
    pub(super) keys: &'a mut [usize],
    pub(super) time: f64,
    pub(super) pose: &'a mut [[T; 4]],
}

impl<T: Real> Job for SamplePose<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { timelines, keys, time, pose } = self;
        for (index, (timeline, groups)) in timelines.iter().enumerate() {
            let mut key = keys.get(index).map_or_else(|| timeline.guess(time), |key| *key);
            let t = timeline.locate(time, &mut key);
            if let Some(remembered) = keys.get_mut(index) {
                *remembered = key;
            }
            for group in groups {
                group.sample::<V>(key, t, pose);
            }
        }
    }
}

/// How many times are done together, so that their poses stay in cache.
const TILE: usize = 64;

/// A pose for each of `times`.
pub(super) struct SamplePoses<'a, T> {
    pub(super) timelines: &'a [(Timeline, Vec<Group<T>>)],
    pub(super) joints: usize,
    pub(super) times: &'a [f64],
    pub(super) poses: &'a mut [[T; 4]],
}

impl<T: Real> Job for SamplePoses<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { timelines, joints, times, poses } = self;
        let mut samples = [[T::of(0.0); 4]; TILE];
        for (times, poses) in times.chunks(TILE).zip(poses.chunks_mut(joints.saturating_mul(TILE)))
        {
            for (timeline, groups) in timelines {
                if let [Group { rows, joints: lone, .. }] = &groups[..]
                    && let [joint] = lone[..]
                {
                    // A track on its own fills the lanes with times instead.
                    SampleMany { timeline, rows, times, out: &mut samples[..times.len()] }
                        .run::<V>();
                    for (pose, &sample) in poses.chunks_mut(joints).zip(&samples) {
                        pose[joint] = sample;
                    }
                    continue;
                }
                let mut key = 0;
                for (&time, pose) in times.iter().zip(poses.chunks_mut(joints)) {
                    let t = timeline.locate(time, &mut key);
                    for group in groups {
                        group.sample::<V>(key, t, pose);
                    }
                }
            }
        }
    }
}

impl<T: Real> Group<T> {
    /// Merges the rows of single tracks with `keys` keys each, which drive `joints`.
    pub(super) fn new(rows: Vec<Rows<T>>, joints: Vec<usize>, keys: usize) -> Self {
        let adjacent = joints[joints.len() - 1] - joints[0] < joints.len();
        Self { rows: Rows::merge(rows, keys), joints, adjacent }
    }

    #[inline(always)]
    fn sample<V: Wide<Real = T>>(&self, key: usize, t: f64, pose: &mut [[T; 4]]) {
        let joints = &self.joints[..];
        if let [joint] = *joints {
            pose[joint] = self.rows.sample_one(key, t);
        } else if self.adjacent {
            let pose = &mut pose[joints[0]..][..joints.len()];
            self.rows.sample_all::<V>(
                key,
                t,
                #[inline(always)]
                |first, block| block.store(&mut pose[first..]),
            );
        } else {
            self.rows.sample_all::<V>(
                key,
                t,
                #[inline(always)]
                |first, block| {
                    let mut quats = [[T::of(0.0); 4]; MAX_LANES];
                    block.store(&mut quats);
                    for (&joint, &quat) in joints[first..].iter().zip(&quats[..V::LANES]) {
                        pose[joint] = quat;
                    }
                },
            );
        }
    }
}
