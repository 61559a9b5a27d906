game-2048 = 2048
game-2048-rules = Slide all the tiles one way, and two equal tiles that meet merge into their sum. Each move adds a new tile, so reach the goal before the board jams.
doubling-goal = Make a { $tile } tile
fact-2048-score = Score
fact-2048-best-tile = Largest tile
fact-2048-moves = Moves
