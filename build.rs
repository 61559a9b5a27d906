fn main() {
    // `include_dir!` notices edited files but not new ones.
    println!("cargo::rerun-if-changed=assets");
}
