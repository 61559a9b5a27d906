agent-gate = Needs your approval · a goal's gate
notify-gate = a goal's gate

goal-stop-not-started = Not started yet
goal-stop-outside = Paused: it was bound outside Tidepool
goal-stop-interrupted = Paused: Tidepool or DSH closed while it ran
goal-stop-paused = Paused
goal-stop-handed-off = Handed off. Resume to go on in the new session
goal-stop-gate = Waiting for your decision
goal-stop-rejected = Stopped: a gate was rejected
goal-stop-finished = Every to-do is done
goal-stop-nothing-open = Stopped: no to-do is open
goal-stop-rounds = Stopped at the round cap of { $cap }
goal-stop-tokens = Stopped at the token cap of { $cap }
goal-stop-no-progress = Stopped at the cap of { $cap } on rounds without progress
goal-stop-throttled = Stopped: LoopX's quota is spent for now
goal-stop-not-eligible = Stopped by LoopX: { $why }
goal-stop-cancelled = Stopped: a turn was cancelled
goal-stop-turn-failed = Stopped: a turn failed. DSH shows the error
goal-stop-message-waits = Stopped: a message is waiting in the session
goal-stop-own-goal = Stopped: DSH's own goal is running in this session

goal-no-objective = Say what the goal is.
goal-no-todo = Write at least one to-do.
goal-too-long = That is longer than the limit of { $limit } characters.
goal-too-many-todos = A new goal takes at most { $limit } to-dos.
goal-gate-has-command = Answering this gate would run a command that came with it. Ask the agent to replace it with a plain one.

loopx-not-set-up = LoopX is not set up yet.
loopx-gone = { $path } is gone. Set LoopX up again.
loopx-no-project = The project's folder { $path } is gone.
loopx-failed = LoopX failed: { $why }
loopx-cannot-run = Cannot run { $program }: { $why }
loopx-timeout = LoopX or its set-up did not answer within { $seconds } seconds.
loopx-install-failed = LoopX could not be installed. Check your network and pip's settings. { $why }
loopx-python-missing = Python was not found. Install Python { $least } or later.
loopx-python-old = Python { $found } is too old. Install Python { $least } or later.
loopx-python-venv = Python lacks its venv module. On Debian or Ubuntu, install python3-venv.
loopx-node-missing = Node.js was not found. Install Node.js { $least } or later.
loopx-node-old = Node.js { $found } is too old. Install Node.js { $least } or later.
loopx-sandbox-missing = bubblewrap was not found. Install it, so that LoopX runs in a sandbox as the agent does.
loopx-sandbox-broken = The sandbox does not start ({ $why }). To do without, set goals.sandbox = false in settings.toml.
loopx-no-windows = Goals need Linux or macOS.
loopx-step-environment = Make a Python environment
loopx-step-download = Download LoopX { $version }
loopx-step-skills = Give DSH its skills
loopx-step-trial = Try it out

goal-round-running = A round is running. Pause the goal and let the round end first.
goal-other-project = A goal can move only to a session in the same folder.
goal-session-taken = That session already has a goal.
goal-no-session = DSH no longer has that session.
goal-gate-changed = That gate has changed or been answered. Look at it again.
