## Set-up

new-match = New match
setup-easy = Easy
setup-normal = Normal
setup-hard = Hard
setup-model = Model
setup-about-person = You play, by mouse, keyboard or gamepad.
setup-about-easy = Merges and builds traits, but levels slowly and saves little.
setup-about-normal = Banks interest, levels on time, and spends it all when cornered.
setup-about-hard = Tries purchases and placements in thousands of battles against the enemy's last board.
setup-effort = Thinking level
setup-effort-lowest = Lowest
setup-sends = Sends the level "{ $level }"
setup-sends-none = Sends no level, so the model's own default holds
setup-no-dsh = DSH cannot be reached now
setup-not-listed = DSH does not list this model now
setup-prompt-standard = System prompt: standard
setup-prompt-edited = System prompt: edited
setup-prompt-title = System prompt for { $side }
setup-prompt-size = About { $tokens } tokens, sent with every request.
setup-prompt-reset = Reset to standard
setup-pick = A model for { $side }
setup-asking = Asking DSH for its models…
setup-no-models = Models come from a running DSH that has a key or a sign-in.
setup-free = This match uses no tokens.
setup-cost = Roughly { $tokens } tokens of your provider's. The match pauses at { $cap }.
setup-start = Start
setup-return = Back to the match

## A match

level = Level { $level }
level-and-exp = Level { $level } · { $exp }/{ $needed } exp
phase-prep = Both sides prepare
phase-your-prep = Prep · { $fielded }/{ $cap } on the board
phase-battle = Battle · { $seconds } s
phase-overtime = Overtime: nothing heals
phase-over = Match over
field-empty = Buy creatures below, then place them here
field-unseen = The enemy shows in the first battle
field-last-seen = The enemy as last seen
bench = Bench
shop = Shop
shop-level-up = Level up · { $gold }
shop-refresh = Refresh · { $gold }
shop-income = +{ $gold } next round
shop-income-parts = { $base } income + { $interest } interest + { $streak } streak
shop-interest = Every { $per } gold that you hold earns 1 more, up to { $most }.
shop-odds = Shop odds of cost 1 to 5 at level { $level }:
sell-for = Sell for { $gold }
fight = Fight
skip = Skip
pause = Pause
resume = Resume
resign = Resign
rematch = Rematch
waiting-for-opponent = Waiting for the opponent…
seat-thinking = Thinking, batch { $batch }…

hint-buy = Buy
hint-drag = Drag
hint-place = Place or sell
hint-pick-up = Pick up
hint-put-down = Put down
hint-refresh = Refresh ({ $left } left)
hint-level-up = Level up
hint-speed = Speed

result-you-win = You win
result-you-lose = You lose
ending-spent = { $requests } requests, { $rejected } rejected, { $tokens } tokens
halt-paused = Paused
halt-paused-saved = The match is saved. You can close the window and come back to it.
halt-paused-models = The match is saved. No model is asked anything new until you resume.
halt-token-cap = The token cap is reached
halt-token-cap-text = This match has used { $tokens } tokens. Allow it { $more } more, or raise the cap in Settings and resume.
halt-allow = Allow more
halt-provider = { $name } cannot be asked
halt-provider-text = This does not count against it. Mend the cause, then resume.
stuck = { $name } ({ $side }) has no legal batch after { $attempts } attempts
stuck-retry = Retry
stuck-end-prep = End its prep
resign-ask = Resign this match?
resign-text = It goes into the record book as a loss.

## The side panel

log-open = Log
log-both = Both
log-rounds = Rounds
log-reasoning = Reasoning
log-reply = Reply
log-no-rounds = Each round's result will show here. Three of a kind merge into a stronger unit, and two different species of a race or class switch on its trait.
log-no-requests = A model's reasoning will stream here as it thinks.
log-folded = This round's reasoning stays folded until your prep ends.
log-folded-thinking = Your opponent is thinking. Its reasoning stays folded until your prep ends.
log-thinking = thinking…
log-accepted = accepted
log-rejected = rejected, try { $attempt }
log-unanswered = not played
log-hp-lost = −{ $hp } HP
demo-reply = Sample reply: { $gold } gold at level { $level }, with { $hp } HP left.

## Tooltips

stat-cost = Cost { $cost }
stat-hp = HP
stat-mana = Mana
stat-attack = Attack
stat-speed = Attacks / s
stat-armor = Armor
stat-ward = Ward
stat-range = Range
stat-crit = Critical
stat-dodge = Dodge
stat-leech = Leech
stat-shield = Shield
stat-venom = Venom
tier-members = Members: { $bonuses }.
tier-team = Team: { $bonuses }.
ability-strike = Hits its target for { $amount }.
ability-burst = Hits enemies within { $radius } of its target for { $amount }.
ability-quake = Hits enemies within { $radius } of itself for { $amount }.
ability-beam = Hits every enemy in its target's row for { $amount }.
ability-chain = Leaps between up to { $count } enemies, hitting each for { $amount }.
ability-snipe = Hits the enemy with the least HP, anywhere, for { $amount }.
ability-hook = Pulls in the farthest enemy and hits it for { $amount }.
ability-toxin = Poisons enemies within { $radius } of its target for { $amount } a second.
ability-toxin-one = Poisons its target for { $amount } a second.
ability-heal = Heals the { $count } most hurt allies by { $amount }.
ability-heal-one = Heals the most hurt ally by { $amount }.
ability-shield = Shields allies within { $radius } for { $amount }.
ability-shield-self = Shields itself for { $amount }.
ability-rally = Gives allies within { $radius } another { $amount } attack.
ability-stuns = { $effect } Stuns for { $seconds } s.
ability-dives = Dives behind the farthest enemy as the battle starts.
