//! Times loading a file beside `gltf::import`, weighs its clips, and writes generated characters.

use anyhow::Result;
use clap::Parser;
use slerp_anim::{Animation, gltf::Contents};
use slerp_oracle::allocations::{self, Counting};
use slerp_oracle::character::bytes_of_floats;
use slerp_oracle::creatures::crawler;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Parser)]
enum Command {
    /// Time loading a glTF file, and compare each clip's memory with its floats.
    Load { file: PathBuf },
    /// Write a generated character as a GLB file, for the `crowd` example or another library.
    Write {
        file: PathBuf,
        #[arg(long, default_value_t = 35)]
        joints: usize,
        /// Give each track key times of its own.
        #[arg(long)]
        own_times: bool,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Write { file, joints, own_times } => {
            Ok(std::fs::write(file, crawler(joints, own_times).to_glb())?)
        }
        Command::Load { file } => {
            weigh(&file)?;
            race(&file)
        }
    }
}

fn weigh(file: &Path) -> Result<()> {
    let contents = Contents::load(file)?;
    for (name, channels) in &contents.animations {
        let floats = bytes_of_floats(channels);
        let (animation, held) =
            allocations::held(|| Animation::new(&contents.skeleton, name, channels));
        animation?;
        println!(
            "{name}: {held} bytes, {:.2} times its {floats} bytes of floats",
            held as f64 / floats as f64
        );
    }
    Ok(())
}

fn race(file: &Path) -> Result<()> {
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..30 {
        let started = Instant::now();
        black_box(slerp_anim::gltf::load(file)?);
        ours = ours.min(started.elapsed().as_secs_f64() * 1e3);
        let started = Instant::now();
        black_box(gltf::import(file)?);
        theirs = theirs.min(started.elapsed().as_secs_f64() * 1e3);
    }
    println!(
        "Loading takes {ours:.2} ms, and `gltf::import` {theirs:.2} ms: {:.2}x",
        theirs / ours
    );
    Ok(())
}
