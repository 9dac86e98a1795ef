//! SQUAD.

use crate::inputs::{Inputs, Kind};
use crate::race::{Race, Runnable, ours, peer};
use bytemuck::{Pod, cast_slice};
use glam::Quat;
use slerp_oracle::{exact, widen};

fn points<Q: Pod>(inputs: &Inputs<f32>) -> [&[Q]; 4] {
    let [a, b, q] = &inputs.squad;
    [&inputs.from, a, b, q].map(|points| cast_slice(points))
}

#[inline(always)]
fn one_by_one<Q: Pod>(
    inputs: &Inputs<f32>,
    out: &mut [[f32; 4]],
    squad: impl Fn(Q, Q, Q, Q, f32) -> Q,
) {
    let [p, a, b, q] = points(inputs);
    inputs.in_runs(
        out,
        #[inline(always)]
        |run, out| {
            for (index, out) in run.zip(out) {
                *out = squad(p[index], a[index], b[index], q[index], inputs.t[index]);
            }
        },
    );
}

pub fn squad(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let inputs = Inputs::<f32>::new(kind, size);
    let count = inputs.t.len();
    let answer = |inputs: &Inputs<f32>, index: usize, _: &[[f32; 4]]| {
        exact::squad(
            points::<[f32; 4]>(inputs).map(|points| widen(points[index])),
            inputs.t[index].into(),
        )
    };
    Race::new(inputs, count, answer)
        .with(peer("glam").within(1.0), |inputs, out| {
            one_by_one(
                inputs,
                out,
                #[inline(always)]
                |p: Quat, a, b, q, t| {
                    p.slerp_long(q, t).slerp_long(a.slerp_long(b, t), 2.0 * t * (1.0 - t))
                },
            );
        })
        .with(ours("slerp"), |inputs, out| one_by_one::<[f32; 4]>(inputs, out, slerp::squad))
        .with(ours("slerp batch"), |inputs, out| {
            let [p, a, b, q] = points::<[f32; 4]>(inputs);
            inputs.in_runs(out, |run, out| {
                slerp::batch::squad(
                    &p[run.clone()],
                    &a[run.clone()],
                    &b[run.clone()],
                    &q[run.clone()],
                    &inputs.t[run],
                    out,
                );
            });
        })
        .target("slerp", super::aim(kind, Some(3.0), 2.0))
        .target("slerp batch", (kind == Kind::Random).then_some(10.0))
        .boxed()
}
