game-fifteen = 15-puzzle
game-fifteen-rules = Slide tiles into the gap until they read 1 to 15, with the gap last. Tiles in line with the gap can slide together, and each counts as a move.
fifteen-goal = Put the tiles back in order after { $shuffles } shuffles
fact-fifteen-moves = Moves

fifteen-step = Slide { $tile } { $way ->
        [up] up
        [down] down
        [left] left
       *[right] right
    }
fifteen-remaining = The shortest solution takes { $moves } moves, starting with this one.
fifteen-hint-last = { fifteen-step } to finish the board.
fifteen-hint-home = { fifteen-step }, into its own place. { fifteen-remaining }
fifteen-hint-closer = { fifteen-step }, a step closer to its place. { fifteen-remaining }
fifteen-hint-aside = { fifteen-step }: it goes away from its place for now, to make room for { $next }. { fifteen-remaining }

fifteen-wrong-count = expected 16 numbers but found { $count }
fifteen-not-a-tile = "{ $word }" is not a number from 0 to 15
fifteen-repeated-tile = { $tile } appears more than once
