//! The `popfall-server` command.

fn main() -> std::process::ExitCode {
    popfall_server::main()
}
