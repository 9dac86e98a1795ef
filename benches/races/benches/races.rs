//! The headline races under Criterion. Each contender's answers are checked before it is timed.

use criterion::{Criterion, Throughput};
use std::time::Duration;

fn main() {
    let quick = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = quick.sample_size(20).configure_from_args();
    for (name, set_up) in slerp_benches::races::headline() {
        let (mut race, mut group) = (set_up(), criterion.benchmark_group(name));
        group.throughput(Throughput::Elements(race.count() as u64));
        for (contender, entrant) in race.entrants().into_iter().enumerate() {
            race.verify(contender);
            group.bench_function(entrant.name, |bencher| bencher.iter(|| race.run(contender)));
        }
        group.finish();
    }
    criterion.final_summary();
}
