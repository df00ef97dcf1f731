# Shortens the build of llama.cpp. `.cargo/config.toml` names this file; `cargo install` does not
# read that, and makes the same program more slowly.

# The library for llama.cpp's own tools is half of its build. Proviso calls none of it, but
# llama-cpp-2 gives no way to turn it off.
set(LLAMA_BUILD_COMMON OFF)

# A model's time is spent in ggml's kernels, which stay fully optimised.
if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
  cmake_language(DEFER CALL target_compile_options llama PRIVATE -O1)
endif()

if(MINGW AND PROJECT_IS_TOP_LEVEL)
  # llama-cpp-sys-2 links only the libraries that have this prefix.
  cmake_language(DEFER CALL set_target_properties ggml ggml-base ggml-cpu PROPERTIES PREFIX lib)
  # Debian 12's MinGW lacks these three names. Those for a process have the same layout and values.
  foreach(name STATE CURRENT_VERSION EXECUTION_SPEED)
    add_compile_definitions(THREAD_POWER_THROTTLING_${name}=PROCESS_POWER_THROTTLING_${name})
  endforeach()
endif()
