//! Plays a crowd, from keys to skinning matrices, beside a plain glam runtime and against `f64`.

mod frames;
mod plain;
mod scene;
mod strip;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use frames::{Buffers, Frame, STAGES, WEIGHT};
use scene::Scene;
use slerp_anim::gltf::Contents;
use slerp_oracle::{character, creatures, widen};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// The most joints in a whole crowd, whose matrices then take 640 MB.
const MOST_JOINTS: usize = 10_000_000;
/// The most joints in one character. The exact answers take quadratic time on a long chain.
const MOST_IN_ONE: usize = 5000;

/// Plays a crowd that mixes two clips, and prints each stage's time and the worst error.
#[derive(Parser)]
struct Options {
    /// A .gltf or .glb file. Without one, a generated character is used.
    file: Option<PathBuf>,
    /// The two clips to mix [default: a walk and a run, or the first and the last]
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"])]
    clips: Vec<String>,
    /// How many characters there are.
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Draw both clips' poses into this SVG file.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn main() -> ExitCode {
    if let Err(error) = run(&Options::parse()) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(Options { file, clips, count, svg }: &Options) -> Result<()> {
    let contents = match file {
        Some(path) => Contents::load(path)?,
        None => Contents::from_slice_with(&creatures::crawler(35, false).to_glb(), |_, _| {
            Ok(Vec::new())
        })?,
    };
    let (scene, count) =
        (Scene::new(contents, clips).context("cannot play the file")?, *count as usize);
    let (joints, [first, second]) = (scene.skin.len(), &scene.clips);
    let largest = joints
        .max(scene.skeleton.len())
        .max(scene.source.clips.iter().map(|clip| clip.1.len() / 4).sum());
    ensure!(
        largest <= MOST_IN_ONE,
        "the character has over {MOST_IN_ONE} joints, the most that this example plays"
    );
    ensure!(
        count.saturating_mul(largest) <= MOST_JOINTS,
        "the crowd has over {MOST_JOINTS} joints; lower --count"
    );
    if let Some(path) = svg {
        std::fs::write(path, strip::draw(&scene))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!(
        "A crowd of {count}, each with {joints} joints in its skin, mixing {:?} and {:?} on {}\n",
        first.name(),
        second.name(),
        slerp_anim::backend()
    );

    let mut buffers = Buffers::new(&scene, count);
    let mut ways = [
        frames::by_hand(&scene),
        frames::with_glam(&scene, count),
        frames::through_players(&scene, count),
    ];
    let row = |name: &str, ours: f64, theirs: f64| {
        println!("{name:24}{ours:11.2}{theirs:9.2}{:8.1}x", theirs / ours)
    };
    println!("{:24}{:>11}{:>9}{:>9}", "ns a joint, up to", "slerp-anim", "glam", "ratio");
    for (stage, name) in STAGES.iter().enumerate() {
        let contenders = if stage + 1 == STAGES.len() { 3 } else { 2 };
        let times = race(&mut ways[..contenders], stage, &mut buffers);
        row(name, times[0], times[1]);
        if let [ours, theirs, players] = times[..] {
            row("The same with Players", players, theirs);
            let [ours, theirs] =
                [ours, theirs].map(|each| each * buffers.palettes.len() as f64 / 1e6);
            println!("\nA frame takes {ours:.3} ms, and {theirs:.3} ms with glam.");
        }
    }
    let [ours, theirs] = [0, 1].map(|way| worst_error(&scene, &mut ways[way], &mut buffers));
    println!(
        "The worst error in a matrix, relative to its size, is {ours:.1e}, and {theirs:.1e} with glam."
    );
    Ok(())
}

/// Each contender's nanoseconds for one joint. Taking turns and keeping the best is fair on a busy machine.
fn race(contenders: &mut [Frame<'_>], stage: usize, buffers: &mut Buffers) -> Vec<f64> {
    let (mut best, frames) =
        (vec![f64::MAX; contenders.len()], (100_000 / buffers.palettes.len()).max(1));
    let (started, mut first) = (Instant::now(), 0);
    while started.elapsed() < Duration::from_millis(500) {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let started = Instant::now();
            (first..first + frames).for_each(|frame| contender(frame, stage, buffers));
            *best = best.min(
                started.elapsed().as_secs_f64() * 1e9 / (frames * buffers.palettes.len()) as f64,
            );
        }
        first += frames;
    }
    best
}

/// How far the first few hundred characters' skinning matrices are from exact.
fn worst_error(
    Scene { skin, clips, source, .. }: &Scene,
    contender: &mut Frame<'_>,
    buffers: &mut Buffers,
) -> f64 {
    contender(1, STAGES.len() - 1, buffers);
    let error = |(character, palette): (usize, &[[f32; 16]])| {
        let [first, second] =
            [0, 1].map(|clip| source.sample(clip, clips[clip].looped(frames::time(1, character))));
        let model = source.model_matrices(&character::crossfade(&first, &second, WEIGHT.into()));
        let exact = skin
            .joints()
            .iter()
            .zip(skin.inverse_binds())
            .map(|(&joint, bind)| character::multiply(model[joint], widen(bind)));
        character::error(palette, &Vec::from_iter(exact))
    };
    let checked = (10_000 / source.joints.len()).max(1);
    buffers
        .palettes
        .chunks(skin.len())
        .take(checked)
        .enumerate()
        .map(error)
        .max_by(f64::total_cmp)
        .unwrap_or(0.0)
}
