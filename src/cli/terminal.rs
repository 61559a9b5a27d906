//! All that commands print passes through here, so that nothing in it can drive the terminal.

use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::error::ContextKind;

use crate::text::{Lang, Message, escaped, inert_line};
use crate::{msg, tr};

const USAGE_ERROR: i32 = 2;

/// Stdout. Each write has to be of whole characters.
pub(super) struct Out;

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        io::stdout().write_all(escaped(text).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Writes to stderr.
pub(super) fn complain(text: &str) {
    for line in text.lines() {
        writeln!(io::stderr(), "{}", inert_line(line)).ok();
    }
}

/// Ends the program over arguments that cannot be used.
pub(super) fn usage(why: &Message, lang: Lang) -> ! {
    complain(&tr!(lang, "usage-error", why = why.in_lang(lang)));
    std::process::exit(USAGE_ERROR)
}

/// Ends the program with clap's help or its complaint, which quotes the arguments.
pub(super) fn exit_with(error: &clap::Error, lang: Lang) -> ! {
    let why = error.source().and_then(|why| why.downcast_ref::<Message>());
    if let Some((option, why)) = error.get(ContextKind::InvalidArg).zip(why) {
        usage(&msg!("field-bad", field = option).because(why.clone()), lang);
    }
    if !error.use_stderr() {
        error.exit();
    }
    complain(&error.render().to_string());
    std::process::exit(USAGE_ERROR)
}

/// Reads an option's number.
pub(super) fn within(range: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32, Message> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| msg!("option-range", value = text, min = range.start(), max = range.end()))
    }
}
