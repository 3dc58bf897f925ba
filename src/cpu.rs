//! The instruction sets, and which of them this CPU has.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Isa {
    /// With VBMI too.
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

const HAS_NEON: bool =
    cfg!(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"));
const HAS_SIMD128: bool = cfg!(all(target_arch = "wasm32", target_feature = "simd128"));

/// Whether the CPU has all of these x86-64 features, and the target allows vector registers.
macro_rules! x86_has {
    ($($feature:tt),+) => {{
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        let detected = {
            cpufeatures::new!(features, $($feature),+);
            features::get()
        };
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        let detected = false;
        detected
    }};
}

impl Isa {
    pub const FASTEST_FIRST: [Isa; 7] = [
        Isa::Avx512Vbmi2,
        Isa::Avx512,
        Isa::Avx2,
        Isa::Sse2,
        Isa::Neon,
        Isa::Simd128,
        Isa::Portable,
    ];

    /// What `portable` runs: the vectors that every CPU of the target has, if there are any. That spares
    /// a user's build one copy of the kernel in four. Tests keep the plain words of other targets.
    pub const BASELINE: Isa = match () {
        _ if cfg!(any(test, feature = "_testing")) => Isa::Portable,
        _ if cfg!(all(target_arch = "x86_64", target_feature = "sse2")) => Isa::Sse2,
        _ if HAS_SIMD128 => Isa::Simd128,
        _ if HAS_NEON => Isa::Neon,
        _ => Isa::Portable,
    };

    /// The one whose code it runs.
    #[inline(always)]
    pub fn code(self) -> Isa {
        if self == Isa::Portable { Isa::BASELINE } else { self }
    }

    /// Those that this CPU runs, fastest first.
    pub fn detected() -> impl Iterator<Item = Isa> {
        Isa::FASTEST_FIRST.into_iter().filter(|isa| isa.is_detected())
    }

    /// Of those that this CPU runs, the fastest of each name.
    pub fn available() -> impl Iterator<Item = Isa> {
        let mut previous = "";
        Isa::detected().filter(move |isa| core::mem::replace(&mut previous, isa.name()) != previous)
    }

    fn is_detected(self) -> bool {
        match self {
            Isa::Avx512Vbmi2 => x86_has!("avx512f", "avx512bw", "avx512vbmi", "avx512vbmi2"),
            Isa::Avx512 => x86_has!("avx512f", "avx512bw"),
            Isa::Avx2 => x86_has!("avx2"),
            Isa::Sse2 => x86_has!("sse2"),
            Isa::Neon => HAS_NEON,
            Isa::Simd128 => HAS_SIMD128,
            _ => true,
        }
    }

    pub fn name(self) -> &'static str {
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

    /// Whether its vectors can look up bytes in a table of 64.
    #[inline(always)]
    pub fn looks_up(self) -> bool {
        match self {
            Isa::Avx512Vbmi2 => true,
            #[cfg(any(test, feature = "_testing"))]
            Isa::Model => true,
            _ => false,
        }
    }

    /// The words in a vector.
    pub fn lanes(self) -> usize {
        match self.code() {
            Isa::Avx512Vbmi2 | Isa::Avx512 => 8,
            Isa::Avx2 => 4,
            Isa::Sse2 | Isa::Neon | Isa::Simd128 => 2,
            Isa::Portable => 1,
            #[cfg(any(test, feature = "_testing"))]
            Isa::Model => 8,
        }
    }
}
