tab-desk = Desk
desk-sessions = Sessions
desk-new = + New
desk-options = Options
desk-no-sessions = No sessions yet. Start one here or in DSH.
desk-untitled = Untitled session
desk-idle = Idle
desk-working = Working
desk-needs-you = Needs you
desk-reviewing = In review
desk-goal = Goal
desk-add-goal = + Goal

desk-unlinked = Steer your agent from here
desk-unlinked-about = Connect Tidepool to DSH to send prompts, read answers and have them reviewed, without leaving the game.
desk-no-dsh = Waiting for DSH
desk-no-dsh-about = Start DSH as usual, and its sessions appear here.
desk-asking = Asking DSH for its sessions…
desk-asking-about = A headless DSH has none to steer. If this lasts, check the link in Settings.
desk-fault = The sessions cannot be listed
desk-retry = Try again
desk-reading = Reading the session…
desk-unreadable = This session cannot be read
desk-blank = Nothing has been said yet
desk-blank-about = Type a prompt below, or a command such as /task-mode.

desk-new-session = New session
desk-folder = Folder
desk-folder-hint = The full path of a project, such as ~/code/reef
desk-preset = Preset
desk-mode = Task mode
desk-about-standard = The general agent, with file, search, shell and web tools.
desk-about-ptc = The agent writes programs that call its tools. Good for batches.
desk-about-minimal = A shell and little else.
desk-about-cordis = For inspecting and extending DSH itself.
desk-about-auto = A quick model reads your first message and picks one of the four presets.
desk-about-own = A preset of your own.

desk-first-hint = Your first message. Enter starts the session.
desk-prompt-hint = A prompt or a /command. Enter sends, and Shift+Enter starts a new line.
desk-start = Start
desk-send = Send
desk-sending = Sending…
desk-stop = Stop
desk-as-prompt = Send as a prompt

desk-hint-earlier = Earlier
desk-turn = Turn { $turn }
desk-round = goal round
desk-calls = tool calls: { $count }
desk-queued = Queued
desk-stopped = Stopped
desk-failed = Failed ({ $reason }). DSH has the details.
desk-unfinished = No end was recorded
desk-answer-in-dsh = Waiting for your answer in DSH
desk-guidance = Guidance sent
desk-guidance-title = Guidance in turn { $turn }
desk-guidance-about = Exactly as DSH's log shows that it went to the model.
desk-review = Review
desk-send-findings = Send findings back
desk-findings-sent = ✓ Sent back

desk-settings = Desk options
desk-autostart = Work while the window is closed
desk-autostart-about = DSH starts Tidepool in the background for reviews and Auto
desk-wait = DSH's patience, in seconds
desk-wait-about = If Tidepool is silent for this long, DSH carries on
desk-auto = Auto
desk-classifier = Classifier
desk-classifier-about = The model that reads the first message
desk-classifier-automatic = The session's flash model
desk-classifier-flash = The flash model of { $provider }
desk-temperature = Temperature
desk-temperature-about = 0 gives the steadiest choices
desk-tokens = Output tokens
desk-tokens-about = For the classifier's answer
desk-timeout = Time limit, in seconds
desk-route-timeout-about = After this, the fallback is used
desk-fallback = Fallback preset
desk-fallback-about = For any failure, also with no Tidepool running
desk-review-timeout-about = After this, the review is unavailable
desk-tools = The reviewer's tools. It cannot write with any of them.

demo-title-tides = Fix the midnight tide
demo-title-photos = Rename the dive photos
demo-title-cache = Design the berth cache
demo-title-plugin = A plugin for depth charts
demo-title-disk = Free some disk space
demo-prompt = The tide table crashes just after midnight. Find out why, and fix it.
demo-reason = An ordinary bug fix in one project.
demo-answer = The crash was an **underflow** in `window_start`: before 00:40, the lag is larger than the offset into the day.
demo-table =
    | Time | Before | After |
    |---|---|---|
    | 00:10 | *panic* | 3.2 m, rising |
    | 12:00 | 1.1 m | 1.1 m |
demo-review =
    The crash is gone, but one claim is unsupported.

    ### Findings

    1. **Yesterday's tide is dropped.** Clamping to 0 hides the readings from 23:20 on, so the first row can be wrong.
    2. **No test covers midnight.** `tests/table.rs` only tries noon.

    > Carry the lag into the previous day, and add a case at 00:10.
