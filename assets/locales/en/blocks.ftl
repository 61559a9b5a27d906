game-blocks = Reef Stack
game-blocks-rules = Shift and turn the falling coral to fill whole rows, which then clear. Hold a piece for later if it does not fit, and keep the reef below the top.
blocks-goal = Clear { $lines } lines
fact-blocks-lines = Lines
fact-blocks-score = Score
fact-blocks-pieces = Pieces
