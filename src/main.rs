fn main() -> std::process::ExitCode {
    adjudge::cli::main()
}
