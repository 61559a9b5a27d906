race-outcome-won = Won
race-outcome-lost = Lost
race-outcome-quit = Quit
race-outcome-void = Void
race-challenge-line = Challenge · { $game } · { $level } · { $project }
race-one-at-a-time = A race is on already, so that command runs without one.
race-cannot-run = Cannot run { $program }: { $why }
race-not-erased = Races may remain in { $path }: { $why }. Mend that, then clear them again.

notify-approval = The agent needs your approval
notify-question = The agent has a question
notify-completed = Task done
notify-failed = Task failed
notify-lost = Task lost with its DSH
notify-offer = Race the agent?
