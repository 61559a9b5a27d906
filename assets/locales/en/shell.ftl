app-name = Tidepool
tab-home = Home
tab-arena = Arena
tab-race = Race
tab-records = Records
tab-settings = Settings

close = Close
cancel = Cancel
done = Done
on = On
off = Off
tokens = { $count } tokens
seconds = { $count } s
list-separator = {", "}

hint-move = Move
hint-choose = Choose
hint-tabs = Tabs

## The agent's status

agent-not-connected = DSH not connected
agent-no-dsh = DSH is not running
agent-idle = Agent idle
agent-thinking = Agent thinking
agent-working = Agent working · { $tool }
agent-approval = Needs your approval · { $tool }
agent-question = Has a question for you
agent-completed = Task done
agent-cancelled = Task cancelled
agent-failed = Task failed
agent-lost = Task lost with its DSH
agent-others = { $count } more running

## Home

home-tagline = Auto-chess in the deep, while your agent works. Buy sea creatures, merge three of a kind, and watch them fight.
home-play = Play against a bot
home-continue = Continue · round { $round }
home-set-up = Choose players, or watch models
home-minigames = Minigames: race the agent, or train
home-linked = The top bar follows your agent, and DSH's models can take a seat.
home-start-dsh = The plugin is in place. Start DSH, and Tidepool will find it.

link-connect = Connect to DSH
link-disconnect = Disconnect
link-check = Check the link
link-installed = Tidepool's plugin is in DSH. It relays the agent's status and model calls on this computer; your API keys stay in DSH.
link-not-installed = Optional: add a small plugin to DeepSeek Harness to see your agent here and let its models play. It spends no tokens until you start a match with a model.

## Records

records-matches = Matches
records-races = Races
records-no-matches = No match yet. Play one in the Arena, and it will be kept here.
records-loading = Opening the record book…
records-totals = { $finished } finished · you won { $won } of { $played }
records-detail = #{ $id } · { $when } · { $rounds } rounds
records-hp = { $hp } HP
records-discard = Discard
records-discard-ask = Discard match { $id }?
records-discard-text = Its rounds and reasoning are deleted for good.

## Settings

settings-fault = Settings cannot be read or saved
settings-general = General
settings-models = Models in a match
settings-dsh = DeepSeek Harness
settings-language-name = Language
settings-language-about = For the window and the command line
settings-language-system = System
settings-no-chinese-font = Chinese needs a font such as Noto Sans CJK
settings-volume = Sound effects
settings-volume-about = Silent while another window has the focus
settings-spending = Models and goals
settings-display = Display
settings-scale = Interface size
settings-scale-about = In percent
settings-scale-cramped = Make the window larger to see this size
settings-fullscreen = Full screen
settings-fullscreen-about = On the screen that the window is on
settings-symbols = Colour-blind aids
settings-symbols-about = Adds symbols wherever a board uses colour
settings-motion = Reduce motion
settings-motion-about = No flashes, squash or ambient movement
settings-timeout = Attempt timeout
settings-timeout-about = Seconds to wait for one reply
settings-output = Output tokens
settings-output-about = Per reply, within the model's context
settings-attempts = Attempts
settings-attempts-about = Tries at one batch before you are asked
settings-cap = Token cap
settings-cap-about = A match pauses here, both sides counted
