home-learn = Learn to play · 3 short rounds
home-codex = Codex of creatures
guide-again = Guided match
guide-skip = Skip guide
guide-skipped = The match goes on without me. The guide and the link to DSH are on the home screen.
guide-match-kept = Your other match is saved. Take it up again in Records.

## What to do

guide-do-buy-mouse = Click the { $name } to buy it
guide-do-buy = Buy the { $name }: move to its card and press { $key }
guide-do-buy-digit = Buy the { $name }: press { $key }
guide-do-drag = Drag the { $name } to the marked cell
guide-do-drop = Put the { $name } on the marked cell
guide-do-pick-up = Move the white frame to the { $name }, and press { $key } to lift it
guide-do-put-down = Carry it to the marked cell and press { $key }
guide-do-let-go = Put that one down first, or press { $key }
guide-do-sell-mouse = Sell the { $name }: drag it onto the shop
guide-do-sell = Sell the { $name }: move to it and press { $key }
guide-do-button = Press { $button }
guide-do-key = { $button }: press { $key }
guide-do-watch-mouse = Watch, speed it up, or skip to the result
guide-do-watch = Watch. { $speed } speeds it up, and { $skip } skips to the result
guide-refresh-button = Refresh

## Why

guide-buy = Welcome to the deep! You build a team, and it fights for you. You have { $gold } gold, and each card shows its price.
guide-place = Only creatures on your half of the board fight. Tough ones go in front, near the middle, and shooters behind them.
guide-fill = At level { $level } there is room for { $level } creatures on the board, and you have { $fielded } there. Fill every place.
guide-fight = That is a team! There is no timer, so the battle starts only when you say so.
guide-merge = Three of a kind merge into one with ★★, which is far stronger. The shop has what you need.
guide-traits = Two different creatures of one race or class switch on a trait, and get its bonus. It lights up in gold above the board.
guide-income = Keep the rest of your gold. Each round pays { $income }, and every { $per } that you hold earns 1 more as interest, up to { $most }.
guide-sell = A creature sells for all that you paid, so trying one out costs nothing.
guide-refresh = The shop is new in every round. For { $gold } gold you get five more offers right now.
guide-level-up = { $gold } gold buys { $exp } exp. Each level adds a place on the board, and brings rarer creatures to the shop.
guide-goal = The loser of a battle loses HP, more for each enemy left alive. Your opponent has { $hp } left: take it to 0 to win the match.
guide-merge-later = Look out for copies in the next shops: three of a kind merge into one with ★★, which is far stronger.
guide-traits-later = Look out for a shared race or class in the next shops: two different creatures with one switch on its bonus.
guide-fight-on = That is all for this round. The next one brings gold and a new shop.
guide-watch = They fight by themselves. Attacks fill the green mana bar, and a full bar casts that creature's ability.
guide-watch-again = Everyone is back unharmed after a battle. Point at any creature to see its numbers and its ability.

## The end

guide-done = You know the ropes!
guide-done-text = The rest of the match is yours.
guide-farewell = The rest of this match is yours, and { $key } brings help on any screen. Tidepool is a whole game by itself. Beside DeepSeek Harness (DSH) it does more:
guide-dsh-status = Never miss your agent
guide-dsh-status-text = The top bar and your pet tell you when it is done, or needs you.
guide-dsh-race = Race it
guide-dsh-race-text = A long task brings a minigame. Finish first to win.
guide-dsh-models = Play its models
guide-dsh-models-text = Seat one against you, or watch two and read their reasoning.
guide-play-on = Play on

## The codex. A section of the rules is a title, and then a paragraph on each line.

codex = Codex
codex-units = Creatures
codex-traits = Traits
codex-rules = Rules
codex-all = All
codex-none = No creature has both. Press a lit filter to take it off.
codex-race = Race
codex-class = Class
codex-traits-about = A trait counts the different species that you have on the board. Only the highest tier that you reach applies.
codex-level = Level
codex-exp = Exp
codex-winning =
    Winning
    Both sides start with { $hp } HP. The loser of a battle loses from { $first } HP in the first round to { $last } in the last, and { $each } more for each enemy left alive.
    The match ends when a side has no HP left, or after round { $rounds }. The higher HP wins.
codex-gold =
    Gold
    You start with { $start }. Each round pays { $income }, and 1 for every { $per } that you hold, up to { $most }. A run of wins adds up to { $wins }, and a run of losses up to { $losses }.
    A new shop costs { $refresh }, up to { $refreshes } times a round. A creature sells for all that it cost.
codex-stars =
    Stars
    Three of a kind merge into ★★, with { $two }% of the HP and attack. Three of those make ★★★, with { $three }%. Abilities grow too.
    The bench holds { $bench }, and counts for merges but not for traits.
codex-battle =
    Battles
    An attack gives { $attack } mana, and being hit gives { $hit }. A full bar casts the ability.
    Armor weakens attacks, and ward weakens abilities. A critical hit deals { $critical }%.
    After { $seconds } s nothing heals and everyone loses HP, so every battle ends.
codex-levels =
    Levels and shop odds
    Your level is how many creatures you can field. Each round gives { $free } exp, and { $gold } gold buys { $exp } more.
