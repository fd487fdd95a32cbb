//! The `kilim` command.

fn main() -> std::process::ExitCode {
    kilim::__main()
}
