controls-title = Controls
controls-about = Choose a key or button, then press the new one. If something in the same place has it, the two swap. The left stick always moves, and the right stick scrolls.
controls-keyboard = Keyboard
controls-gamepad = Gamepad
controls-none = None
controls-reset = Reset
controls-reset-all = Reset all
controls-reset-ask = Reset all controls?
controls-reset-text = Every key and button goes back to what it was at first.
controls-press-key = Press a key for
controls-press-key-out = Esc or any gamepad button cancels.
controls-press-button = Press a gamepad button for
controls-press-button-out = To cancel, wait or press any key.
controls-swapped = That was in use, so { $changes }.
controls-now = “{ $control }” is now { $names }
controls-now-none = “{ $control }” now has none
controls-needed = Nothing changed: “{ $control }” would be left with no key or button. Give it another first.

pad-plugged = Gamepad connected: { $name }
pad-unplugged = The gamepad was unplugged. Plug it back in, or go on with the keyboard or mouse.

hint-scroll = Scroll
hint-stop-typing = Stop typing
hint-click = Click
hint-copy = Copy
hint-copied = Copied
hint-pet-menu = The pet's menu
pet-poke = Poke
pet-toss = Toss

controls-file-device = [controls] has no device “{ $name }”; use keyboard or gamepad
controls-file-control = there is no control “{ $name }”; there are { $known }
controls-file-key = “{ $name }”, given for { $control }, is not a key that can be bound; use a letter, a digit, F1 to F12, or a name such as Space, PageUp or Numpad1
controls-file-button = “{ $name }”, given for { $control }, is not a gamepad button; use one of { $known }
controls-file-clash = { $field } has { $name }, and so does { $other }, which is used in the same place; give one of them another
controls-file-empty = { $field } cannot be empty, as menus and games need it

controls-in-everywhere = Everywhere
controls-in-prep = Auto-chess: prep
controls-in-battle = Auto-chess: battle
controls-in-replay = Replays
controls-in-puzzles = Puzzles
controls-in-blocks = { game-blocks }
controls-in-digits = Shop and Sudoku

control-up = Up
control-down = Down
control-left = Left
control-right = Right
control-next = Next button or field
control-confirm = Choose
control-back = Back
control-previous-tab = Previous tab
control-next-tab = Next tab
control-scroll-up = Scroll up
control-scroll-down = Scroll down
control-pause = Pause
control-help = Help
control-mute = Mute
control-fullscreen = Fullscreen
control-sell = Sell
control-refresh = Refresh the shop
control-level-up = Level up
control-fight = Fight
control-coach = Coach on or off
control-advice = Apply the coach's advice
control-speed = Change speed
control-skip = Skip the battle
control-previous-round = Previous round
control-next-round = Next round
control-mark = Flag, pencil, whole row
control-erase = Erase
control-undo = Undo
control-hint = Hint
control-turn-right = Turn
control-turn-left = Turn back
control-drop = Drop
control-hold = Hold
control-digit = Card or digit { $digit }

help-controls = Controls
    Choose a key or button, and press the new one. Blue marks what you changed, and gold what had to make way for it.
    Moving, Choose, Back, Pause and Help always keep a key and a button, so that you can come back here and reset.
