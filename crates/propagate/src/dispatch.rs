//! Runs code with the processor's best vector instructions.

/// Like `fearless_simd::dispatch!`, but x86-64 processors without AVX2 all get SSE2. Each level is
/// another copy of every filter to compile, and one for SSE4.2 would serve few machines.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        if let Some(token) = level.as_avx512() {
            dispatch!(@with token, $simd => $work)
        } else if let Some(token) = level.as_avx2() {
            dispatch!(@with token, $simd => $work)
        } else {
            let token = level.as_sse2().expect("every x86-64 processor has SSE2");
            dispatch!(@with token, $simd => $work)
        }
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;
