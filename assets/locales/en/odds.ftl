## Odds and luck

odds-draw = draw { $chance }
odds-all = Blue { $blue } · draw { $draw } · Red { $red }
odds-about-battle = From { $battles } battles between these two boards, with other dice than this one.
odds-about-prep = From { $battles } battles against the enemy's last seen board, with free places filled from your bench. The enemy will have grown since.
odds-yours = Your
odds-of-side = { $side }'s
odds-chance = { $whose } odds { $chance }
odds-by-round = { $whose } odds by round
odds-working = Working out the odds…
luck-plain = luck { $wins }
luck-good = lucky, { $wins }
luck-bad = unlucky, { $wins }
luck-of-match = { $whose } luck { $wins }: won { $won }, expected { $expected }

## The coach

coach = Coach
coach-on = Coach on
coach-about = Shows your odds against the enemy's last seen board as you move units, and suggests a placement. Once it has been on, the records mark this match as coached.
coach-no-enemy = No enemy yet
coach-no-enemy-about = The coach sees only what you see. It can help once the first battle has shown the enemy.
coach-thinking = Thinking…
coach-content = Well placed
coach-content-about = The coach found no clearly better placement of your units against the enemy's last seen board.
coach-apply = Apply · { $chance }
hint-advice = Apply
records-coached = coached

## After a battle

deeds-dealt = Dealt
deeds-taken = Taken
deeds-healed = Healed
