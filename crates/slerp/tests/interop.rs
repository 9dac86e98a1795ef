//! Other crates' types give the same bits as arrays, and are not copied.

use slerp::batch::{self, Layer};
use slerp::track::Key;
use slerp::{Interpolation, Real, Rigid, Rotation, Track, Vector, vector};
use slerp_oracle::random::Random;

fn results<Q: Rotation>(keys: &[Q]) -> Vec<Q> {
    let ([p, a, b, q], t) = (*keys.first_chunk().unwrap(), Real::of(0.3));
    let functions = [
        slerp::slerp,
        slerp::slerp_clamped,
        slerp::slerp_direct,
        slerp::nlerp,
        slerp::nlerp_aligned,
        slerp::rotate_towards,
    ];
    let mut results = functions.map(|function| function(p, q, t)).to_vec();
    results.extend([slerp::squad(p, a, b, q, t), slerp::blend(&[p, a], &[t, t]).unwrap()]);
    results
        .extend(slerp::slerp_x2([p, a], [b, q], [t, t]).into_iter().chain(slerp::steps(p, q, 3)));
    results
        .push(Track::new(&[0.0, 1.0, 3.0], &[p, a, b], Interpolation::Squad).unwrap().sample(2.0));
    let (mut out, mut blended) = (keys[1..].to_vec(), keys[1..].to_vec());
    batch::slerp(&keys[1..], &keys[..keys.len() - 1], t, &mut out);
    let _ = batch::blend(&[Layer::new(&out, t), Layer::new(&keys[1..], t)], &mut blended);
    [results, out, blended].concat()
}

/// `make` and `read` use the type's own named fields, so a wrong component order cannot cancel.
fn matches_arrays<Q: Rotation>(
    make: impl Fn([Q::Scalar; 4]) -> Q,
    read: impl Fn(Q) -> [Q::Scalar; 4],
) {
    let mut random = Random::new(1);
    let arrays: Vec<[Q::Scalar; 4]> = (0..20).map(|_| random.unit().map(Real::of)).collect();
    let keys: Vec<_> = arrays.iter().copied().map(make).collect();
    assert_eq!(
        (Q::as_xyzw(&keys), Q::as_xyzw(&keys).as_ptr().addr()),
        (&arrays[..], keys.as_ptr().addr())
    );
    assert_eq!(results(&keys).into_iter().map(read).collect::<Vec<_>>(), results(&arrays));
}

#[test]
fn quaternions() {
    matches_arrays(|[x, y, z, w]| glam::quat(x, y, z, w), |q| [q.x, q.y, q.z, q.w]);
    matches_arrays(|[x, y, z, w]| glam::dquat(x, y, z, w), |q| [q.x, q.y, q.z, q.w]);
    matches_arrays(|[x, y, z, w]| glam030::quat(x, y, z, w), |q| [q.x, q.y, q.z, q.w]);
    matches_arrays(
        |[x, y, z, s]: [f32; 4]| mint::Quaternion { v: mint::Vector3 { x, y, z }, s },
        |q| [q.v.x, q.v.y, q.v.z, q.s],
    );
    matches_arrays(
        |[x, y, z, w]: [f32; 4]| nalgebra::Quaternion::new(w, x, y, z),
        |q| [q.i, q.j, q.k, q.w],
    );
    matches_arrays(
        |[x, y, z, w]: [f64; 4]| {
            nalgebra::UnitQuaternion::new_unchecked(nalgebra::Quaternion::new(w, x, y, z))
        },
        |q| [q.i, q.j, q.k, q.w],
    );
}

fn turns_like_arrays<V: Vector + PartialEq + std::fmt::Debug, const N: usize>(
    make: impl Fn([V::Scalar; N]) -> V,
) where
    [V::Scalar; N]: Vector<Scalar = V::Scalar>,
{
    let mut random = Random::new(2);
    let ([from, to], t) = ([(); 2].map(|()| random.unit().map(Real::of)), Real::of(0.3));
    assert_eq!(vector::slerp(make(from), make(to), t), make(vector::slerp(from, to, t)));
}

#[test]
fn vectors() {
    turns_like_arrays(|[x, y]| glam::vec2(x, y));
    turns_like_arrays(|[x, y, z]| glam::vec3a(x, y, z));
    turns_like_arrays(|[x, y, z]| glam::dvec3(x, y, z));
    turns_like_arrays(|[x, y, z]| glam030::vec3(x, y, z));
    turns_like_arrays(|[x, y]: [f64; 2]| mint::Vector2 { x, y });
    turns_like_arrays(|[x, y, z]: [f32; 3]| {
        nalgebra::Unit::new_unchecked(nalgebra::Vector3::new(x, y, z))
    });
}

#[test]
fn vectors_are_keys() {
    fn lerps<K: Key + PartialEq + std::fmt::Debug>(make: impl Fn(f32, f32, f32) -> K) {
        let keys = [make(0.0, 2.0, 8.0), make(4.0, 6.0, 0.0)];
        let (track, mut out) =
            (Track::new(&[0.0, 4.0], &keys, Interpolation::Linear).unwrap(), keys);
        track.sample_many(&[1.0; 2], &mut out);
        assert_eq!([track.sample(1.0), out[1]], [make(1.0, 3.0, 6.0); 2]);
    }
    lerps(glam::vec3);
    lerps(glam::vec3a);
    lerps(|x, y, _| glam030::vec2(x, y));
    lerps(|x, y, z| mint::Vector3 { x, y, z });
    lerps(|x, y, z| nalgebra::Vector3::new(x, y, z).cast::<f64>());
}

#[test]
fn a_pose_is_an_isometry() {
    let pose = Rigid { translation: [1.0, 2.0, 3.0], rotation: [2.0, -1.0, 4.0, 2.0] };
    let isometry = nalgebra::Isometry3::<f64>::from(pose);
    let moved = isometry * nalgebra::Point3::new(0.5, -1.0, 2.0);
    assert!(
        (moved - nalgebra::Point3::from(pose.transform_point([0.5, -1.0, 2.0]))).norm() < 1e-14
    );
    assert_eq!(Rigid::from(isometry), Rigid { rotation: [0.4, -0.2, 0.8, 0.4], ..pose });
}
