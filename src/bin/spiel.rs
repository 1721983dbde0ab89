fn main() -> std::process::ExitCode {
    spield::spiel()
}
