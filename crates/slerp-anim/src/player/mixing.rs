//! From a player's layers to its pose.

use super::{Blend, Player, Playing};
use crate::mix::{Shares, add, mix};
use crate::{Mask, Pose};
use alloc::vec::Vec;

/// Weights that sum to this count as 1, as those of a crossfade do but for rounding.
const WHOLE: f32 = 1.0 - 1e-6;

/// Each joint's sum of weights so far, and room for its share of the next layer.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    /// The sum, until a layer has a mask.
    same: Option<f32>,
    each: Vec<f32>,
    shares: Vec<f32>,
}

impl Totals {
    /// Makes room for masks like this one, so that sampling need not.
    pub(super) fn make_room_for(&mut self, mask: &Mask) {
        self.each.resize(mask.values.len(), 0.0);
        self.shares.resize(mask.values.len(), 0.0);
    }

    /// Adds a layer, and returns its share of the new sums.
    #[inline]
    fn add(&mut self, weight: f32, mask: Option<&Mask>) -> Shares<'_> {
        if let (Some(total), None) = (&mut self.same, mask) {
            *total += weight;
            return Shares::Same(weight / *total);
        }
        if let Some(total) = self.same.take() {
            self.each.fill(total);
        }
        self.masked(mask, |value| weight * value);
        for (share, total) in self.shares.iter_mut().zip(&mut self.each) {
            *total += *share;
            *share = if *total > 0.0 { *share / *total } else { 0.0 };
        }
        Shares::Each(&self.shares)
    }

    /// What the sums leave for the rest pose.
    #[inline]
    fn remainder(&mut self) -> Shares<'_> {
        let left = |total: f32| if total < WHOLE { 1.0 - total } else { 0.0 };
        if let Some(total) = self.same {
            return Shares::Same(left(total));
        }
        self.shares.iter_mut().zip(&self.each).for_each(|(share, &total)| *share = left(total));
        if self.shares.iter().all(|&share| share == 0.0) {
            Shares::Same(0.0)
        } else {
            Shares::Each(&self.shares)
        }
    }

    /// The `share` of each of `mask`'s values.
    fn masked(&mut self, mask: Option<&Mask>, share: impl Fn(f32) -> f32) -> Shares<'_> {
        let Some(mask) = mask else {
            self.shares.fill(share(1.0));
            return Shares::Same(share(1.0));
        };
        self.shares.iter_mut().zip(&*mask.values).for_each(|(place, &value)| *place = share(value));
        Shares::Each(&self.shares)
    }
}

impl Player {
    /// Writes the character's pose. `scratch` is any other pose of the skeleton, which is overwritten;
    /// a whole crowd can share one.
    ///
    /// # Panics
    ///
    /// If a pose has another size than the skeleton.
    #[track_caller]
    pub fn sample(&mut self, pose: &mut Pose, scratch: &mut Pose) {
        let Self { layers, rest, rest_sides, totals, .. } = self;
        rest.check_fits("the pose", pose);
        rest.check_fits("the scratch pose", scratch);
        totals.same = Some(0.0);
        let mut is_first = true;
        for Playing { layer, sides, .. } in layers.iter_mut() {
            if layer.weight() == 0.0 {
                sides.forget();
            } else if let Blend::Mix = layer.blend {
                let shares = totals.add(layer.weight(), layer.mask.as_ref());
                if is_first {
                    layer.animation.sample(layer.time(), pose);
                    sides.forget();
                } else {
                    layer.animation.sample(layer.time(), scratch);
                    mix(pose, scratch, shares, Some(sides));
                }
                is_first = false;
            }
        }
        mix(pose, rest, totals.remainder(), Some(rest_sides));

        let mut left = &mut layers[..];
        while let Some(Playing { layer, sides, .. }) = left.split_off_first_mut() {
            let (weight, mask) = (layer.weight(), layer.mask.as_ref());
            if weight == 0.0 || matches!(layer.blend, Blend::Mix) {
                continue;
            }
            layer.animation.sample(layer.time(), scratch);
            let shares = if let Blend::Additive(reference)
            | Blend::AdditiveInJointFrame(reference) = &layer.blend
            {
                add(
                    scratch,
                    reference,
                    pose,
                    matches!(layer.blend, Blend::AdditiveInJointFrame(_)),
                );
                totals.masked(mask, |value| weight * value)
            } else {
                // Its share of what the later ones like it will leave.
                let alike = left.iter().filter(|other| other.layer.competes_with(layer));
                let later = alike.map(|other| other.layer.weight()).sum::<f32>().min(1.0);
                let weight = weight.min(1.0 - later);
                totals.masked(mask, |value| (weight * value / (1.0 - later * value)).min(1.0))
            };
            mix(pose, scratch, shares, Some(sides));
        }
    }
}
