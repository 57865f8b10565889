//! On Linux, links the command to start quickly, since scripts start it once for each puzzle.

use std::{env, fs, path::PathBuf, process::Command};

/// The shared libraries that rustc asks for, and the archives that can stand in for each.
const ARCHIVES: [(&str, &str); 7] = [
    ("c", "-l:libc.a -lgcc_eh -lgcc"),
    ("dl", "-l:libdl.a"),
    ("gcc_s", "-lgcc_eh"),
    ("m", "-l:libm.a"),
    ("pthread", "-l:libpthread.a"),
    ("rt", "-l:librt.a"),
    ("util", "-l:libutil.a"),
];

/// A program that needs threads and unwinding, which are what a static link may break.
const PROBE: &str = "fn main() { std::thread::spawn(|| panic!()).join().unwrap_err(); }";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=SUDOKU_SHARED_LIBC");
    let has = |name, value| env::var(name).is_ok_and(|all| all.split(',').any(|it| it == value));
    if has("CARGO_CFG_FEATURE", "cli")
        && has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        // A position-independent binary begins by rewriting every pointer in its tables, which takes
        // longer than all else in a short run. The stack and the heap stay at random addresses.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With GCC's unwinder built in, there is one shared library fewer to load.
        let unwinder = || vec!["-Wl,--whole-archive,-lgcc_eh,--no-whole-archive".into()];
        for argument in static_link().unwrap_or_else(unwinder) {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}

/// The linker's arguments for a static C library, if a program that is linked so runs here. Loading
/// the shared one takes a third of a short run.
///
/// A package cannot turn on `crt-static` for itself. So the linker is shown a folder in which each
/// shared library is a script that names its archive.
fn static_link() -> Option<Vec<String>> {
    if env::var_os("SUDOKU_SHARED_LIBC").is_some() || env::var("HOST") != env::var("TARGET") {
        return None;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR")?);
    for (name, archives) in ARCHIVES {
        fs::write(folder.join(format!("lib{name}.so")), format!("GROUP({archives})")).ok()?;
    }
    fs::write(folder.join("probe.rs"), PROBE).ok()?;
    let arguments = vec!["-static".into(), format!("-L{}", folder.to_str()?)];
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.arg(folder.join("probe.rs")).arg("--out-dir").arg(&folder).arg("-Clink-arg=-no-pie");
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.split_terminator('\x1f'));
    let works = |command: &mut Command| command.output().is_ok_and(|ran| ran.status.success());
    (works(&mut rustc) && works(&mut Command::new(folder.join("probe")))).then_some(arguments)
}
