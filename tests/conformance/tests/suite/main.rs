//! The conformance suite. Tests of slerp, nlerp and SQUAD run on every route that the CPU has; the
//! rest go through the facade, and reach each back end as the targets of `test-all-targets` do.

#[macro_use]
mod support;

mod accuracy;
mod bad_input;
mod batches;
mod blending;
mod cases;
mod characters;
mod following;
#[cfg(unix)]
mod guard_pages;
mod lengths;
mod means;
mod memory;
mod motion;
mod pairs;
mod players;
mod positions;
mod splines;
mod stepping;
mod streams;
mod tracks;
mod vectors;

tests! {
    /// `cargo xtask test-all-targets` reads this line, to see that each target ran what it should.
    fn the_chosen_back_end_is_among_those_tested() {
        let chosen = format!("{} batch", slerp::backend());
        assert!(slerp_conformance::routes::<f32>().iter().any(|route| route.name == chosen));
        report!("back end: {}", slerp::backend());
    }

    #[cfg(target_arch = "x86_64")]
    fn a_back_end_that_this_cpu_lacks_is_reported() {
        use std::io::Write;
        let routes = slerp_conformance::routes::<f32>();
        for name in ["avx2", "avx512"] {
            let tested = routes.iter().any(|route| route.name.starts_with(name));
            assert_eq!(tested, [name, "avx512"].contains(&slerp::backend()));
            if !tested {
                // Unlike `eprintln!`, this is not captured by the test harness.
                writeln!(std::io::stderr(), "{name}: NOT RUN, as this CPU lacks it").unwrap();
            }
        }
    }
}
