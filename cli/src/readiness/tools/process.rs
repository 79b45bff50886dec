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
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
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
    // This fails only where the whole group has ended already.
    child.kill().ok();
    Ok(Output { code: status?.code(), stdout: text(&mut stdout)?, stderr: text(&mut stderr)? })
}

fn text(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
