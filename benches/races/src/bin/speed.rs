//! Prints each race's times, and its ratios beside their targets.

use clap::Parser;
use slerp_benches::races;
use std::time::Duration;

/// Times every function beside its peers, by turns, in nanoseconds a result.
#[derive(Parser)]
#[command(name = "cargo xtask speed", bin_name = "cargo xtask speed")]
struct Options {
    /// Run only races whose name contains this.
    #[arg(default_value = "")]
    filter: String,
    /// Run every size and kind of input, instead of the headline races.
    #[arg(long)]
    sweep: bool,
    /// Milliseconds for each race.
    #[arg(long, default_value_t = 1000)]
    time: u64,
}

fn main() {
    let options = Options::parse();
    println!("back end: {}", slerp::backend());
    let entries = if options.sweep { races::sweep() } else { races::headline() };
    for (name, set_up) in entries.iter().filter(|(name, _)| name.contains(&options.filter)) {
        let mut race = set_up();
        let times: Vec<_> =
            race.names().into_iter().zip(race.time(Duration::from_millis(options.time))).collect();
        let peers =
            times.iter().filter(|(name, _)| !name.starts_with("slerp") && !name.starts_with('('));
        let best_peer = peers.map(|&(_, time)| time).fold(f64::MAX, f64::min);
        let cell = |&(name, time): &(&str, f64)| {
            let ratio = if name.starts_with("slerp") {
                format!(" ({:.1}x)", best_peer / time)
            } else {
                String::new()
            };
            format!("{name} {time:.2}{ratio}")
        };
        println!("{name}: {}", times.iter().map(cell).collect::<Vec<_>>().join(", "));
        let time = |wanted| times.iter().find(|(name, _)| *name == wanted).map(|&(_, time)| time);
        for target in race.targets().iter().filter(|_| !options.sweep) {
            if let (Some(ours), Some(peer)) = (time(target.ours), time(target.peer)) {
                let verdict = if peer / ours >= target.ratio { "met" } else { "MISSED" };
                println!(
                    "    {} is {:.2}x {}; target {}x {verdict}",
                    target.ours,
                    peer / ours,
                    target.peer,
                    target.ratio
                );
            }
        }
    }
}
