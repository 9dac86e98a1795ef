//! The character that the crowd is made of.

use anyhow::{Context, Result, ensure};
use slerp_anim::{Animation, Skeleton, Skin, gltf};
use slerp_oracle::character::{Character, joints_of};

pub struct Scene {
    pub skeleton: Skeleton,
    pub skin: Skin,
    pub clips: [Animation; 2],
    /// The same two clips as channels, for glam and for the exact answers.
    pub source: Character,
}

impl Scene {
    /// The first skin, and the clips with these `names`, or else two that suit a crowd.
    pub fn new(contents: gltf::Contents, names: &[String]) -> Result<Self> {
        let asset = contents.clone().build()?;
        let (skeleton, animations) = (asset.skeleton().clone(), asset.animations());
        let last = animations.len().checked_sub(1).context("it has no animations")?;
        ensure!(!skeleton.is_empty(), "it has no nodes");
        let place =
            |wanted: &dyn Fn(&str) -> bool| animations.iter().position(|clip| wanted(clip.name()));
        let mut chosen = [("walk", 0), ("run", last)].map(|(gait, otherwise)| {
            place(&|name| name.to_lowercase().starts_with(gait)).unwrap_or(otherwise)
        });
        for (chosen, name) in chosen.iter_mut().zip(names) {
            asset.animation(name)?;
            *chosen = place(&|known| known == name).unwrap_or(*chosen);
        }
        // Without a skin, each joint's own matrix is what is drawn with.
        let skin = match asset.skins().iter().find(|skin| !skin.is_empty()) {
            Some(skin) => skin.clone(),
            None => Skin::new(
                &skeleton,
                &Vec::from_iter(0..skeleton.len()),
                &vec![glam::Mat4::IDENTITY.to_cols_array(); skeleton.len()],
            )?,
        };
        let source = Character {
            joints: joints_of(&skeleton),
            clips: chosen.map(|clip| contents.animations[clip].clone()).into(),
        };
        Ok(Self { clips: chosen.map(|clip| animations[clip].clone()), skeleton, skin, source })
    }
}
