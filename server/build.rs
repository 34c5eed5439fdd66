//! Rebuilds when a file is added to a folder that the binary embeds.

fn main() {
    for folder in ["../stages", "../client/web", "../client/js/src"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
