//! Run-time choice of the instruction set.
//!
//! Kernels are generic over [`Simd`] and are compiled twice on x86: for AVX2, which also brings `popcnt` and BMI, and
//! for the SSE2 baseline. Those that fill any width get a third build, for AVX-512. Other targets get their one
//! baseline: NEON on Arm, else portable code. Target features do not cross a call that is not inlined, so a hot
//! function either wraps its body in [`vectorize!`] or is `#[inline(always)]`. A large body takes the first, since the
//! second is compiled again for every call.

use std::sync::LazyLock;

use fearless_simd::Level;
pub(crate) use fearless_simd::prelude::*;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(pub(crate) Level);

impl Isa {
    /// The fastest one.
    #[inline]
    pub(crate) fn best() -> Self {
        static BEST: LazyLock<Level> = LazyLock::new(Level::new);
        Self(*BEST)
    }

    /// The fastest one and the baseline, so that tests cover each build of a kernel.
    #[cfg(test)]
    pub(crate) fn all() -> [Self; 2] {
        [Self::best(), Self(Level::baseline())]
    }

    /// One for each build of a kernel under `dispatch_wide!`.
    #[cfg(test)]
    pub(crate) fn all_widths() -> Vec<Self> {
        let narrower = cfg_select! {
            target_arch = "x86_64" => { Self::best().0.as_avx512().and(Self::best().0.as_avx2()).map(|avx2| Self(avx2.level())) }
            _ => { None }
        };
        Self::all().into_iter().chain(narrower).collect()
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn name(self) -> &'static str {
        cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => {
                match (self.0.as_avx512(), self.0.as_avx2()) {
                    (Some(_), _) => "AVX-512",
                    (None, Some(_)) => "AVX2",
                    (None, None) => "SSE2",
                }
            }
            target_arch = "aarch64" => { "NEON" }
            _ => { "portable" }
        }
    }
}

impl Default for Isa {
    fn default() -> Self {
        Self::best()
    }
}

/// Aligns the caller's frame. Without an aligned local, the compiler spills vectors wherever the stack happens to stand,
/// and if that is across cache lines a kernel takes a third longer.
#[inline(always)]
pub(crate) fn align_frame() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "it only takes room")] std::mem::MaybeUninit<u8>);
    std::hint::black_box(&mut CacheLine(std::mem::MaybeUninit::uninit()));
}

/// Compiles a function's body with the target features of the token `simd`. It may `return` and use `?`.
///
/// The attribute `#[simd]` of `fearless_simd_macros` does the same, but copies the body for all four x86 instruction
/// sets in every build of the function, and the three dead copies are optimised before they are dropped.
macro_rules! vectorize {
    ($simd:ident, $body:block) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            move || {
                $crate::base::simd::align_frame();
                $body
            },
        )
    };
}
pub(crate) use vectorize;

/// `dispatch!(isa, simd => kernel(simd, ..))` runs the build of a kernel that suits `isa`.
macro_rules! dispatch {
    ($isa:expr, $simd:ident => $body:expr) => {{
        let level = $isa.0;
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || {
                    $crate::base::simd::align_frame();
                    $body
                },
            ),
            (None, Some($simd)) => {
                let _ = $simd;
                $body
            }
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
pub(crate) use dispatch;

/// As [`dispatch!`], with a third build for AVX-512. For kernels that fill vectors of any width.
macro_rules! dispatch_wide {
    ($isa:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match $isa.0.as_avx512() {
            Some($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || {
                    $crate::base::simd::align_frame();
                    $body
                },
            ),
            None => $crate::base::simd::dispatch!($isa, $simd => $body),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = $crate::base::simd::dispatch!($isa, $simd => $body);
        result
    }};
}
pub(crate) use dispatch_wide;

/// Repeats a block with a constant set to 0, 1 and 2. The optimiser does not unroll large bodies by itself, and only
/// constant indexes keep a kernel's words in registers.
macro_rules! thrice {
    ($index:ident => $body:expr) => {
        [
            {
                let $index = 0_usize;
                $body
            },
            {
                let $index = 1_usize;
                $body
            },
            {
                let $index = 2_usize;
                $body
            },
        ]
    };
}
pub(crate) use thrice;
