//! The Rust half of `cargo xtask test-gltf`.

use anyhow::Result;
use clap::Parser;
use serde_json::{Value, json};
use slerp_oracle::random::Random;
use slerp_oracle::{creatures, files};
use std::path::{Path, PathBuf};

#[derive(Parser)]
enum Command {
    /// Print every clip's matrices and morph weights at some times, as JSON.
    Print { file: PathBuf },
    /// Write a character with a bit of everything.
    Generate { file: PathBuf },
    /// Print the folder of real files.
    Data,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Print { file } => println!("{}", poses(&file)?),
        Command::Generate { file } => {
            std::fs::write(file, creatures::jumble(&mut Random::new(8), 45).to_glb())?
        }
        Command::Data => println!("{}", files::path("").display()),
    }
    Ok(())
}

fn poses(file: &Path) -> Result<Value> {
    let asset = slerp_anim::gltf::load(file)?;
    let (skeleton, mut poses) = (asset.skeleton(), Vec::new());
    let (mut pose, mut model) = (skeleton.rest_pose(), vec![[0.0; 16]; skeleton.len()]);
    for (clip, animation) in asset.animations().iter().enumerate() {
        for time in [0.0, 0.173, 0.481, 0.829, 1.0].map(|share| share * animation.duration()) {
            animation.sample(time, &mut pose);
            skeleton.model_matrices(&pose, &mut model);
            let palette = |skin: &slerp_anim::Skin| {
                let mut palette = vec![[0.0; 16]; skin.len()];
                skin.matrices(&model, &mut palette);
                palette
            };
            let palettes = Vec::from_iter(asset.skins().iter().map(palette));
            let weights = Vec::from_iter((0..pose.len()).map(|joint| pose.morph_weights(joint)));
            poses.push(json!({"clip": clip, "duration": animation.duration(), "time": time, "model": model, "palettes": palettes, "weights": weights}));
        }
    }
    Ok(poses.into())
}
