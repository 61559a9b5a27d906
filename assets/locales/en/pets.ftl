tab-pets = Pets
pet-loading = Waking the pets…
pet-handed-over = Tidepool is already running, and has been asked to send its pets out.
pet-gone-in = The pets have gone back into Tidepool's window
pet-add = + Add
pet-remove = Remove this pet
pet-remove-question = Remove { $name }?
pet-remove-consequence = Its chats and what it remembers are erased with it.
pet-is-out = { $name } is out on the desktop.
pet-is-hidden = { $name } is hidden.
pet-call = Show it here
pet-all-hidden = Every pet is hidden, so the window has opened. Give one a place under "This pet".

pet-page-clips = Clips
pet-page-chat = Chat
pet-page-memory = Memory
pet-page-purse = Balance
pet-page-profile = This pet
pet-page-shared = All pets

## The menu

pet-murmur = Murmur
pet-go-home = Go home
pet-do-not-disturb = Do not disturb
pet-menu-clips = Play a clip →
pet-menu-window = Open Tidepool
pet-menu-dsh = Open DSH
pet-no-dsh-page = No DSH with a web page is running. Start one with: dsh --profile web
pet-no-browser = The browser could not be opened at { $address }: { $why }
pet-menu-hide = Hide
pet-menu-quit = Quit
pet-menu-back = ← Back
pet-menu-more = More →

pet-shelf-idle = At rest
pet-shelf-moving = On the move
pet-shelf-touch = Handled
pet-shelf-work = At work
pet-shelf-mood = Talk and games
pet-shelf-other = Others

## Bubbles. Each line of a list is one thing that it may say.

pet-caught = Caught at { $speed } a second!
pet-offer = Race the agent at { $game } ({ $level })?
pet-no-answer = No answer
pet-broken-clip = This clip will not play
pet-lines-thinking =
    Thinking it over…
    Diving deep for this one…
    Hmm. Let me see…
pet-lines-working =
    Fins on the job.
    Working away…
    Busy, busy.
pet-lines-result =
    Looking over what came back…
    Let's see what we caught.
    Checking the result…
pet-lines-waiting =
    DSH needs you!
    Your turn. DSH is waiting.
    Psst! DSH can't go on without you.
pet-lines-success =
    All done!
    Finished. Come and look!
    That went swimmingly.
pet-lines-error =
    The task ran aground. Have a look in DSH.
    Something went wrong in DSH.
    Oh no, that one failed.

## Settings

pet-name = Name
pet-name-about = What it answers to
pet-species = Species
pet-species-missing = The species "{ $id }" was not found, so the whale stands in.
pet-adopt = Use the pack's own names, sizes and places
pet-place = Where it lives
pet-place-home = Window
pet-place-desktop = Desktop
pet-place-both = Both
pet-place-hidden = Hidden
pet-place-about = While a pet is on the desktop, closing this window leaves Tidepool running. Right-click the pet for its menu.
pet-size = Size
pet-size-about = Its width, in points
pet-corner = Home corner
pet-corner-about = Of the desktop
pet-margin-x = From the side
pet-margin-y = From the top or bottom
pet-in-points = In points
pet-in-seconds = In seconds
pet-in-percent = In percent
pet-in-money = In the account's currency
pet-work = Work states
pet-work-about = Shows what the agent is doing
pet-balance-about = Reports it on a timer
pet-murmurs = Murmurs
pet-murmurs-about = On a timer. They spend tokens
pet-persona = Persona
pet-persona-about = Who it is in chat, such as "a grumpy lighthouse keeper". Empty leaves that to its species.
pet-sleep = Falls asleep after
pet-sleep-about = Quiet seconds. 0 is never
pet-talking = Talk
pet-model = Model
pet-model-about = For chat and murmurs
pet-model-default = DSH's default
pet-stickers = Stickers
pet-stickers-about = They add tokens to each chat
pet-rounds = Rounds remembered
pet-rounds-about = Sent with each message
pet-murmur-gap = Between murmurs
pet-murmur-cap = Murmurs a day
pet-murmur-cap-about = At most, for all pets
pet-balance-gap = Between checks
pet-full = A full purse
pet-low = Warn below
pet-low-about = 0 never warns
pet-throwing = Throwing
pet-gravity = Gravity
pet-gravity-about = Points a second squared
pet-bounce = Bounce
pet-friction = Floor friction
pet-power = Throwing power
pet-ceiling = Ceiling
pet-ceiling-about = Pets bounce off the top edge
pet-bump = Collisions
pet-bump-about = Pets bounce off each other
pet-packs = Packs
pet-packs-about = Drop a pack into the folder tidepool/pets in DSH's home, and it appears among the species at once. Packs of dsh-pet and Codex are found where they are.
