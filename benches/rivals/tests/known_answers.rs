//! Each rival shows the error that its authors, or an earlier comparison, report.

use slerp_core::Backend;
use slerp_core::batch::{Batch, Fractions};
use slerp_oracle::metrics::{self, Metrics, Subject};
use slerp_rivals::{Article, Eberly, Fnlerp, InBatch, Nlerp, Onlerp, Rival, VanWaveren};

fn measure(subject: Subject<'_>) -> Metrics {
    metrics::measure(&[subject], metrics::grid(200), 0, |_| ())[0]
}

fn errors<R: Rival>() -> Metrics {
    measure(&|from, to, t, out| {
        slerp_scalar::Scalar.run(Batch::new(
            InBatch::<R>::default(),
            [from, to],
            Fractions::Each(t),
            out,
        ))
    })
}

#[track_caller]
fn assert_near(got: f64, want: f64, relative: f64) {
    assert!((got / want - 1.0).abs() < relative, "{got:e} is not {want:e}");
}

#[test]
fn the_article_has_its_published_squared_error() {
    assert_near(errors::<Article>().squared_distance.value, 3.6e-8, 0.02);
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let kernel = measure(&|from, to, t, out| {
            (0..out.len()).for_each(|index| {
                out[index] = slerp_rivals::article::on_arrays(from[index], to[index], t[index])
            });
        });
        assert_near(kernel.squared_distance.value, 3.6e-8, 0.02);
    }
}

#[test]
fn the_others_have_their_published_angles() {
    assert_near(errors::<Nlerp>().angle.value, 8.149, 2e-4);
    assert_near(errors::<Fnlerp>().angle.value, 0.48, 0.02);
    assert_near(errors::<Onlerp>().angle.value, 0.044, 0.02);
    assert_near(errors::<Eberly<true>>().angle.value, 9.5e-4, 0.03);
    assert_near(errors::<Eberly<false>>().norm.value, 2.0 * 2.9e-5, 0.03);
    // One Newton step from the integer guess leaves the reciprocal root up to 0.175% low.
    assert!((2e-3..7e-3).contains(&errors::<VanWaveren>().norm.value));
}
