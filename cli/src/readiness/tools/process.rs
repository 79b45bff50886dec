//! Runs a program until a deadline, and then ends it with all that it started.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

const MOST_OUTPUT_BYTES: u64 = 64 << 20;
const POLL: Duration = Duration::from_millis(20);

pub struct Output {
    /// None if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Output goes to files, so that nothing waits on a pipe that a stray child holds open.
pub fn run(mut command: Command, deadline: Instant) -> io::Result<Output> {
    let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    #[cfg(unix)]
    let mut leader = lead_group(&mut command)?;
    let mut command = CommandWrap::from(command);
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut child = command.spawn()?;
    let mut wait = || loop {
        let status = child.try_wait()?;
        if stdout.metadata()?.len().max(stderr.metadata()?.len()) > MOST_OUTPUT_BYTES {
            return Err(io::Error::other("it printed more than 64 MiB"));
        }
        match status {
            Some(status) => return Ok(status),
            None if Instant::now() >= deadline => return Err(io::ErrorKind::TimedOut.into()),
            None => std::thread::sleep(POLL),
        }
    };
    let status = wait();
    // Each fails only where its processes have ended already.
    child.kill().ok();
    #[cfg(unix)]
    leader.kill().ok();
    Ok(Output { code: status?.code(), stdout: text(&mut stdout)?, stderr: text(&mut stderr)? })
}

/// Puts `command` in a process group of its own, so that all that it starts can be ended. Ctrl-C does not reach such a
/// group, so its leader is a shell that ends it when this process has gone, and has thereby closed the shell's input.
#[cfg(unix)]
fn lead_group(command: &mut Command) -> io::Result<Box<dyn process_wrap::std::ChildWrapper>> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", "read -r line; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let leader = CommandWrap::from(shell).wrap(process_wrap::std::ProcessGroup::leader()).spawn()?;
    command.process_group(leader.id().cast_signed());
    Ok(leader)
}

fn text(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
