//! Every route by which this build can interpolate, behind one signature.
//!
//! That includes the back ends that the facade would not choose on this CPU.

mod kernels;

pub use kernels::{Kernel, kernels};

use slerp::Real;
use slerp_core::batch::{Batch, Fractions, Nlerp, Slerp, Squad};
use slerp_core::{Backend, Quats};

/// An interpolation of `N` slices into another.
pub type Operation<T, const N: usize> =
    Box<dyn Fn([&[[T; 4]]; N], Fractions<'_, T>, &mut [[T; 4]])>;
/// A slerp that overwrites its first slice.
pub type InPlace<T> = Box<dyn Fn(&mut [[T; 4]], &[[T; 4]], Fractions<'_, T>)>;

/// One back end in one layout.
pub struct Route<T> {
    /// The back end and the layout.
    pub name: String,
    /// Slerp.
    pub slerp: Operation<T, 2>,
    /// Slerp in place.
    pub slerp_in_place: InPlace<T>,
    /// Normalised lerp.
    pub nlerp: Operation<T, 2>,
    /// SQUAD.
    pub squad: Operation<T, 4>,
}

/// A route that hands each checked batch to `$run`.
macro_rules! route {
    ($name:expr, |$batch:ident| $run:expr) => {
        Route {
            name: $name,
            slerp: Box::new(move |inputs, t, out| {
                let $batch = Batch::new(Slerp, inputs, t, out);
                $run
            }),
            slerp_in_place: Box::new(move |from, to, t| {
                let $batch = Batch::in_place(Slerp, from, to, t);
                $run
            }),
            nlerp: Box::new(move |inputs, t, out| {
                let $batch = Batch::new(Nlerp, inputs, t, out);
                $run
            }),
            squad: Box::new(move |inputs, t, out| {
                let $batch = Batch::new(Squad, inputs, t, out);
                $run
            }),
        }
    };
}

fn wide<T: Real>(backend: impl Backend + 'static) -> Route<T> {
    route!(format!("{} batch", backend.name()), |batch| backend.run(batch))
}

fn in_layout<Q: Quats + 'static>(name: &str) -> Route<Q::Real> {
    route!(name.into(), |batch| batch.run_as::<Q>())
}

/// Every route that this CPU can run.
pub fn routes<T: Real>() -> Vec<Route<T>> {
    let mut routes = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        routes.push(in_layout::<slerp_sse::OneQuat<T>>("sse2 single"));
        routes.push(in_layout::<slerp_sse::TwoQuats<T>>("sse2 x2"));
        routes.push(wide(slerp_sse::Sse2));
        routes.extend(slerp_sse::Avx2::detect().map(wide));
        routes.extend(slerp_sse::Avx512::detect().map(wide));
    }
    #[cfg(target_arch = "aarch64")]
    {
        routes.push(in_layout::<slerp_neon::OneQuat<T>>("neon single"));
        routes.push(in_layout::<slerp_neon::TwoQuats<T>>("neon x2"));
        routes.push(wide(slerp_neon::Neon));
    }
    #[cfg(target_feature = "simd128")]
    {
        routes.push(in_layout::<slerp_wasm::OneQuat<T>>("wasm single"));
        routes.push(in_layout::<slerp_wasm::TwoQuats<T>>("wasm x2"));
        routes.push(wide(slerp_wasm::Simd128));
    }
    routes.extend([
        in_layout::<slerp_scalar::OneQuat<T>>("scalar single"),
        wide(slerp_scalar::Scalar),
    ]);
    routes
}
