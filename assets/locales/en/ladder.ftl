exported = Exported to { $path }

## Replays

replay-empty = The file is empty.
replay-foreign = This is not a Tidepool replay.
replay-cut-short = The replay is damaged: the file is cut short.
replay-bad-json = The replay is damaged: { $why }.
replay-checksum = The replay is damaged: its checksum does not match, so it was changed after it was exported.
replay-field = The replay is damaged: { $field }: { $why }.
replay-impossible = The replay is damaged: no match could have this { $field }.
replay-illegal-action = The replay is damaged: in round { $round }, action { $number } of { $side } is illegal.
replay-other-boards = The replay is damaged: the actions of round { $round } do not lead to its boards.
replay-other-result = The replay is damaged: round { $round } does not end as it says.
replay-other-ending = The replay is damaged: the match does not end as it says.
replay-version = The replay has format version { $found }, and this Tidepool reads version { $known }. Update Tidepool to open it.
replay-too-large = The replay is larger than the limit of { $limit } MiB.
replay-no-file = There is no file at { $path }.
replay-unknown-verdict = What came of this reply is written in terms of other rules.
replay-stdin-window = The window cannot read stdin. Give it a file.
replay-heading = { $blue } (blue) against { $red } (red), seed { $seed }
replay-checked = Checked: the actions were played again, and gave the same boards and results.
replay-other-rules = Played by other rules (version { $theirs }, now { $ours }), so it is shown as recorded and not checked.
match-of-ladder = Match { $id } belongs to ladder { $ladder }. Watch it with `tidepool replay { $id }`, or resume the ladder.
match-other-rules = Match { $id } was played by other rules, so it cannot go on. Watch it with `tidepool replay { $id }`.

## The ladder

ladder-player-count = A ladder takes from 2 to { $max } players.
ladder-no-people = Only bots and models can play in a ladder.
ladder-player-twice = { $player } is named twice.
ladder-pair-count = { $players } players can play from 1 to { $most } pairs, as a ladder holds at most { $matches } matches.
ladder-not-found = There is no ladder { $id }.
ladder-in-use = Ladder { $id } is being played by another Tidepool.
ladder-busy = Ladder { $id } is still being played. Pause it first.
ladder-other-rules = Ladder { $id } was played by other rules, so it cannot go on. Its table and matches can still be seen.
ladder-none-stored = No ladder has been played yet.
ladder-heading = Ladder { $id }: { $players } players, { $pairs } pairs from seed { $seed }
ladder-estimate = Matches to play: { $matches }. Expect about { $requests } requests and { $tokens } tokens of your provider's. The cap allows { $cap }.
ladder-estimate-free = Matches to play: { $matches }. They need no requests and no tokens.
ladder-estimate-over = The cap is likely to stop it about { $percent }% of the way. You can raise it and resume then.
ladder-backing-off = Rate-limited, so waiting before the next request
ladder-waiting-for-replies = Stopping once the replies in flight are in. Ctrl-C drops them
ladder-halt-paused = The ladder is paused.
ladder-halt-cap = The next request would pass the ladder's token cap.
ladder-halt-provider = { $player } cannot be asked, which does not count against it. { $cause }
ladder-other-levels = It has no thinking level “{ $level }”; it offers { $offered }. Start a ladder with another level, or with none.
ladder-no-levels = It has no thinking levels. Start a ladder that names none for it.
ladder-how-to-resume = The ladder is saved. To go on: tidepool ladder --resume { $id }
ladder-how-to-raise = It has used { $tokens } tokens and is saved. To go on under a higher cap: tidepool ladder --resume { $id } --max-tokens N
ladder-unanchored = No bot anchors this ladder, so ratings average 1000 and only their differences count.
ladder-player = Player
ladder-rating = Rating
ladder-interval = 95% interval
ladder-range = { $low } to { $high }
ladder-anchor = anchor
ladder-results = W-D-L
ladder-illegal = Illegal
ladder-timeouts = Timeouts
ladder-tokens-each = Tokens/match
ladder-time-each = Time/match
