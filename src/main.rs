fn main() -> std::process::ExitCode {
    tidepool::cli::run()
}
