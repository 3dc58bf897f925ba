//! One entry point for each instruction set, and the [`Backend`] that picks among them.

/// The methods of a vector that are one instruction each. The `unsafe impl` around it says why they
/// can run.
macro_rules! instructions {
    ($($method:ident($($parameter:tt)*) = $instruction:expr;)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, clippy::undocumented_unsafe_blocks)]
        fn $method($($parameter)*) -> Self {
            Self(unsafe { $instruction })
        }
    )+};
}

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

use super::circuit::any::{AnyCircuit, Conway};
use super::circuit::general::General;
use super::circuit::{Circuit, Job};
use super::lanes::column::LaneJob;
use super::vector::{Vector, VectorJob};
use crate::cpu::Isa;
use crate::error::Error;

#[cfg(feature = "_testing")]
extern crate std;

#[cfg(feature = "_testing")]
std::thread_local! {
    /// What [`Backend::best`] gives on this thread, within [`Backend::as_best`].
    static STAND_IN: core::cell::Cell<Option<Backend>> = const { core::cell::Cell::new(None) };
}

/// An instruction set that this CPU can run. Results never depend on it.
///
/// The names are `avx512`, `avx2`, `sse2`, `neon`, `simd128` and `portable`. A value comes only
/// from detection: at run time on x86-64, and otherwise from the build's target features. `portable`
/// uses only what every CPU of the target has, so on x86-64 it runs the same code as `sse2`.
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

impl Backend {
    /// The fastest back end that this CPU runs.
    ///
    /// ```
    /// use lifebits::Backend;
    ///
    /// assert_eq!(Backend::available().next(), Some(Backend::best()));
    /// ```
    pub fn best() -> Backend {
        #[cfg(feature = "_testing")]
        if let Some(backend) = STAND_IN.get() {
            return backend;
        }
        Backend::available().next().unwrap_or(Backend(Isa::Portable))
    }

    /// Every back end that this CPU runs, fastest first.
    ///
    /// ```
    /// assert!(lifebits::Backend::available().any(|backend| backend.name() == "portable"));
    /// ```
    pub fn available() -> impl Iterator<Item = Backend> {
        Isa::available().map(Backend)
    }

    /// Every form of every back end that this CPU runs, and a software model of AVX-512.
    #[cfg(any(test, feature = "_testing"))]
    #[doc(hidden)]
    pub fn under_test() -> impl Iterator<Item = Backend> {
        Isa::detected().chain([Isa::Model]).map(Backend)
    }

    /// Does `work` as if this were the best back end, which is the one that a board's methods use.
    #[cfg(feature = "_testing")]
    #[doc(hidden)]
    pub fn as_best<T>(self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (STAND_IN.replace(Some(self)), work());
        STAND_IN.set(before);
        result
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

    /// The words in a vector.
    pub(crate) fn lanes(self) -> usize {
        self.0.lanes()
    }

    /// Whether it runs the rules that do not count by look-ups, and not by gates.
    #[inline(always)]
    pub(crate) fn looks_up(self) -> bool {
        self.0.looks_up()
    }

    #[inline(always)]
    pub(crate) fn run(self, circuit: &AnyCircuit, job: impl Job) {
        match circuit {
            AnyCircuit::Conway => self.run_circuit(&Conway, job),
            AnyCircuit::LifeLike(circuit) => self.run_circuit(circuit, job),
            AnyCircuit::General(General::TruthTable(_, lookup)) if self.looks_up() => {
                self.run_looking_up(lookup, job)
            }
            AnyCircuit::General(circuit) => self.run_circuit(circuit, job),
        }
    }

    pub(crate) fn run_in_lanes(self, circuit: &AnyCircuit, job: impl LaneJob) {
        match circuit {
            AnyCircuit::General(General::TruthTable(..)) if self.looks_up() => {
                self.run_looking_up(&Conway, WithoutCircuit((job, circuit)))
            }
            _ => self.run_without_circuit((job, circuit)),
        }
    }

    pub(crate) fn run_without_circuit(self, job: impl VectorJob) {
        self.run_circuit(&Conway, WithoutCircuit(job));
    }

    /// [`run_circuit`](Backend::run_circuit) for the back ends that look up, and compiled only for them.
    #[inline(always)]
    #[allow(unused_variables, reason = "most targets have none")]
    fn run_looking_up(self, circuit: &impl Circuit, job: impl Job) {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: detection found AVX-512F, BW, VBMI and VBMI2.
            Isa::Avx512Vbmi2 => unsafe { avx512::run_with_vbmi2(circuit, job) },
            #[cfg(any(test, feature = "_testing"))]
            Isa::Model => model::run(circuit, job),
            other => unreachable!("{other:?} does not look up"),
        }
    }

    #[inline(always)]
    fn run_circuit<C: Circuit, J: Job>(self, circuit: &C, job: J) {
        match self.0.code() {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Isa::Avx512Vbmi2 if const { avx512::gains_from_vbmi2::<C, J>() } => {
                // SAFETY: detection found AVX-512F, BW, VBMI and VBMI2.
                unsafe { avx512::run_with_vbmi2(circuit, job) }
            }
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: detection found AVX-512F and BW.
            Isa::Avx512Vbmi2 | Isa::Avx512 => unsafe { avx512::run(circuit, job) },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: detection found AVX2.
            Isa::Avx2 => unsafe { avx2::run(circuit, job) },
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Isa::Sse2 => sse2::run(circuit, job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon => neon::run(circuit, job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Isa::Simd128 => simd128::run(circuit, job),
            Isa::Portable if const { matches!(Isa::BASELINE, Isa::Portable) } => {
                portable::run(circuit, job)
            }
            #[cfg(any(test, feature = "_testing"))]
            Isa::Model => model::run(circuit, job),
            foreign => unreachable!("{foreign:?} is never detected on this target"),
        }
    }
}

struct WithoutCircuit<J>(J);

impl<J: VectorJob> Job for WithoutCircuit<J> {
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, _: &C) {
        self.0.run::<V>();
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
        let has_name = |isa: &Isa| isa.name().eq_ignore_ascii_case(name);
        if !Isa::FASTEST_FIRST.iter().any(has_name) {
            return Err(Error::UnknownBackend(name.into()));
        }
        let detected = Isa::detected().find(has_name);
        detected.map(Backend).ok_or_else(|| Error::UnavailableBackend(name.into()))
    }
}
