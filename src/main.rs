//! The `kilim` command.

fn main() -> std::process::ExitCode {
    kilim::__main()
}

/// Several crates call these two. glibc gave them new versions in 2.35, for which alone the program
/// and its wheel would not run on 2.34, as in RHEL 9.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod without_new_glibc {
    #[unsafe(no_mangle)]
    extern "C" fn hypot(x: f64, y: f64) -> f64 {
        libm::hypot(x, y)
    }

    #[unsafe(no_mangle)]
    extern "C" fn hypotf(x: f32, y: f32) -> f32 {
        libm::hypot(x.into(), y.into()) as f32
    }
}
