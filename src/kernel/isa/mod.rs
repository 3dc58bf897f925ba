//! The instruction sets, and the choice among them.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
#[cfg(any(test, feature = "_testing"))]
mod model;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;

use core::fmt;
use core::str::FromStr;

use super::circuit::Conway;
use super::{Circuit, Job, Logic};
use crate::Error;

/// An instruction set that this CPU can run. Results never depend on it.
///
/// The names are `avx512`, `avx2`, `sse2`, `neon`, `simd128` and `portable`. A value comes only
/// from detection: at run time on x86-64 with `std`, otherwise from the build's target features.
///
/// ```
/// use lifebits::{Backend, Edges, Rule, Stepper};
///
/// let backend: Backend = "portable".parse()?; // an error lists those that this CPU has
/// let stepper = Stepper::new(Rule::CONWAY, Edges::Dead).with_backend(backend);
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backend(Isa);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Isa {
    Avx512Vbmi2,
    Avx512,
    Avx2,
    Sse2,
    Neon,
    Simd128,
    Portable,
    #[cfg(any(test, feature = "_testing"))]
    Model,
}

/// Whether the CPU has an x86-64 feature.
macro_rules! x86_has {
    ($feature:tt) => {{
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "std"))]
        let detected = std::is_x86_feature_detected!($feature);
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", feature = "std")))]
        let detected = cfg!(all(target_arch = "x86_64", target_feature = $feature));
        detected
    }};
}

impl Isa {
    const FASTEST_FIRST: [Isa; 7] = [
        Isa::Avx512Vbmi2,
        Isa::Avx512,
        Isa::Avx2,
        Isa::Sse2,
        Isa::Neon,
        Isa::Simd128,
        Isa::Portable,
    ];

    /// The only source of a [`Backend`].
    fn detect(self) -> Option<Backend> {
        let runs = match self {
            Isa::Avx512Vbmi2 => Isa::Avx512.detect().is_some() && x86_has!("avx512vbmi2"),
            Isa::Avx512 => x86_has!("avx512f"),
            Isa::Avx2 => x86_has!("avx2"),
            Isa::Sse2 => x86_has!("sse2"),
            Isa::Neon => {
                cfg!(all(
                    target_arch = "aarch64",
                    target_feature = "neon",
                    target_endian = "little"
                ))
            }
            Isa::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            _ => true,
        };
        runs.then_some(Backend(self))
    }

    fn name(self) -> &'static str {
        match self {
            Isa::Avx512Vbmi2 | Isa::Avx512 => "avx512",
            Isa::Avx2 => "avx2",
            Isa::Sse2 => "sse2",
            Isa::Neon => "neon",
            Isa::Simd128 => "simd128",
            Isa::Portable => "portable",
            #[cfg(any(test, feature = "_testing"))]
            Isa::Model => "model",
        }
    }
}

impl Backend {
    /// The fastest back end that this CPU runs.
    ///
    /// ```
    /// use lifebits::Backend;
    ///
    /// assert_eq!(Backend::available().next(), Some(Backend::best()));
    /// ```
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend(Isa::Portable))
    }

    /// Every back end that this CPU runs, fastest first.
    ///
    /// ```
    /// assert!(lifebits::Backend::available().any(|backend| backend.name() == "portable"));
    /// ```
    pub fn available() -> impl Iterator<Item = Backend> {
        let mut previous = "";
        Backend::detected()
            .filter(move |backend| core::mem::replace(&mut previous, backend.name()) != previous)
    }

    fn detected() -> impl Iterator<Item = Backend> {
        Isa::FASTEST_FIRST.into_iter().filter_map(Isa::detect)
    }

    /// Every form of every back end that this CPU runs, and a software model of AVX-512.
    #[cfg(any(test, feature = "_testing"))]
    #[doc(hidden)]
    pub fn under_test() -> impl Iterator<Item = Backend> {
        Backend::detected().chain(Isa::Model.detect())
    }

    /// The name that it parses from and prints as.
    ///
    /// ```
    /// assert_eq!("portable".parse::<lifebits::Backend>()?.name(), "portable");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn run(self, logic: &Logic, job: impl Job) {
        match logic {
            Logic::Conway => self.run_circuit(&Conway, job),
            Logic::General(circuit) => self.run_circuit(circuit, job),
        }
    }

    fn run_circuit(self, circuit: &impl Circuit, job: impl Job) {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: `Isa::detect` found AVX-512F and VBMI2.
            Isa::Avx512Vbmi2 => unsafe { avx512::run_with_vbmi2(circuit, job) },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: `Isa::detect` found AVX-512F.
            Isa::Avx512 => unsafe { avx512::run(circuit, job) },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: `Isa::detect` found AVX2.
            Isa::Avx2 => unsafe { avx2::run(circuit, job) },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Isa::Sse2 => sse2::run(circuit, job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon => neon::run(circuit, job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Isa::Simd128 => simd128::run(circuit, job),
            Isa::Portable => portable::run(circuit, job),
            #[cfg(any(test, feature = "_testing"))]
            Isa::Model => model::run(circuit, job),
            foreign => unreachable!("{foreign:?} is never detected on this target"),
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Backend::best()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Fails with [`Error::UnknownBackend`] or [`Error::UnavailableBackend`].
impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut named = (Isa::FASTEST_FIRST.into_iter())
            .filter(|isa| isa.name().eq_ignore_ascii_case(name))
            .peekable();
        if named.peek().is_none() {
            return Err(Error::UnknownBackend(name.into()));
        }
        named.find_map(Isa::detect).ok_or_else(|| Error::UnavailableBackend(name.into()))
    }
}
