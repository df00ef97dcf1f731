//! The parts of llama.cpp that its safe bindings leave out.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;
use std::sync::OnceLock;

use llama_cpp_sys_2 as sys;

/// How a tensor's numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    F32,
    Q4_0,
    Q8_0,
    Q6K,
}

impl Storage {
    pub fn id(self) -> sys::ggml_type {
        match self {
            Storage::F32 => sys::GGML_TYPE_F32,
            Storage::Q4_0 => sys::GGML_TYPE_Q4_0,
            Storage::Q8_0 => sys::GGML_TYPE_Q8_0,
            Storage::Q6K => sys::GGML_TYPE_Q6_K,
        }
    }

    /// The bytes that `count` numbers take, or `None` if they do not fill whole blocks.
    pub fn bytes(self, count: usize) -> Option<usize> {
        // SAFETY: both look up a valid type in a constant table.
        let (block, bytes) =
            unsafe { (sys::ggml_blck_size(self.id()) as usize, sys::ggml_type_size(self.id())) };
        count.is_multiple_of(block).then_some(count / block * bytes)
    }

    pub fn encode(self, numbers: &[f32]) -> Option<Vec<u8>> {
        let bytes = self.bytes(numbers.len())?;
        // Words, since blocks hold aligned fields.
        let mut words = vec![0_u32; bytes.div_ceil(4)];
        let (from, to) = (numbers.as_ptr(), words.as_mut_ptr().cast());
        // SAFETY: `numbers` is one row of whole blocks, and `words` has room for that row.
        unsafe {
            sys::ggml_quantize_chunk(self.id(), from, to, 0, 1, numbers.len() as i64, ptr::null())
        };
        Some(words.into_iter().flat_map(u32::to_ne_bytes).take(bytes).collect())
    }
}

/// Whether this processor can run the plainest kernels in the program.
pub fn runs_here() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    true
}

/// Puts the widest kernels that this processor runs in place of the default ones.
/// Must come before any model is loaded.
#[cfg(wider_kernels)]
pub fn choose_kernels() {
    unsafe extern "C" {
        safe fn proviso_avx512_kernels() -> sys::ggml_backend_reg_t;
        safe fn proviso_avx_vnni_kernels() -> sys::ggml_backend_reg_t;
    }
    let kernels = if is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
    {
        proviso_avx512_kernels()
    } else if is_x86_feature_detected!("avxvnni") {
        proviso_avx_vnni_kernels()
    } else {
        return;
    };
    // SAFETY: both entries are static, and nothing uses the default one yet.
    unsafe {
        sys::ggml_backend_unload(sys::ggml_backend_reg_by_name(c"CPU".as_ptr()));
        sys::ggml_backend_register(kernels);
    }
}

#[cfg(not(wider_kernels))]
pub fn choose_kernels() {}

/// Ends the process without running llama.cpp's destructors, whose data another thread may be using.
pub fn exit_now() -> ! {
    unsafe extern "C" {
        safe fn _exit(status: c_int) -> !;
    }
    _exit(1)
}

static FIRST_ERROR: OnceLock<String> = OnceLock::new();

/// Silences llama.cpp, but keeps its first error: only its log says why a file would not load.
pub fn catch_log() {
    unsafe extern "C" fn keep(level: sys::ggml_log_level, text: *const c_char, _: *mut c_void) {
        if level == sys::GGML_LOG_LEVEL_ERROR {
            // SAFETY: llama.cpp passes a C string that outlives the call.
            let text = unsafe { CStr::from_ptr(text) }.to_string_lossy();
            // Each line starts with the name of the function that wrote it.
            let reason = text.split_once(": ").map_or(&*text, |(_, reason)| reason);
            FIRST_ERROR.get_or_init(|| reason.trim().to_owned());
        }
    }
    // SAFETY: the callback is static, and takes no data.
    unsafe { sys::llama_log_set(Some(keep), ptr::null_mut()) }
}

pub fn first_error() -> Option<&'static str> {
    FIRST_ERROR.get().map(String::as_str)
}
