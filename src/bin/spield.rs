fn main() -> std::process::ExitCode {
    spield::spield()
}
