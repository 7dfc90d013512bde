//! The two files of a release. The archive takes its program from the wheel, so they are the same.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// Each shell, and the name under which it looks for completions.
const SHELLS: [(&str, &str); 4] =
    [("bash", "snl.bash"), ("zsh", "_snl"), ("fish", "snl.fish"), ("powershell", "_snl.ps1")];

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the files [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> io::Result<()> {
    check_tools()?;
    let out = args.out.clone().unwrap_or_else(|| Path::new(WORKSPACE).join("target/dist"));
    fs::create_dir_all(&out)?;
    // Inside `out`, so that each file arrives whole, by a rename.
    let drafts = tempfile::tempdir_in(&out)?;
    let wheel = build_wheel(drafts.path())?;
    let archive = build_archive(&wheel, drafts.path())?;
    for draft in [wheel, archive] {
        let path = out.join(draft.file_name().unwrap_or_default());
        fs::rename(draft, &path)?;
        println!("{}", path.display());
    }
    Ok(())
}

/// On Linux, Zig links against an old C library, so that the program runs on any distribution.
fn check_tools() -> io::Result<()> {
    let runs = |program: &str, arguments: &[&str]| {
        Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success())
    };
    let has_zig = || runs("python3", &["-m", "ziglang", "version"]) || runs("zig", &["version"]);
    let tools = if OS == "linux" { "maturin ziglang" } else { "maturin" };
    if runs("maturin", &["--version"]) && (OS != "linux" || has_zig()) {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "a tool is missing: in a virtual environment, run `pip install {tools}`"
    )))
}

fn build_wheel(folder: &Path) -> io::Result<PathBuf> {
    let mut maturin = Command::new("maturin");
    maturin.args(["build", "--release", "--locked", "--manifest-path"]);
    maturin.arg(Path::new(WORKSPACE).join("crates/snl-cli/Cargo.toml")).arg("--out").arg(folder);
    if OS == "linux" {
        maturin.args(["--zig", "--compatibility", "manylinux2014"]);
    }
    if !maturin.stdout(io::stderr()).status()?.success() {
        return Err(io::Error::other("maturin could not build the wheel"));
    }
    let wheel =
        fs::read_dir(folder)?.next().ok_or(io::Error::other("maturin wrote no wheel"))??;
    Ok(wheel.path())
}

fn build_archive(wheel: &Path, folder: &Path) -> io::Result<PathBuf> {
    let version = env!("CARGO_PKG_VERSION");
    let name = format!("snl{EXE_SUFFIX}");
    let mut wheel = ZipArchive::new(File::open(wheel)?)?;
    wheel.extract(folder)?;
    let program = folder.join(format!("snl_cli-{version}.data/scripts/{name}"));

    let stem = format!("snl-{version}-{OS}-{ARCH}");
    let path = folder.join(format!("{stem}.zip"));
    let mut archive = ZipWriter::new(File::create(&path)?);
    let mut add = |name: &str, mode: u32, bytes: &[u8]| {
        let options = SimpleFileOptions::default().unix_permissions(mode);
        archive.start_file(format!("{stem}/{name}"), options)?;
        archive.write_all(bytes)
    };
    add(&name, 0o755, &fs::read(&program)?)?;
    add("LICENSE", 0o644, &fs::read(Path::new(WORKSPACE).join("LICENSE"))?)?;
    for (shell, file) in SHELLS {
        let output = Command::new(&program)
            .args(["completions", shell])
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err(io::Error::other("the program that was built does not run"));
        }
        add(&format!("completions/{file}"), 0o644, &output.stdout)?;
    }
    archive.finish()?;
    Ok(path)
}
