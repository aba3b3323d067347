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

/// Asks for huge pages under `memory`, whose random reads would otherwise miss the processor's table of pages.
/// Only Linux gives them without a privilege, and it may refuse.
pub(crate) fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        let start = memory.as_ptr().wrapping_byte_add(skipped).cast_mut();
        // SAFETY: the range is empty or lies within `memory`, and this advice changes none of its contents.
        unsafe { libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// AVX-512, for the loops of the trainer.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
struct Widest(());

#[cfg(target_arch = "x86_64")]
impl Isa for Widest {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt,lzcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: a `Widest` is made only once `Vectors::chosen` has seen these features.
        unsafe { with_features(work) }
    }
}

/// Runs `work` with the widest vectors that there are. As in [`Isa::run`], only what is inlined gains from them.
#[inline(always)]
pub fn with_widest_vectors<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if Vectors::chosen() == Vectors::Avx512 {
        return Widest(()).run(work);
    }
    match Fast::detect() {
        Some(fast) => fast.run(work),
        None => Portable.run(work),
    }
}
