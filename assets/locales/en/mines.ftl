game-mines = Minesweeper
game-mines-rules = Open every cell that has no mine: a number counts the mines that touch it, and you never need to guess. Flag the mines, and choose a number that has all its flags to open the rest around it.
mines-goal = Clear a { $rows }×{ $columns } field with { $mines } mines
fact-mines-opened = Cells opened
fact-mines-flags = Flags
fact-mines-clicks = Moves

## Hints

mines-hint-untouched = Start anywhere: the first cell that you open is always safe.
mines-hint-satisfied = { mines-wrong-flag }This { $number } already touches all its mines, so its other neighbours are safe.
mines-hint-crowded = This { $number } has only as many covered neighbours as it has mines, so each of them is a mine.
mines-hint-all-found = { mines-wrong-flag }All { $mines } mines are found, so every other cell is safe.
mines-hint-contained = { mines-wrong-flag }The { mines-first } needs { $firstMissing } more, and has room only in cells that also touch the { mines-second }. That gives the { mines-second } all it needs, so its other neighbours are safe.
mines-hint-overflowing =
    { mines-wrong-flag }The { mines-first } needs { $firstMissing } more, but the cells that it shares with the { mines-second } hold at most { $secondMissing }, so its other covered neighbours are mines.{ $rest ->
        [safe] {" "}The shared cells then give the { mines-second } all it needs, so the rest around it are safe.
       *[none] {""}
    }

## Parts of hints. $side is where the first of two numbers lies.

mines-wrong-flag =
    { $flag ->
        [wrong] A flag here is wrong.{" "}
       *[none] {""}
    }
mines-first =
    { $side ->
        [left] left
        [right] right
        [upper] upper
       *[lower] lower
    } { $first }
mines-second =
    { $side ->
        [left] right
        [right] left
        [upper] lower
       *[lower] upper
    } { $second }
