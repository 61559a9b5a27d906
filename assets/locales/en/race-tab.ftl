## The lobby

lobby-title = Race the agent
lobby-waiting = Give your agent a long task, and a minigame will challenge you. Reach its goal before the task ends to win.
lobby-no-dsh = With DSH running, a long task brings a challenge here. Any command can be raced too: tidepool race -- cargo build
lobby-offers-off = Offers are turned off in Settings.
lobby-snoozed = Offers are snoozed. Settings can wake them.
lobby-no-result = Your last race will show here.
lobby-last = Last race
lobby-training = Just play, off the record
lobby-take-up = Continue { $game } · { $level }

## Offers and banners

offer-title = Race this task?
offer-mid-task = Mid-task challenge: it is taking a while
offer-you-win = You win if you get there first: { $goal }.
offer-agent-wins = The agent wins if its task ends before that.
offer-pause-first = Pause your board ({ $key }) to reach these buttons.
offer-accept = Accept
offer-snooze = Snooze for an hour
offer-never = Never in this project
needs-you = { $project }: { $what }
needs-you-more = and { $count } more

## A board

play-race = Race
play-training = Training
play-command-running = The command is running
play-hint = Hint
play-take-step = Take the step
play-searching = Looking for the best step…
play-new-board = New board
play-leave = Leave
play-give-up = Give up
play-finish = Finish the board
play-solved = Done!
play-solved-text = You reached the goal in { $time }.
play-wrecked = That board is lost
play-wrecked-race = The task is still running, so you can start again.
play-blocked = The agent needs you
play-blocked-text = Answer it in DSH. Your board waits here.
play-paused-race = The task goes on meanwhile. Giving up counts as a loss.
play-paused-saved = The board is saved, also if you leave it.
verdict-won = You beat the agent
verdict-lost = The agent was first
verdict-quit = You gave up
verdict-void = The race is void
verdict-won-text = You reached the goal in { $time }, and the task is not done yet.
verdict-lost-text = Its task ended after { $time }. Finishing the board now is not recorded.
verdict-quit-text = It counts as a loss.
verdict-void-text = The task was cancelled, failed or lost its DSH. It is not a loss.
fact-restarts = Restarts
note-mines-left = Mines left
note-par = Par
note-turn-to-start = Turn to start
tool-open = Open
tool-flag = Flag (or right click)
tool-write = Write
tool-digit = Pick a digit
tool-pencil = Pencil
tool-erase = Erase
tool-undo = Undo
tool-whole-row = Hold to slide a whole row
tool-turn = Turn
tool-turn-back = Turn back
tool-drop = Drop
tool-hold = Hold

## The record book

book-none = No race yet. Accept a challenge, and it will be kept here.
book-no-match = No race fits these filters.
book-wins = Wins
book-losses = Losses
book-voids = Void
book-rate = Win rate
book-streak = Streak
book-best-streak = Best streak
book-bests = Personal bests
book-plot = Wins up, losses down
book-all-games = All games
book-all-levels = All levels
book-all-outcomes = All outcomes
book-search = Search
book-export = Export { $format }
book-clear = Clear all
book-clear-ask = Clear every race?
book-clear-text = All races, their text and their exports are erased for good. Matches are kept.
demo-task = Implement a login page with tests

## Settings

settings-races = Races
settings-offers = Offers
settings-offers-about = A long task brings a challenge
settings-snoozed = Offers are snoozed until
settings-offer-again = Offer again
settings-prompts = Keep prompts
settings-prompts-about = Off keeps their text out of offers and records
settings-notify = Notifications
settings-notify-about = While the window is not focused
settings-games = Games that may be offered. The last one cannot be turned off.
