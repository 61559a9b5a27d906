help = Help
help-with-mouse = Mouse and keyboard
help-with-keyboard = Keyboard
help-with-gamepad = Gamepad

help-click = Click
help-right-click = Right click
help-point = Point
help-swipe = Swipe
help-do-move = Move the focus
help-do-back = Back, or close
help-do-tabs = Change tab
help-do-type = Start typing in a field
help-do-buy = Buy from the shop
help-do-handle = Buy, pick up or put down
help-do-sell = Sell the creature pointed at
help-do-refresh = Refresh the shop
help-do-coach = Coach on or off
help-do-advice = Apply the coach's placement
help-do-pause = Pause, or resign
help-do-skip = Skip to the result
help-do-play = Play or pause
help-do-rounds = Previous or next round
help-do-ticks = On the timeline, tick by tick
help-do-inspect = See a creature's numbers
help-do-drag = Place, or sell onto the shop
help-do-field = To the board or the bench
help-do-throw = Carry or throw a pet
help-do-pet-menu = A pet's menu
help-do-flag = Flag
help-do-cell = A cell, and then a digit
help-do-pencil = Pencil that digit
help-do-slide = Slide tiles towards the gap

## Each is a title, and then a paragraph on each line.

help-home =
    Home
    Start or continue a match of auto-chess here, or play a minigame. If the game is new to you, the guided match teaches it in three rounds.
    DSH is optional. Connect it, and the top bar follows your agent, long tasks bring races, and its models can play.
help-setup =
    Choosing players
    Seat yourself, a bot or a model on each side. With nobody playing by hand, you watch.
    Bots are free. A model needs DSH and spends your provider's tokens: the estimate is shown before you start, and the match pauses at its cap.
help-prep =
    Preparing for battle
    Buy creatures and place them on your half. Your level is how many can fight. Three of a kind merge into a stronger one, and two species of a race or class switch on a trait.
    Gold that you keep earns interest. There is no timer: press Fight when you are ready, and the bench fills any free places.
help-guide =
    The guided match
    The whale's card under the shop says what to do next, and a ring marks the control. You may do things in any order, and the guide keeps up.
    Skip guide leaves you with an ordinary match. The records mark it as coached.
help-coach =
    Preparing with the coach
    The bar under the round shows your odds against the enemy's last seen board. It changes as you move creatures.
    Arrows show a better placement if the coach finds one, and Apply makes the moves. It never buys or sells. The records mark this match as coached.
help-battle =
    A battle
    Creatures fight by themselves, and cast their ability when their mana bar is full. The loser loses HP, more for each enemy left alive.
    The bar under the round shows the odds of these two boards. Speeding up or skipping never changes the result.
help-rounds =
    Rounds and reasoning
    Press a round to unfold what each creature dealt, took and healed. A model's reasoning is listed here too.
    The plot shows the odds of each battle. Luck is the result less the odds: winning at 23% is +0.77.
help-spectate =
    Watching a match
    Both sides' benches and shops are under the field, and a model's reasoning streams into the side panel. In a small window, Log opens it.
    The match plays on behind other tabs. Pause it to stop a model from being asked again.
help-result =
    The end of a match
    A match ends when a side has no HP left, resigns, or the last round is over. It is now in Records.
    A rematch seats the same players with new shops. The replay shows every round again.
help-race =
    Racing the agent
    When your agent starts a big task, you are offered a minigame. Reach its goal before the task ends, and you win.
    Any game can also be played now as training, which needs no DSH and is never recorded. In training the puzzles give hints.
help-game =
    { $title }
    { $rules }
    The game waits while you read this, but a raced task does not.
help-desk =
    The desk
    Read a DSH session and send it prompts without leaving the window. A prompt is queued while a turn runs, and Stop cancels the turn. Shift+Enter starts a new line.
    A task mode adds first-principles guidance or a review of each answer. Approvals and the agent's questions are still answered in DSH.
help-review =
    An answer's review
    A read-only reviewer checked this answer after its task ended. Its report is unfolded under the answer.
    You can send the findings back to the agent as a prompt, once. Reviews spend tokens, and run only in the adversarial review mode.
help-new-session =
    A new session
    Give a folder that exists, choose a preset and a task mode, and write the first prompt.
    With the Auto preset, a quick model reads that prompt and picks the preset for you.
help-desk-options =
    The desk's options
    These set how answers are reviewed and how Auto picks a preset. Each change is saved at once.
    Reviews and Auto spend tokens, and only in the sessions where you choose them.
help-desk-empty =
    The desk needs DSH
    The desk lists DSH's sessions, and lets you prompt them from here.
    Connect to DSH on the home screen or in Settings, then start DSH. The list fills by itself.
help-pets =
    Pets
    A pet shows what your agent is doing, in this window or out on the desktop. Choose a clip to see it played.
    The other pages are for chatting with it, its memory, your balance and its settings.
help-chat =
    Chatting with a pet
    Type a message, and the pet answers through one of DSH's models.
    That needs DSH running, and each answer spends tokens.
help-memory =
    A pet's memory
    These are the facts that the pet is told when you chat with it.
    Add one yourself, or have it forget any of them.
help-balance =
    Balance and tokens
    This page shows your provider's balance, as DSH reports it, and the tokens that have been used.
    Asking for the balance spends no tokens.
help-pet =
    One pet's settings
    Set this pet's name, species and size, and whether it lives in the window or on the desktop.
    Each change applies at once.
help-all-pets =
    Settings for all pets
    These hold for every pet: how they move, what they report and when they speak.
    Each change applies at once.
help-records =
    Matches
    Unfinished matches come first: press one to take it up again, or discard it. Press a finished one to watch its replay.
    A match in which the coach or the guide helped is marked as coached.
help-races =
    Races
    Every race against the agent is kept here, and training is not. The tallies and the plot cover the races that pass the filter.
    You can export them, or clear them all.
help-ladders =
    Ladders
    A ladder rates models and bots by having everybody play everybody.
    Press one to see its table and its matches, or start a new one.
help-new-ladder =
    A new ladder
    Choose the players and the number of pairs. A pair is two matches on one seed, with the seats swapped. More pairs give surer ratings.
    Bots are free. With a model in it, you confirm the cost before it starts.
help-ladder =
    A ladder's table
    Ratings firm up as matches finish. Press a match to watch it, live or as a replay.
    A ladder can be paused and taken up again, and keeps all that it has played.
help-replay =
    A replay
    Step from round to round, or move along the timeline to any moment of a battle.
    The side panel lists what each side did in its prep, and a model's reasoning.
help-settings =
    Settings
    Set the language, the sound and how the window looks. The list on the left has the other pages.
    Each change applies and is saved at once.
help-race-settings =
    Settings for races
    Choose whether your agent's tasks bring challenges, and whether the desktop notifies you.
    With prompts not kept, offers and new records never show what you asked for.
help-spending =
    Caps on spending
    Only what you start spends tokens. These caps bound it: a match or a goal that reaches one pauses, and waits for you.
    Each change is saved at once.
help-link =
    The link to DSH
    Connect adds a small plugin to DeepSeek Harness, and Disconnect removes it. It is optional, and your API keys stay in DSH.
    If the top bar does not follow your agent, Check the link says what is wrong and how to mend it.
help-goal =
    A goal
    A goal is long work that one session does round after round. These are its to-dos, and you can add to them.
    A gate is a question that waits for you to approve or reject. Pause lets the running round end, and then stops the goal.
help-goal-evidence =
    A goal's evidence
    This is what the agent has recorded to show that its work is done.
    LoopX keeps it in the project's .loopx folder.
help-goal-history =
    A goal's history
    This lists what has happened in the goal so far.
    Rounds spend tokens until the goal ends, reaches a cap, or is paused.
help-new-goal =
    A new goal
    Write the objective, and a to-do on each line. [P0] in front of one makes it urgent.
    Once started, the session works round after round without a prompt from you. That spends tokens until the goal ends or reaches a cap.
help-loopx =
    Setting up LoopX
    Goals need LoopX, which keeps their to-dos, gates and evidence.
    This page checks what it needs and lists where it will write. Nothing is installed until you press Install.
help-codex-units =
    The codex: creatures
    Choose a creature to see its numbers at each star, before any trait. An ability's three amounts are for ★, ★★ and ★★★.
    Narrow the list by cost, race or class. A battle waits while you read, and Back returns to where you were.
help-codex-traits =
    The codex: traits
    Every creature has one race and one class. The number before a bonus is how many different species must be on the board.
    Press a member to see its page.
help-codex-rules =
    The codex: rules
    How a match is won, where gold comes from, and what levels and stars do.
    The table gives the exp to the next level, and the chance that a shop's card has each cost.
