//! The standard streams. Results go to stdout; progress and warnings to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use anstyle::AnsiColor;
use assessor_core::Error;
use assessor_core::render::printable;
use indicatif::{ProgressBar, ProgressStyle};

const WIDEST_TEXT: usize = 120;
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Styles are kept only for a terminal that wants them. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("the result cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

/// Where to wrap text. In a pipe it is not wrapped, so that each finding is one line.
pub fn width() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(columns, _)| usize::from(columns.0).min(WIDEST_TEXT))
}

pub fn error(message: &impl Display) {
    say(AnsiColor::Red, "error", message);
}

pub fn note(message: &impl Display) {
    say(AnsiColor::Yellow, "note", message);
}

fn say(color: AnsiColor, label: &str, message: &impl Display) {
    let style = color.on_default().bold();
    // With stderr closed there is nobody left to tell.
    writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&message.to_string())).ok();
}

/// Does `work`, and shows a spinner on a terminal once it has taken a second.
pub fn patiently<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                let spinner = styled(ProgressBar::new_spinner(), "{spinner} {wide_msg} {elapsed}")
                    .with_message(printable(doing).into_owned());
                spinner.enable_steady_tick(TICK);
                finished.recv().ok();
                spinner.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}

/// A bar that shows only on a terminal.
pub fn progress_bar(steps: usize) -> ProgressBar {
    styled(ProgressBar::new(steps as u64), "{bar:24} {pos}/{len} {wide_msg} {elapsed}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are fixed and valid"))
}
