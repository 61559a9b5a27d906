side-blue = Blue
side-red = Red

player-person = You
player-bot-easy = Easy bot
player-bot-normal = Normal bot
player-bot-hard = Hard bot
player-unknown = "{ $name }" is not a player. Use bot:easy, bot:normal, bot:hard, model:PROVIDER/MODEL[@EFFORT] or, in the window, person.
player-unknown-bot = There is no bot "{ $name }". Use bot:easy, bot:normal or bot:hard.
player-unknown-effort = "{ $name }" is not a thinking level. Use off, low, high or max.
player-bad-model = "{ $name }" does not name a model. Write model:PROVIDER/MODEL, such as model:deepseek-official/deepseek-flash.
match-two-people = At most one seat can be a person.

## Files

json-bad = not readable: { $why }
field-bad = { $field }: { $why }
field-not-object = { $field } must be an object, not a list
field-missing = { $field } is missing
field-range = { $field } is { $value }, but must be a whole number from { $min } to { $max }
field-length = { $field } has { $value } entries, but must have from { $min } to { $max }
roster-no-trait = { $field }: no trait of that kind has the id "{ $id }"
roster-repeated = { $field }: "{ $id }" is already in use
roster-odds = { $field } must add up to 100
roster-no-hp = { $field } is so low that combat.starPct leaves the unit with none
roster-bonus-sum = traits: one unit could get { $value } { $key } from them, and the limit is { $max }
roster-growth-hit = a hit could grow to { $value }, and the limit is { $max }. Lower atk, critDamage, rally amounts or overtimeTick, or raise castTicks
roster-growth-shield = a shield could grow to { $value }, and the limit is { $max }. Lower shield amounts or overtimeTick, or raise castTicks
roster-growth-venom = venom could grow to { $value }, and the limit is { $max }. Lower sting, toxin amounts or pulseTicks
battle-unknown-unit = { $field }: unknown unit "{ $name }"
battle-off-board = { $field } must be [row 0-3, col 0-6]
battle-cell-taken = { $field }: two units on { $pos }

## Trait bonuses

bonus-hpPct = +{ $n }% HP
bonus-atkPct = +{ $n }% attack
bonus-armor = +{ $n } armor
bonus-ward = +{ $n } ward
bonus-range = +{ $n } range
bonus-haste = +{ $n }% attack speed
bonus-frenzy = +{ $n }% attack speed per attack
bonus-power = +{ $n }% ability amount
bonus-crit = +{ $n }% critical chance
bonus-critDamage = +{ $n }% critical damage
bonus-dodge = +{ $n }% dodge
bonus-leech = heal { $n }% of damage dealt
bonus-regen = heal { $n }% of max HP a second
bonus-flow = +{ $n } mana a second
bonus-shell = start with a shield of { $n }% of max HP
bonus-sting = hits leave { $n }% of attack as venom

## Actions

action-buy = buy { $name }
action-sell = sell #{ $id }
action-move = move #{ $id } to { $pos }
action-bench = bench #{ $id }
action-upgrade = upgrade
action-refresh = refresh
action-end-prep = end prep

illegal-prep-over = This prep has ended.
illegal-too-many = A batch holds at most { $limit } actions.
illegal-not-in-shop = The shop has no { $name }.
illegal-too-poor = That costs { $cost } gold, and you have { $gold }.
illegal-bench-full = The bench is full.
illegal-buy-after-refresh = A buy cannot follow a refresh in the same batch.
illegal-no-such-unit = You have no unit with id { $id }.
illegal-board-at-cap = The board is at its cap of { $cap }. Swap with a fielded unit, or level up.
illegal-max-level = You are at the highest level.
illegal-end-prep-not-last = end_prep must be the last action of its batch.
illegal-no-refreshes = You have used all { $limit } refreshes of this prep.

## Model replies

fault-empty = The reply was empty.
fault-cut-off = The reply was cut off before its JSON array was complete.
fault-too-long = The reply was cut off at the output limit, before a complete JSON array. Less has to come before the array.
fault-too-slow = The reply ran past the time limit, before a legal batch. Less has to come before the array.
fault-no-room = The earlier replies left no room in the context for another.
fault-no-array = The reply has no top-level JSON array of actions.
fault-bad-json = The last array is not a valid JSON array of objects: { $why }.
fault-malformed = Action { $number } is unreadable: { $why }.
fault-illegal = Action { $number } ({ $action }) is illegal. { $why }
malformed-action = { $value } is not one of buy, sell, move, upgrade, refresh and end_prep
malformed-name = no species is named { $value }
malformed-id = chess_id must be a whole number, not { $value }
malformed-pos = pos must be null or [row 0-3, col 0-6], not { $value }
verdict-too-late = The match had moved on, so this reply was not played.
verdict-interrupted = Tidepool stopped before the reply was complete.
model-timed-out = No complete reply came within { $seconds } s. Raise the timeout or lower the thinking level.
model-context-too-small = { $model } has a context of { $context } tokens, too small for a prompt of about { $prompt }. Choose another model or shorten the system prompt.

## Results

round-number = Round { $number }
round-won = { $winner } wins with { $survivors } left. { $loser } loses { $hp } HP.
round-drawn = A draw. Both sides lose { $hp } HP.
result-unfinished = Unfinished
result-draw = Draw
result-wins = { $side } wins
result-resigned = { $side } resigned
