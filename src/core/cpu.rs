//! Picks the instruction set at run time, so that a plain build is as fast as a native one.
#![allow(unsafe_code)]

use once_cell::sync::Lazy;

/// The vector instructions that this process uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    /// SSE2, NEON or WebAssembly's, whichever the target has.
    Portable,
    Avx2,
    /// Only the net uses more than AVX2.
    Avx512,
}

impl Vectors {
    pub const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];

    /// The best that the processor has, or less where `UGOLKI_CPU` asks for less.
    pub fn chosen() -> Self {
        static CHOSEN: Lazy<Vectors> = Lazy::new(|| {
            let requested = std::env::var("UGOLKI_CPU").unwrap_or_default();
            let ceiling =
                Vectors::ALL.into_iter().find(|vectors| vectors.name().eq_ignore_ascii_case(&requested));
            if ceiling.is_none() && !requested.is_empty() {
                log::error!("UGOLKI_CPU is '{requested}', which is not portable, avx2 or avx512");
            }
            let chosen = Vectors::detect().min(ceiling.unwrap_or(Vectors::Avx512));
            log::debug!("using the {} code path", chosen.name());
            chosen
        });
        *CHOSEN
    }

    pub fn name(self) -> &'static str {
        ["portable", "avx2", "avx512"][self as usize]
    }

    fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") && has!("lzcnt") {
                // Processors from before VBMI2 lower their clock for AVX-512.
                return if has!("avx512bw") && has!("avx512vbmi2") { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Portable
    }
}

/// Proof that an instruction set is present.
///
/// Only code inlined into the closure gains from it. A recursive function must therefore pass through
/// `run` on every call, and mark its closure and each hot step `#[inline(always)]`.
pub trait Isa: Copy + Send + Sync {
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Whatever the build's target guarantees.
#[derive(Clone, Copy)]
pub struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// POPCNT, LZCNT, BMI2 and AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Fast(());

#[cfg(target_arch = "x86_64")]
impl Fast {
    pub fn detect() -> Option<Self> {
        (Vectors::chosen() >= Vectors::Avx2).then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Fast {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: a `Fast` exists only once `detect` has seen these features.
        unsafe { with_features(work) }
    }
}

/// Other targets guarantee all that the search uses. The alias keeps the search from being compiled twice.
#[cfg(not(target_arch = "x86_64"))]
pub type Fast = Portable;

#[cfg(not(target_arch = "x86_64"))]
impl Fast {
    pub fn detect() -> Option<Self> {
        None
    }
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing and cannot fault. Rust has no stable intrinsic for this one.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}
