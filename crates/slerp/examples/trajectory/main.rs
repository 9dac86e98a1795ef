//! Resamples a log of poses at a steady rate, and leaves its gaps empty.

mod log;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use slerp::{Interpolation, Rigid, Track};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// The most samples in one run, which then writes about 10 GB.
const MOST_SAMPLES: f64 = 1e8;

/// Resamples a log of `time tx ty tz qx qy qz qw` lines, with times in seconds. The poses go to
/// standard output in the same form, and a summary to standard error.
#[derive(Parser)]
struct Options {
    /// The log. It can have comments and a header, and spaces, tabs, commas or semicolons between fields.
    file: PathBuf,
    /// Samples a second, from the first pose's time on.
    #[arg(long, default_value_t = 100.0, value_parser = positive)]
    rate: f64,
    /// Leave out samples between poses more than this many seconds apart [default: ten times the median
    /// spacing]
    #[arg(long, value_parser = positive)]
    max_gap: Option<f64>,
    /// Follow a smooth curve, instead of straight lines and arcs.
    #[arg(long)]
    smooth: bool,
}

fn positive(text: &str) -> Result<f64> {
    text.parse().ok().filter(|&value| value > 0.0).context("it must be a number above zero")
}

fn main() -> ExitCode {
    let options = Options::parse();
    match run(&options) {
        // A reader such as `head` may stop early.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: cannot resample {}: {error:#}", options.file.display());
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(options: &Options) -> Result<()> {
    let bytes = std::fs::read(&options.file)?;
    let text = String::from_utf8_lossy(&bytes);
    eprintln!("{}", resample(&text, options, BufWriter::new(io::stdout().lock()))?);
    Ok(())
}

/// Writes the samples of the log `text` to `out`, and returns a summary.
fn resample(text: &str, options: &Options, out: impl Write) -> Result<String> {
    let interpolation = if options.smooth { Interpolation::Squad } else { Interpolation::Linear };
    let track = log::read(text, interpolation)?;
    let (times, rate) = (track.times(), options.rate);
    let max_gap = options.max_gap.unwrap_or_else(|| 10.0 * median_spacing(times));

    let (start, end) = (times[0], times[times.len() - 1]);
    // A last sample that only rounding puts beyond the end still counts.
    let rounding = 2.0 * f64::EPSILON * start.abs().max(end.abs());
    let count = ((end - start + rounding) * rate).floor() + 1.0;
    ensure!(
        count <= MOST_SAMPLES,
        "{} seconds at {rate} Hz is over {MOST_SAMPLES} samples; lower --rate, or give the times in seconds",
        end - start
    );
    // Nor may rounding push a sample from a pose into the gap beside it.
    let mut poses = times.iter().copied().peekable();
    let samples = (0..count as u32).map(|index| {
        let time = start + f64::from(index) / rate;
        while poses.next_if(|&pose| pose < time - rounding).is_some() {}
        poses.peek().copied().filter(|&pose| pose <= time + rounding).unwrap_or(time.min(end))
    });
    let written = write_samples(&track, samples, max_gap + rounding, out)?;
    Ok(format!(
        "{} poses over {:.3} s, resampled at {rate} Hz: {written} samples written, and {} fell into gaps of over {max_gap:.4} s",
        times.len(),
        end - start,
        count as usize - written,
    ))
}

fn median_spacing(times: &[f64]) -> f64 {
    let mut gaps: Vec<_> =
        times.array_windows().map(|[start, end]| end - start).filter(|&gap| gap > 0.0).collect();
    gaps.sort_unstable_by(f64::total_cmp);
    gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

/// Writes the pose at each of `times` that is not in a gap, and returns how many those were.
fn write_samples(
    track: &Track<Rigid<f64>>,
    times: impl Iterator<Item = f64>,
    max_gap: f64,
    mut out: impl Write,
) -> io::Result<usize> {
    let mut written = 0;
    writeln!(out, "# time tx ty tz qx qy qz qw")?;
    for time in times {
        if let Some(Rigid { translation: [x, y, z], rotation: [qx, qy, qz, qw] }) =
            track.sample_within(time, max_gap)
        {
            writeln!(out, "{time} {x} {y} {z} {qx} {qy} {qz} {qw}")?;
            written += 1;
        }
    }
    out.flush()?;
    Ok(written)
}
