//! A character's poses and matrices in `f64`, one joint at a time, as glTF 2.0 defines them.

use crate::{Quat, exact, widen};
use slerp_anim::{Animation, Channel, Interpolation, Joint, Property, Skeleton};
use std::array::from_fn;
use std::collections::BTreeMap;

/// A column-major matrix.
pub type Matrix = [f64; 16];

/// A joint's transform and morph weights.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "as in glTF")]
pub struct Local {
    pub translation: [f64; 3],
    pub rotation: Quat,
    pub scale: [f64; 3],
    pub weights: Vec<f64>,
}

/// A skeleton's joints, and the name and the channels of each of its clips.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "as above")]
pub struct Character {
    pub joints: Vec<Joint>,
    pub clips: Vec<(String, Vec<Channel>)>,
}

/// The joints that `skeleton` was built from.
pub fn joints_of(skeleton: &Skeleton) -> Vec<Joint> {
    let rest = skeleton.rest_pose();
    let joint = |joint| Joint {
        name: skeleton.name(joint).into(),
        parent: skeleton.parent(joint),
        rest: rest.local(joint),
        morph_weights: rest.morph_weights(joint).into(),
    };
    (0..skeleton.len()).map(joint).collect()
}

/// The bytes of `channels`' times and values. An array that they share counts once.
pub fn bytes_of_floats(channels: &[Channel]) -> usize {
    let arrays = channels.iter().flat_map(|channel| [&channel.times, &channel.values]);
    let sizes: BTreeMap<_, _> =
        arrays.map(|array| (array.as_ptr(), size_of_val(&array[..]))).collect();
    sizes.values().sum()
}

/// An animation's memory over that of its channels' floats, under the counting allocator.
pub fn growth(skeleton: &Skeleton, channels: &[Channel]) -> f64 {
    let build = || Animation::new(skeleton, "", channels).expect("valid channels");
    crate::allocations::held(build).1 as f64 / bytes_of_floats(channels) as f64
}

/// The `N` numbers from `first` on of a channel that has `width` in a key.
fn value<const N: usize>(channel: &Channel, first: usize, width: usize, time: f64) -> [f64; N] {
    let is_step = channel.interpolation == Interpolation::Step;
    let is_spline = channel.interpolation == Interpolation::CubicSpline;
    let time = if is_step { f64::from(time as f32) } else { time };
    let element =
        |index: usize| from_fn(|axis| channel.values[index * width + first + axis].into());
    let key = |key: usize| element(if is_spline { 3 * key + 1 } else { key });
    let time_of = |key: usize| f64::from(channel.times[key]);
    let time = time.max(time_of(0));
    let k = (0..channel.times.len()).rfind(|&key| time_of(key) <= time).unwrap_or(0);
    if is_step || k + 1 == channel.times.len() {
        return key(k);
    }
    let duration = time_of(k + 1) - time_of(k);
    let t = (time - time_of(k)) / duration;
    if is_spline {
        exact::hermite([1, 2, 3, 4].map(|offset| element(3 * k + offset)), duration, t)
    } else if channel.property == Property::Rotation {
        let [from, to] = [key(k), key(k + 1)].map(|key: [f64; N]| from_fn(|axis| key[axis]));
        let rotation = exact::slerp(from, to, t);
        from_fn(|axis| rotation[axis])
    } else {
        exact::mix(key(k), 1.0 - t, key(k + 1), t)
    }
}

impl Character {
    /// The library's skeleton and first two clips, to be checked against this.
    pub fn build(&self) -> (Skeleton, [Animation; 2]) {
        let skeleton = Skeleton::new(&self.joints).expect("a valid skeleton");
        let clip = |(name, channels): &(String, Vec<Channel>)| {
            Animation::new(&skeleton, name, channels).expect("a valid clip")
        };
        let clips = [0, 1].map(|index| clip(&self.clips[index]));
        (skeleton, clips)
    }

    /// Every joint at rest.
    pub fn rest(&self) -> Vec<Local> {
        let local = |Joint { rest, morph_weights, .. }: &Joint| Local {
            translation: widen(rest.translation),
            rotation: exact::unit(widen(rest.rotation)),
            scale: widen(rest.scale),
            weights: morph_weights.iter().map(|&weight| weight.into()).collect(),
        };
        self.joints.iter().map(local).collect()
    }

    /// The pose of clip number `clip` at `time`.
    pub fn sample(&self, clip: usize, time: f64) -> Vec<Local> {
        let mut pose = self.rest();
        for channel in &self.clips[clip].1 {
            let local = &mut pose[channel.joint];
            let targets = local.weights.len();
            match channel.property {
                Property::Translation => local.translation = value(channel, 0, 3, time),
                Property::Rotation => local.rotation = exact::unit(value(channel, 0, 4, time)),
                Property::Scale => local.scale = value(channel, 0, 3, time),
                Property::MorphWeight(target) => {
                    [local.weights[target]] = value(channel, 0, 1, time)
                }
                Property::MorphWeights => {
                    local.weights = (0..targets)
                        .map(|target| value::<1>(channel, target, targets, time)[0])
                        .collect();
                }
            }
        }
        pose
    }

    /// Each joint's matrix in model space.
    pub fn model_matrices(&self, pose: &[Local]) -> Vec<Matrix> {
        let locals: Vec<_> = pose.iter().map(Local::matrix).collect();
        let model = |joint: usize| {
            let ancestors = std::iter::successors(self.joints[joint].parent, |&joint| {
                self.joints[joint].parent
            });
            ancestors.fold(locals[joint], |matrix, ancestor| multiply(locals[ancestor], matrix))
        };
        (0..pose.len()).map(model).collect()
    }
}

impl Local {
    /// `t` of the way to `other`.
    pub fn towards(&self, other: &Self, t: f64) -> Self {
        Self {
            translation: exact::mix(self.translation, 1.0 - t, other.translation, t),
            rotation: exact::slerp(self.rotation, other.rotation, t),
            scale: exact::mix(self.scale, 1.0 - t, other.scale, t),
            weights: self
                .weights
                .iter()
                .zip(&other.weights)
                .map(|(a, b)| a * (1.0 - t) + b * t)
                .collect(),
        }
    }

    /// Its matrix, from turning each scaled axis with quaternion products.
    pub fn matrix(&self) -> Matrix {
        let column = |axis: usize| {
            let scaled = from_fn(|index| if index == axis { self.scale[axis] } else { 0.0 });
            let [x, y, z, _] = exact::product(
                exact::product(self.rotation, scaled),
                exact::conjugate(self.rotation),
            );
            [x, y, z, 0.0]
        };
        let [x, y, z] = self.translation;
        let columns = [column(0), column(1), column(2), [x, y, z, 1.0]];
        from_fn(|place| columns[place / 4][place % 4])
    }
}

/// Each joint of `from`, `t` of the way to `to`.
pub fn crossfade(from: &[Local], to: &[Local], t: f64) -> Vec<Local> {
    from.iter().zip(to).map(|(from, to)| from.towards(to, t)).collect()
}

/// The matrix product.
pub fn multiply(left: Matrix, right: Matrix) -> Matrix {
    from_fn(|place| (0..4).map(|k| left[4 * k + place % 4] * right[place / 4 * 4 + k]).sum())
}

/// The largest difference between any two entries, or NaN: for the axes relative to the longest axis, and
/// for the positions relative to the farthest from the origin.
pub fn error(got: &[[f32; 16]], want: &[Matrix]) -> f64 {
    assert_eq!(got.len(), want.len());
    let worst = |places: std::ops::Range<usize>| {
        let pairs = || {
            got.iter()
                .zip(want)
                .flat_map(|(got, want)| places.clone().map(|place| (got[place], want[place])))
        };
        let size = pairs().map(|(_, want)| want.abs()).fold(1.0, f64::max);
        pairs().map(|(got, want)| ((f64::from(got) - want) / size).abs()).max_by(f64::total_cmp)
    };
    [worst(0..12), worst(12..16)].into_iter().flatten().max_by(f64::total_cmp).unwrap_or(0.0)
}
