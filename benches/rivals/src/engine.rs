//! Sampling as an engine does it: a key search and one interpolation for each track.

use glam::Quat;
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::narrow;

/// One track, with normalised keys.
#[derive(Clone, Debug)]
pub struct EngineTrack {
    times: Vec<f64>,
    keys: Vec<Quat>,
    /// In and out, for a cubic spline.
    tangents: Vec<[Quat; 2]>,
    step: bool,
}

impl EngineTrack {
    /// The track that `sampler` describes.
    pub fn new(Sampler { times, values, step }: &Sampler) -> Self {
        let (quat, stride) = (|value| Quat::from_array(narrow(value)), values.len() / times.len());
        let keys = values.chunks(stride).map(|key| quat(exact::unit(key[stride / 2]))).collect();
        let tangents = values
            .chunks(stride)
            .filter(|_| stride == 3)
            .map(|key| [key[0], key[2]].map(quat))
            .collect();
        Self { times: times.clone(), keys, tangents, step: *step }
    }

    /// The rotation at `time`, with `slerp` between linear keys. The search tries `key` and the next
    /// before it bisects.
    #[inline(always)]
    pub fn sample(
        &self,
        time: f64,
        key: &mut usize,
        slerp: impl Fn(Quat, Quat, f32) -> Quat,
    ) -> Quat {
        let times = &self.times[..];
        let spans =
            |key: usize| key + 1 < times.len() && times[key] <= time && time < times[key + 1];
        if !spans(*key) {
            *key += 1;
            if !spans(*key) {
                *key = times.partition_point(|&key_time| key_time <= time).saturating_sub(1);
                if !spans(*key) {
                    return self.keys[*key];
                }
            }
        }
        let (key, duration) = (*key, times[*key + 1] - times[*key]);
        let (from, to, t) =
            (self.keys[key], self.keys[key + 1], ((time - times[key]) / duration) as f32);
        if self.step {
            from
        } else if self.tangents.is_empty() {
            slerp(from, to, t)
        } else {
            let (rest, bulge) = (1.0 - t, duration as f32 * t * (1.0 - t));
            let keys = from * (rest * rest * (1.0 + 2.0 * t)) + to * (t * t * (1.0 + 2.0 * rest));
            (keys + (self.tangents[key][1] * rest - self.tangents[key + 1][0] * t) * bulge)
                .normalize()
        }
    }
}
