//! The `sudorate` command.

fn main() -> std::process::ExitCode {
    sudorate::cli::main()
}
