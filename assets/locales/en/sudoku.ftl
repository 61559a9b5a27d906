game-sudoku = Sudoku
game-sudoku-rules = Fill the grid so that every row, column and 3×3 box holds each digit from 1 to 9 once. Pencil marks keep track of what a cell may still be.
sudoku-goal = Fill all { $holes } empty cells
fact-sudoku-filled = Cells filled
fact-sudoku-mistakes = Mistakes

sudoku-line-character = "{ $character }" at position { $position } is not a cell. Use 1 to 9, and a dot, 0 or _ for a hole
sudoku-line-length = a sudoku has 81 cells, but this one has { $count }

## Parts of hints

sudoku-cell = row { $row }, column { $column }
sudoku-unit = { $unit } { $number }
sudoku-crossing = { $crossing } { $crossing_number }

## Hints

sudoku-hint-clash = The { $digit } at { sudoku-cell } is wrong: { sudoku-unit } has another { $digit }. Erase it first.
sudoku-hint-wrong = The { $digit } at { sudoku-cell } clashes with nothing yet, but the grid cannot be finished with it. Erase it first.
sudoku-hint-naked-single = Only { $digit } fits at { sudoku-cell }: every other digit is already in its row, column or box.
sudoku-hint-naked-single-after = With the other candidates ruled out, only { $digit } is left at { sudoku-cell }.
sudoku-hint-hidden-single = In { sudoku-unit }, { $digit } fits only at { sudoku-cell }: every other empty cell there already sees that digit.
sudoku-hint-hidden-single-after = With its other places in { sudoku-unit } ruled out, { $digit } must go at { sudoku-cell }.
sudoku-hint-locked = Locked candidates: every place for { $a } in { sudoku-unit } is also in { sudoku-crossing }, so rule { $a } out of the rest of { sudoku-crossing }.
sudoku-hint-naked-pair = Naked pair: two cells of { sudoku-unit } can only be { $a } or { $b }. They use up both, so rule those digits out of its other cells.
sudoku-hint-naked-triple = Naked triple: three cells of { sudoku-unit } can only be { $a }, { $b } or { $c }. They use up all three, so rule those digits out of its other cells.
sudoku-hint-hidden-pair = Hidden pair: in { sudoku-unit }, { $a } and { $b } fit only in the same two cells, so rule every other digit out of those cells.
sudoku-hint-hidden-triple = Hidden triple: in { sudoku-unit }, { $a }, { $b } and { $c } have only three cells between them, so rule every other digit out of those cells.
sudoku-hint-x-wing =
    { $unit ->
        [row] X-wing: in rows { $number } and { $other }, { $a } fits only in the same two columns. Each column gets its { $a } from one of those rows, so rule it out of the rest of both columns.
       *[column] X-wing: in columns { $number } and { $other }, { $a } fits only in the same two rows. Each row gets its { $a } from one of those columns, so rule it out of the rest of both rows.
    }
sudoku-hint-xy-wing = XY-wing: { sudoku-cell } is { $first } or { $second }. Either way one of its two wings must be { $a }, so rule { $a } out of the cells that see both wings.
sudoku-rows-missing = a sudoku has 81 cells, but this one has { $count }. An empty row looks like a gap between grids, so put a 0 in it
