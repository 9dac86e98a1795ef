//! Prints a table of each race's comparisons, beside their targets.

use clap::Parser;
use slerp_benches::race::{Comparison, Role};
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
    println!("| Race | Ours | ns | Against | ns | Ratio | Target |\n|{}", " --- |".repeat(7));
    let entries = if options.sweep { races::sweep() } else { races::headline() };
    for (name, set_up) in entries.iter().filter(|(name, _)| name.contains(&options.filter)) {
        let mut race = set_up();
        let times = race.time(Duration::from_millis(options.time));
        let times: Vec<_> = race.entrants().into_iter().zip(times).collect();
        let peers = times.iter().filter(|(entrant, _)| entrant.role == Role::Peer);
        let fastest_peer = peers.min_by(|a, b| a.1.total_cmp(&b.1));
        let named = |name| times.iter().find(|(entrant, _)| entrant.name == name);
        for &Comparison { ours, other, target } in race.comparisons() {
            let (Some((_, our_time)), Some((other, time))) =
                (named(ours), other.map_or(fastest_peer, named))
            else {
                continue;
            };
            let ratio = time / our_time;
            let verdict = target.filter(|_| !options.sweep).map_or(String::new(), |target| {
                format!("{target}x {}", if ratio >= target { "met" } else { "MISSED" })
            });
            println!(
                "| {name} | {ours} | {our_time:.2} | {} | {time:.2} | {ratio:.2} | {verdict} |",
                other.name
            );
        }
    }
}
