file-unreadable = Cannot read { $path }: { $why }
file-unwritable = Cannot write { $path }: { $why }
file-bad = { $path }: { $why }
file-line = line { $number }: { $why }
line-too-long = longer than the limit of { $limit } bytes

store-newer = { $path } was written by a newer Tidepool and has been left as it is. Update Tidepool to open it.
store-failed = Cannot use { $path }: { $why }
settings-bad =
    { $path } has a fault and has been left as it is. Mend or remove it.
    { $why }
settings-language = "{ $name }" is not a language. Use system, en or zh
hub-failed = Cannot start the background task: { $why }

window-not-built = This build has no window. Build Tidepool with its default features, or see `tidepool --help`.
window-display-refused = The display that DISPLAY or WAYLAND_DISPLAY names cannot be opened. Check that it is running, that you may use it, and that its client libraries are installed.
window-no-display = There is no display to open the window on. To play in the terminal: tidepool match --blue bot:normal --red bot:easy
window-failed = The window could not start: { $why }
window-no-graphics = No graphics driver was found. On Debian or Ubuntu, install mesa-vulkan-drivers and libvulkan1, which need no GPU.
window-handed-over = Tidepool is open already, so that window was brought up.
window-unreachable = Tidepool is open already, but does not answer: { $why }

match-not-found = There is no match { $id }.
match-in-use = Match { $id } is open in another Tidepool.
match-needs-window = A person plays in the window. Add --window.
match-heading = Match { $id }: { $blue } (blue) against { $red } (red), seed { $seed }
match-progress = Round { $round }, { $tokens } tokens so far
match-note = { $side }, round { $round }: { $why }
match-result = { $verdict } after { $rounds } rounds, { $blue } HP to { $red }.
match-spent = Requests: { $requests }. Rejected: { $rejected }. Preps forfeited: { $forfeited }. Tokens: { $tokens }.
match-token-cap = The match has used { $tokens } tokens, and its next request would pass the token cap. Resume it with --more-tokens N, or raise models.match_tokens in settings.toml.
match-interrupted = Interrupted.
match-how-to-resume = The match is saved. To go on: tidepool match --resume { $id }

records-none = No match or race has been finished yet.
serve-waiting = Following DSH. Press Ctrl-C to stop.
serve-not-connected = The plugin is not in DSH, so nothing will arrive until you run `tidepool connect`.
render-spread = median { $median } ms, 95th percentile { $p95 } ms, worst { $worst } ms
render-timing =
    { $adapter }: { $frames } frames, { $whole }
    The main thread: { $main }
    The renderer's thread: { $renderer }
    The main thread's own work while the screen opened: worst { $opening } ms
